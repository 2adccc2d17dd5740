// Tunes a camera in an empty Vite project outside the checkout, as a user would. Needs git and the npm registry.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { CHROMIUM_FLAGS, findChromium } from "../scripts/chromium.js";
import { root } from "../scripts/project.js";

/** As Windows saves it. */
const assetText = (length) =>
  [
    "\ufeff// The hero's camera.",
    "{",
    '  "parameters": { "aiming": false },',
    '  "rigs": {',
    `    "follow": { "nodes": [{ "type": "BoomArm", "length": ${length} /* metres */, "pitch": 15 }] }`,
    "  }",
    "}",
    "",
  ].join("\r\n");

export function describeViteGame({ scratch, tarball, run, lockedVersion }) {
  describe("in an empty Vite project", () => {
    const project = join(scratch, "vite-game");
    const file = join(project, "hero.camera.json");
    const errors = [];
    let vite, server, browser, page;
    let loads = 0;

    const role = (kind, name) => page.getByRole(kind, { name, exact: true });
    const distanceBecomes = (metres) => page.waitForFunction((wanted) => globalThis.distance?.() === wanted, metres);
    const statusBecomes = (word) =>
      page.locator(".file-status", { hasText: new RegExp(`^hero.camera.json${word}$`) }).waitFor();

    before(async () => {
      mkdirSync(project);
      cpSync(join(root, "packaging/viteGame"), project, { recursive: true });
      writeFileSync(file, assetText(4));
      writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
      const others = ["@babylonjs/core", "vite"].map((name) => `${name}@${lockedVersion(name)}`);
      run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", tarball(), ...others);

      vite = await import(pathToFileURL(createRequire(file).resolve("vite")).href);
      server = await vite.createServer({ root: project, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
      await server.listen();
      browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
      page = await browser.newPage({ viewport: { width: 1100, height: 640 } });
      page.setDefaultTimeout(120_000);
      page.on("load", () => loads++);
      page.on("pageerror", (error) => errors.push(error.message));
      await page.goto(server.resolvedUrls.local[0]);
    });
    after(() => Promise.all([browser?.close(), server?.close()]));

    test("one line opens the editor, and a slider moves the game's camera", async () => {
      await distanceBecomes(4);
      await statusBecomes("Saved");
      await page.locator(".graph-node", { hasText: "BoomArm" }).click();
      await role("slider", "length").fill("6");
      await distanceBecomes(6);
      await statusBecomes("Not saved");
      assert.equal(readFileSync(file, "utf8"), assetText(4));
    });

    test("Save changes that number on disk, and no other byte", async () => {
      await role("button", "Save").click();
      await statusBecomes("Saved");
      assert.equal(readFileSync(file, "utf8"), assetText(6));
    });

    test("editing the file changes the camera and the editor, with no page load", async () => {
      writeFileSync(file, assetText(8));
      await distanceBecomes(8);
      await role("button", "Undo").click();
      await distanceBecomes(6);
      await statusBecomes("Not saved");
      assert.deepEqual({ loads, errors }, { loads: 1, errors: [] });
    });

    test("a change on disk over unsaved edits says so, and Undo brings them back", async () => {
      writeFileSync(file, assetText(3));
      await distanceBecomes(3);
      await page.getByText("Undo brings back your unsaved edits").waitFor();
      await statusBecomes("Saved");
      await role("button", "Undo").click();
      await distanceBecomes(6);
    });

    test("unsaved edits outlast a page load", async () => {
      await page.reload();
      await statusBecomes("Not saved");
      await distanceBecomes(6);
      assert.equal(readFileSync(file, "utf8"), assetText(3));
    });

    test("a file that is faulty on disk opens in the editor, and can be mended there", async () => {
      await role("button", "Reset").click();
      writeFileSync(file, assetText("five"));
      await page.locator("vite-error-overlay").waitFor({ state: "attached" });
      await role("tab", "Text").click();
      await page.locator(".cm-line", { hasText: "five" }).waitFor({ state: "attached" });
      await distanceBecomes(3);
      await role("button", "Undo").click();
      await role("button", "Save").click();
      await statusBecomes("Saved");
      assert.equal(readFileSync(file, "utf8"), assetText(3));
    });

    test("tsc passes the game and its Vite settings, and knows the asset's names", () => {
      const modules = { module: "esnext", moduleResolution: "bundler", allowArbitraryExtensions: true };
      const checks = { strict: true, skipLibCheck: true, noEmit: true, types: ["vite/client"] };
      writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions: { ...modules, ...checks } }));
      run(project, process.execPath, join(root, "node_modules/typescript/bin/tsc"));
    });

    test("the production build runs the asset, and holds no editor and nothing of the dev server", async () => {
      await page.goto("about:blank");
      // A dev server in this process has set NODE_ENV.
      const build = 'process.env.NODE_ENV = "production"; await (await import("vite")).build();';
      run(project, process.execPath, "--input-type=module", "--eval", build);
      const folder = join(project, "dist/assets");
      const code = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
      for (const trace of ["camera-editor", "cm-content", "gameplay-cameras:", "vite-error-overlay", "hero.camera"]) {
        assert.ok(!code.some((each) => each.includes(trace)), `The build holds "${trace}".`);
      }
      const preview = await vite.preview({ root: project, preview: { host: "127.0.0.1", port: 0 } });
      try {
        await page.goto(preview.resolvedUrls.local[0]);
        await distanceBecomes(3);
      } finally {
        await preview.close();
      }
      assert.deepEqual(errors, []);
    });
  });
}
