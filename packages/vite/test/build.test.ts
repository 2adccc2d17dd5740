import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { armText, createGame } from "./game.js";

const game = createGame(
  {
    "main.js": `import hero from "./cameras/hero.json";
      import other from "./other.txt?camera";
      import plain from "./plain.camera.json";
      globalThis.imported = { hero, other, plain };`,
    "cameras/hero.json": `\ufeff${armText(4)}`,
    "other.txt": armText(5),
    "plain.camera.json": '{ "isAsset": false }',
  },
  { include: "cameras/*.json" },
);

function build() {
  const args = ["node_modules/vite/bin/vite.js", "build"];
  return spawnSync(process.execPath, args, { cwd: game.folder, encoding: "utf8" });
}

test("a build holds each asset's text and nothing of the dev server, and declares what is included", () => {
  expect(build()).toMatchObject({ status: 0 });
  const code = String(game.read(`dist/assets/${readdirSync(join(game.folder, "dist/assets"))[0]}`));
  expect(code).toMatch(/4 \+ extra.*5 \+ extra.*isAsset/s);
  expect(code).not.toMatch(/gameplayCameraFiles|gameplay-cameras:|hero\.json/);
  expect(String(game.read("cameras/hero.d.json.ts"))).toContain('"extra": "number"');
  expect(existsSync(join(game.folder, "other.d.txt.ts"))).toBe(false);
});

test("a faulty asset fails the build, with its file, line and column", () => {
  game.write("cameras/hero.json", armText(4).replace("pitch", "pich"));
  const { status, stderr } = build();
  expect(stderr).toContain('cameras/hero.json:5:26: error: rigs.follow.nodes[0].pich: Unknown key "pich".');
  expect(status).toBe(1);
});
