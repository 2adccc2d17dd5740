import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "@jest/globals";
import { root } from "../../scripts/project.js";

// Elsewhere an installed Chrome is found even with an empty PATH.
const describeOnLinux = process.platform === "linux" ? describe : describe.skip;

describeOnLinux("finding a browser for the tests", () => {
  let folder, downloads, downloadRequests;

  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), "no-browser-"));
    downloadRequests = 0;
    downloads = createServer((_, response) => {
      downloadRequests++;
      response.writeHead(404).end();
    });
    await new Promise((resolve) => downloads.listen(0, "127.0.0.1", resolve));
  });

  afterEach(() => {
    downloads.close();
    rmSync(folder, { recursive: true });
  });

  /** Runs Node on a machine that has no browser and whose download fails. */
  function node(args, extraEnv = {}) {
    const PLAYWRIGHT_DOWNLOAD_HOST = `http://127.0.0.1:${downloads.address().port}`;
    const env = { PATH: folder, PLAYWRIGHT_BROWSERS_PATH: folder, PLAYWRIGHT_DOWNLOAD_HOST, ...extraEnv };
    return new Promise((resolve) => {
      execFile(process.execPath, args, { cwd: root, env }, (error, stdout, stderr) =>
        resolve({ failed: error !== null, stdout, stderr }),
      );
    });
  }

  test("CHROME_PATH comes before PATH, and a wrong one is named", async () => {
    for (const name of ["google-chrome", "mine"]) writeFileSync(join(folder, name), "", { mode: 0o755 });
    const find = ["-e", `import("./scripts/chromium.js").then((module) => console.log(module.findChromium()))`];

    expect((await node(find)).stdout.trim()).toBe(join(folder, "google-chrome"));
    expect((await node(find, { CHROME_PATH: join(folder, "mine") })).stdout.trim()).toBe(join(folder, "mine"));
    expect((await node(find, { CHROME_PATH: folder })).stderr).toContain(`"${folder}", which is not an executable`);
  });

  test.each([
    ["passes outside CI", {}, false],
    ["fails in CI", { CI: "true" }, true],
  ])("with none, it tries a download, lists what did not run, and %s", async (_, env, shouldFail) => {
    const { failed, stderr } = await node(["scripts/test.js", "harness.browser"], env);

    expect(downloadRequests).toBeGreaterThan(0);
    expect(stderr).toMatch(/DID NOT RUN.*\n {2}test-support\/test\/harness\.browser\.test\.ts\n/);
    expect(failed).toBe(shouldFail);
  });

  test("tests that need a screen or Firefox are listed with what they lack, and fail CI", async () => {
    for (const name of ["chromium", "xclip"]) writeFileSync(join(folder, name), "", { mode: 0o755 });
    const { failed, stderr } = await node(["scripts/test.js", "realInput.desktop", "playground.firefox"], { CI: "1" });

    expect(stderr).toContain("no Xvfb, and no xdotool:\n  playground/test/realInput.desktop.test.ts\n");
    expect(stderr).toContain("no Firefox, and no Xvfb:\n  playground/test/playground.firefox.test.ts\n");
    expect([failed, downloadRequests]).toEqual([true, 0]);
  });
});
