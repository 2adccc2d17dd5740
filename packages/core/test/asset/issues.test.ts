import { expect, test } from "@jest/globals";
import { parseCameraAsset } from "../../src/index.js";
import { arm, at, issuesOf, move, rigOf } from "../stage.js";

const node = "rigs.main.nodes[0]";
const plus = (more) => ({ rigs: { follow: at(0, { tags: ["steady"] }) }, ...more });
const states = (more) =>
  plus({ director: { type: "StateMachine", initial: "idle", states: { idle: { rig: "follow" } }, ...more } });

test.each<[string, RegExp, object]>([
  ["rigz", /rigs/, plus({ rigz: {} })],
  ["version", /2/, plus({ version: 2 })],
  ["rigs", /rig/, { rigs: {} }],
  ["rigs.main.tag", /tags/, { rigs: { main: at(0, { tag: [] }) } }],
  ["rigs.main.nodes", /list|array/, { rigs: { main: { nodes: {} } } }],
  ["rigs.main.duration", /0/, { rigs: { main: at(0, { duration: -1 }) } }],
  [node, /object/, rigOf(null)],
  [`${node}.type`, /BoomArm/, rigOf({ type: "BomArm" })],
  [`${node}.type`, /constructor/, rigOf({ type: "constructor" })],
  [`${node}.lenght`, /length/, rigOf(arm({ lenght: 4 }))],
  [`${node}.length`, /number/, rigOf(arm({ length: true }))],
  [`${node}.length`, /0/, rigOf(arm({ length: -1 }))],
  [`${node}.length`, /finite|NaN/, rigOf(arm({ length: NaN }))],
  [`${node}.space`, /heading/, rigOf(arm({ space: "headng" }))],
  [`${node}.when`, /boolean|true/, rigOf(arm({ when: "1 + 1" }))],
  [`${node}.offset`, /3|three/, rigOf({ type: "Offset", offset: [1, 2] })],
  [`${node}.offset`, /shift/, { parameters: { shift: [0, 0, 0] }, ...rigOf({ type: "Offset", offset: "shfit" }) }],
  [
    `${node}.offset[0].curve`,
    /x|order|ris|increas/,
    rigOf(
      move({
        of: "1",
        curve: [
          [1, 0],
          [1, 1],
        ],
      }),
    ),
  ],
  [`${node}.offset[0].curve`, /point/, rigOf(move({ of: "1", curve: [] }))],
  [`${node}.offset[0].curve`, /curve/, { parameters: { n: 1 }, ...rigOf(move({ of: "1", curve: "n" })) }],
  ["parameters.size", /./, plus({ parameters: { size: null } })],
  ["parameters.size.max", /at least 2/, plus({ parameters: { size: { default: 2, min: 2, max: 0 } } })],
  ["parameters.size.default", /at least 2/, plus({ parameters: { size: { default: 1, min: 2 } } })],
  ["parameters.hit.type", /trigger/, plus({ parameters: { hit: { type: "triger" } } })],
  ["director.type", /PriorityQueue/, plus({ director: { type: "PriorityQue" } })],
  ["director.rig", /follow/, plus({ director: { type: "Single", rig: "folow" } })],
  ["director.rig", /toString/, plus({ director: { type: "Single", rig: "toString" } })],
  ["director.rig[1]", /follow/, plus({ director: { type: "Single", rig: ["follow", "folow"] } })],
  ["director.entries[0]", /rig/, plus({ director: { type: "PriorityQueue", entries: [{ priority: 1 }] } })],
  ["director.initial", /idle/, states({ initial: "idel" })],
  ["director.any[0].to", /idle/, states({ any: [{ to: "idl", when: "true" }] })],
  ["transitions[0].from", /steady/, plus({ transitions: [{ from: "stedy" }] })],
  ["transitions[0].blend.type", /EaseOut/, plus({ transitions: [{ blend: { type: "EaseOot" } }] })],
  ["transitions[0].blend.duration", /0/, plus({ transitions: [{ blend: { type: "Linear", duration: -1 } }] })],
  ["transitions[0].blend", /curve/, plus({ transitions: [{ blend: { type: "Curve" } }] })],
  ["transitions[0].orientation", /reset/, plus({ transitions: [{ orientation: "rest" }] })],
  ["layers.globl", /global/, plus({ layers: { globl: [] } })],
  ["layers.base[0]", /follow/, plus({ layers: { base: ["folow"] } })],
])("a fault at %s is reported once, with %s", (path, message, asset) => {
  const issues = issuesOf(asset);
  expect(issues).toMatchObject([{ path: expect.stringContaining(path), message: expect.stringMatching(message) }]);
});

const broken = [
  "{",
  '  "director": { "type": "Single", "rig": "folow" },',
  '  "rigs": { "follow": { "nodes": [',
  '    { "type": "Lagg" },',
  '    { "type": "Lens", "fov": 50,',
  '      "fov": 60 },',
  '    { "type": "BoomArm", "lenght": 4 }',
  "  ] } }",
  "}",
];

test.each(["\n", "\r\n", "\r"])("every fault has its path, line and column, with line ends %j", (end) => {
  const found = issuesOf(`\uFEFF${broken.join(end)}`).map(({ path, line, column }) => [line, column, path]);
  expect(found).toEqual([
    [2, 42, "director.rig"],
    [4, 15, "rigs.follow.nodes[0].type"],
    [6, 7, "rigs.follow.nodes[1].fov"],
    [7, 26, "rigs.follow.nodes[2].lenght"],
  ]);
});

test("the error's own message lists every fault", () => {
  for (const part of [/follow/, /"Lag"/, /nodes\[1\]\.fov/, /"length"/]) {
    expect(() => parseCameraAsset(broken.join("\n"))).toThrow(part);
  }
});

test.each([
  ['{\n  "rigs": {\n    "a" 1', 3],
  ['{\n  "rigs": {}\n  "version": 1 }', 3],
  ["", 1],
  ["[]", 1],
  ["null", 1],
])("%j is refused at line %d", (text, line) => {
  expect(issuesOf(text)).toMatchObject([{ line }]);
});

const nested = (levels) =>
  Array.from({ length: levels }).reduce((director) => ({ type: "Single", director }), { type: "Single" });
const lenses = (count) => ({ nodes: Array(count).fill({ type: "Lens" }) });
const circular = { type: "Single" };
circular.director = circular;

test.each<[string, RegExp, () => unknown]>([
  ["too much text", /5 MB/, () => JSON.stringify(plus({ description: "x".repeat(5.3e6) }))],
  ["text nested too deeply", /64/, () => "[".repeat(100_000)],
  ["an object nested too deeply", /64/, () => plus({ director: nested(70) })],
  ["an object that holds itself", /64|itself/, () => plus({ director: circular })],
  ["too many nodes", /20,?000/, () => ({ rigs: { main: lenses(20_001) } })],
  [
    "too many nodes in a combination",
    /20,?000/,
    () => ({ director: { type: "Single", rig: Array(300).fill("main") }, rigs: { main: lenses(100) } }),
  ],
])("%s is refused by the limit's name", (_, message, source) => {
  expect(issuesOf(source())).toMatchObject([{ message: expect.stringMatching(message) }]);
});

test("an asset just inside the limits is accepted", () => {
  const asset = { description: "[".repeat(100), director: nested(60), rigs: { main: lenses(20_000) } };
  expect(parseCameraAsset(JSON.stringify(asset)).toJSON()).toMatchObject({ description: asset.description });
});
