import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { CameraAssetError, parseCameraAsset } from "../../src/index.js";
import { at, exampleText, rigOf, stage } from "../stage.js";

/** The poses of a short walk that ends half way into aiming. */
function film(asset) {
  const { system, hero, step } = stage(asset);
  return [false, false, true].map((aiming) => {
    hero.position.x += 0.5;
    return [...step(0.1, { aiming }).asArray(), system.pose.fov];
  });
}

test.each<[string, (text: string) => unknown]>([
  ["a plain object", (text) => JSON.parse(text)],
  ["a parsed asset", (text) => parseCameraAsset(text)],
  ["what toJSON gives", (text) => JSON.stringify(parseCameraAsset(text))],
  ["comments", (text) => `// It's a "camera" [\n${text.replace('"rigs"', '/* { */ "rigs"')}`],
  ["trailing commas", (text) => text.replace(/([\d"\]}e])(\s*[\]}])/g, "$1,$2")],
  ["a byte-order mark", (text) => `\uFEFF${text}`],
  ["Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
  ["old Mac line ends", (text) => `// A comment\n${text}`.replaceAll("\n", "\r")],
  [
    "quoted numbers",
    (text) => JSON.stringify(JSON.parse(text), (_, value) => (typeof value === "number" ? `${value}` : value)),
  ],
  [
    "type names in other spellings",
    (text) =>
      text.replace("PriorityQueue", "priority-queue").replaceAll("BoomArm", "BOOM_ARM").replace("EaseOut", "easeout"),
  ],
  ["enum words in another case", (text) => text.replace('"type": "Lag"', '"type": "Lag", "space": "HEADING"')],
  ["no version, and a $schema", (text) => text.replace('"version": 1', '"$schema": "./schema.json"')],
])("the example gives the same camera with %s", (_, rewrite) => {
  const source = rewrite(exampleText);
  expect(source).not.toBe(exampleText);
  expect(film(source)).toEqual(film(exampleText));
});

test.each(["constructor", "__proto__", "toString", "追従", "слежение", "تتبع", "पीछा", "é"])(
  "%s can name a rig, a tag, a state, a parameter and a target",
  (name) => {
    const text = `{
      "parameters": { "${name}": 1 },
      "director": { "type": "StateMachine", "initial": "${name}", "states": { "${name}": { "rig": "${name}" } } },
      "rigs": {
        "other": { "nodes": [] },
        "${name}": { "tags": ["${name}"], "nodes": [{ "type": "Offset", "offset": ["has('${name}') ? 0 : ${name}", 0, 0] }] }
      }
    }`;
    for (const source of [text, JSON.parse(text), JSON.stringify(parseCameraAsset(text))]) {
      const { system, step } = stage(source);
      expect(step(0, { [name]: 5 }).x).toBe(5);
      expect(system.weight(name)).toBe(1);
    }
  },
);

test("the first rig is the first in the text, even if a later name is a number", () => {
  const { step } = stage(`{ "rigs": { "b": ${JSON.stringify(at(1))}, "2": ${JSON.stringify(at(2))} } }`);
  expect(step().x).toBe(1);
});

test("a key that is undefined counts as left out", () => {
  expect(stage(rigOf({ type: "Lens", fov: undefined })).system.pose.fov).toBe(60);
});

test("an asset does not change with its source, or with what toJSON gave", () => {
  const source = JSON.parse(exampleText);
  const asset = parseCameraAsset(source);
  source.rigs.follow.nodes.length = 0;
  Reflect.deleteProperty(asset.toJSON() as object, "rigs");
  expect(asset.toJSON()).toEqual(JSON.parse(exampleText));
  expect(film(asset)).toEqual(film(exampleText));
  expect(Object.isFrozen(asset)).toBe(true);
});

test("any value in any place gives an asset that runs, or a CameraAssetError", () => {
  const placesIn = (value, path: string[] = []) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[...path, key], ...placesIn(value[key], [...path, key])])
      : [];
  const places = fc.constantFrom<string[]>(...placesIn(JSON.parse(exampleText)));
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(null, [], {}, [[]], "", 0, -1, 1e308, "1 / 0"),
  );
  const property = fc.property(places, values, (path, value) => {
    const source = JSON.parse(exampleText);
    path.slice(0, -1).reduce((parent, key) => parent[key], source)[path[path.length - 1]] = value;
    try {
      const { system, step } = stage(source);
      return [...step(0.1).asArray(), system.pose.fov].every(Number.isFinite);
    } catch (error) {
      if (!(error instanceof CameraAssetError)) throw error;
      return error.issues.length > 0;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
