import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { parseCameraAsset } from "babylon-gameplay-cameras";
import { arrange } from "../src/panels/graph/layout.js";
import { readCards } from "../src/panels/graph/model.js";
import { isDisabled, toggleNode } from "../src/model/commands/toggle.js";
import { readTree } from "../src/model/tree.js";
import { findNode } from "../src/model/jsonEdits.js";

const presets = new URL("../../../presets/", import.meta.url);
const preset = (name) => readFileSync(new URL(name, presets), "utf8");

test.each([undefined, true, "a || b", "false && (a) || (b)", "has(')') ? a : b"])(
  "a node whose condition is %s comes back from being disabled as it was",
  (when) => {
    const member = when === undefined ? "" : `, "when": ${JSON.stringify(when)}`;
    const node = `{ /* keep */ "type": "Lag"${member} }`;
    const text = `{ "parameters": { "a": true, "b": true }, "rigs": { "r": { "nodes": [${node}] } } }`;
    const path = ["rigs", "r", "nodes", 0];
    const off = toggleNode(text, path);
    parseCameraAsset(off);
    expect([isDisabled(when), isDisabled(findNode(off, [...path, "when"]).value)]).toEqual([false, true]);
    expect(toggleNode(off, path)).toBe(text);
  },
);

test.each(readdirSync(presets).filter((name) => name.endsWith(".json")))(
  "something leads to each rig of %s",
  (name) => {
    const links = readCards(readTree(preset(name))).flatMap(({ parts }) => parts.flatMap((part) => part.links ?? []));
    expect(new Set(links.map(([, rig]) => rig))).toEqual(new Set(Object.keys(JSON.parse(preset(name)).rigs)));
  },
);

test("a link goes round the box in a column that it crosses", () => {
  const boxes = [0, 1, 2, 2].map((column) => ({ width: 100, height: 80, column }));
  const { corners, waypoints } = arrange(boxes, [
    [0, 1],
    [1, 2],
    [0, 3],
  ]);
  const [before, after] = waypoints(0, 3);
  expect([before.x, after.x]).toEqual([corners[1].x, corners[1].x + 100]);
  expect(Math.abs(before.y - (corners[1].y + 40))).toBeGreaterThan(40);
});
