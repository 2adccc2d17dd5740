import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fork } from "node:child_process";
import { once } from "node:events";
import { afterAll } from "@jest/globals";
import { buildSync } from "esbuild";
import { buildVitePlugin } from "../../../scripts/commandBuild.js";
import { root } from "../../../scripts/project.js";

/** A Vite project in a folder of its own, with the core and the plugin installed. It goes when the test file ends. */
export function createGame(files, options = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "camera-game-")));
  const installed = join(folder, "node_modules/babylon-gameplay-cameras");
  const write = (name, content) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  const exports = { "./core": "./core.js", "./vite": "./vite/index.js", "./*.json": "./*.json" };
  const manifest = { name: "babylon-gameplay-cameras", type: "module", exports };
  const all = {
    "package.json": '{ "type": "module" }',
    "node_modules/babylon-gameplay-cameras/package.json": JSON.stringify(manifest),
    "index.html": '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
    "vite.config.js": `import cameras from "babylon-gameplay-cameras/vite";
      export default { plugins: [cameras(${JSON.stringify(options)})] };`,
    "serve.js": `import { createServer } from "vite";
      const server = await createServer({ logLevel: "silent", server: { host: "127.0.0.1", port: 0 } });
      await server.listen();
      process.send({ url: server.resolvedUrls.local[0], token: server.config.webSocketToken });`,
    ...files,
  };
  for (const [name, content] of Object.entries(all)) write(name, content);
  symlinkSync(join(root, "node_modules/vite"), join(folder, "node_modules/vite"), "junction");
  const entryPoints = [join(root, "packages/core/src/index.ts")];
  buildSync({ entryPoints, outfile: join(installed, "core.js"), bundle: true, format: "esm" });
  buildVitePlugin(join(installed, "vite"));

  let server;
  afterAll(async () => {
    if (server?.kill()) await once(server, "exit");
    rmSync(folder, { recursive: true, force: true });
  });
  return {
    folder,
    write,
    read: (name) => readFileSync(join(folder, name)),
    async serve() {
      server = fork("serve.js", { cwd: folder, execArgv: [] });
      return (await once(server, "message"))[0];
    },
  };
}

/** An asset whose camera stands `length` behind its target. */
export const armText = (length, more = "") => `// The hero's camera.
{
  "parameters": { "extra": 0 },
  "rigs": { "follow": { "nodes": [
    { "type": "BoomArm", "pitch": 0, "length": "${length} + extra" }${more} /* é */
  ] } }
}
`;
