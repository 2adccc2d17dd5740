import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { afterAll, expect, test } from "@jest/globals";
import * as library from "babylon-gameplay-cameras";
import { root } from "../../../scripts/project.js";
import { buildScript } from "../../../scripts/scriptBuild.js";
import { useBrowser } from "../../../test-support/browser/index.js";
import { babylonScriptSite } from "../../../test-support/browser/officialPlayground.js";

const browser = useBrowser();
const { code, sources } = await buildScript();
const scratch = mkdtempSync(join(tmpdir(), "script-build-"));
afterAll(() => rmSync(scratch, { recursive: true }));

test("it holds none of Babylon, loads nothing more, and is plain text that is safe inside a script element", () => {
  expect(sources.filter((path) => path.includes("node_modules"))).toEqual([]);
  expect(code).not.toMatch(/\bimport\(|<\/script|<!--|[^\n -~]/);
});

test("without Babylon it says what to load", () => {
  expect(() => runInNewContext(code)).toThrow(/needs BABYLON\.\w+: load Babylon\.js \^8/);
});

test.each([
  ['export { Nothing } from "@babylonjs/core/scene.js";', /No matching export.*"Nothing"/],
  ['export { Button } from "@babylonjs/gui";', /not "@babylonjs\/gui"/],
  ['import("@babylonjs/core/scene.js");', /only static imports/],
])("the build refuses %s", async (source, message) => {
  writeFileSync(join(scratch, "entry.js"), source);
  await expect(buildScript(join(scratch, "entry.js"))).rejects.toThrow(message);
});

test("Babylon's script has each name that it takes, and it exports all that the module does", async () => {
  const { page, problems } = await browser.openSite(babylonScriptSite());
  await page.evaluate(() => {
    window.taken = {};
    window.BABYLON = new Proxy(BABYLON, { get: (real, name) => (window.taken[name] = real[name]) });
  });
  await page.addScriptTag({ content: code });
  const { taken, missing, exported } = await page.evaluate(() => ({
    taken: Object.keys(window.taken),
    missing: Object.keys(window.taken).filter((name) => window.taken[name] === undefined),
    exported: Object.keys(GameplayCameras),
  }));
  expect(taken).toEqual(expect.arrayContaining(["Vector3", "MaterialPluginBase", "PostProcess"]));
  expect(missing).toEqual([]);
  expect(exported.sort()).toEqual(Object.keys(library).sort());
  expect(problems).toEqual([]);
});

test("Babylon's script keeps the names of the private members that the library uses", () => {
  const textOf = (paths) =>
    sources.flatMap((path) => (paths.test(path) ? [readFileSync(path, "utf8")] : [])).join("\n");
  const text = textOf(/./);
  const namesIn = (source, pattern) => new Set(source.match(pattern));
  const own = namesIn(
    text.replace(/^(export )?interface [^]*?^}/gm, ""),
    /(?<=^ {2}(\w+ )*|readonly )_\w+|(?<=\bthis\.)_\w+/gm,
  );
  const havoks = namesIn(text, /_(malloc|free|HP_\w+)/g);
  // "_transform" ends the name of a ragdoll's node, and "_extras" is a key of version 1 recordings.
  const notBabylons = [
    "_transform",
    "_extras",
    ...havoks,
    ...namesIn(textOf(/[\\/]core[\\/]src/), /(?<=readonly )_\w+/g),
  ];
  const used = [...namesIn(text, /(?<=[."]|\{ )_[a-zA-Z]\w*/g)].filter(
    (name) => !own.has(name) && !notBabylons.includes(name),
  );
  const kept = namesIn(readFileSync(join(root, "node_modules/babylonjs/babylon.js"), "utf8"), /(?<=\.)_\w+/g);
  expect(used).toEqual(expect.arrayContaining(["_hknp", "_postProcesses"]));
  expect(used.filter((name) => !kept.has(name))).toEqual([]);
});
