import { describe, expect, test } from "@jest/globals";
import { Ajv } from "ajv";
import {
  builtInDirectors,
  builtInNodes,
  createAssetSchema,
  defineNode,
  field,
  parseCameraAsset,
} from "../../src/index.js";
import { arm, at, exampleText, issuesOf, linear, move, rigOf } from "../stage.js";

const compile = (schema) => new Ajv({ allowUnionTypes: true }).compile(schema);
const validate = compile(createAssetSchema());

const everything = {
  $schema: "./schema.json",
  description: "Uses every top-level key.",
  parameters: {
    size: { default: 4, min: 1, max: 8, time: 0.2, description: "How far." },
    mode: "walk",
    shift: [0, 1, 0],
    hit: { type: "trigger" },
    height: {
      type: "curve",
      default: [
        [0, 0],
        [1, 1],
      ],
    },
  },
  director: {
    type: "StateMachine",
    initial: "one",
    states: {
      one: { rig: ["A", "B"], minTime: 1, next: [{ to: "two", when: "hit" }] },
      two: { director: { type: "Single" } },
    },
    any: [{ to: "one", when: "mode == 'run'" }],
  },
  rigs: {
    A: {
      description: "Lags.",
      tags: ["soft"],
      nodes: [{ type: "Lag", time: [0, "size", 1], id: "lag", when: "size > 2", description: "Soft." }],
    },
    B: {
      duration: 1,
      exit: [{ orientation: "keep" }],
      nodes: [{ type: "Offset", offset: "shift" }, move({ of: "size", curve: "height" })],
    },
  },
  transitions: [
    {
      from: "soft",
      to: "B",
      when: "hit",
      blend: {
        type: "Curve",
        curve: [
          [0, 0],
          [1, 1],
        ],
      },
      orientation: { lookAt: "enemy" },
    },
  ],
  enter: [{ blend: linear(1, { path: "straight", freeze: true }) }],
  exit: [{ orientation: { heading: "target" } }],
  layers: { base: ["A"], global: [{ rig: "B", when: "hit" }], visual: [] },
};

describe("the schema and the parser", () => {
  test.each([
    ["the example", JSON.parse(exampleText)],
    ["an asset with every feature", everything],
  ])("both accept %s", (_, asset) => {
    validate(asset);
    expect(validate.errors).toBeNull();
    expect(parseCameraAsset(asset).toJSON()).toEqual(asset);
  });

  test.each([
    {},
    { ...rigOf(), version: 2 },
    { ...rigOf(), rigz: {} },
    { ...rigOf(), director: { type: "PriorityQueue" } },
    { ...rigOf(), layers: { main: [] } },
    { ...rigOf(), transitions: [{ blend: { type: "Wobble" } }] },
    { rigs: { main: at(0, { tags: "steady" }) } },
    rigOf({ type: "Nothing" }),
    rigOf({ type: "Offset" }),
    rigOf({ type: "Offset", offset: [1, 2] }),
    rigOf(arm({ lenght: 4 })),
    rigOf(arm({ length: -1 })),
    rigOf(arm({ space: "orbit" })),
  ])("both refuse %j", (asset) => {
    expect(validate(asset)).toBe(false);
    expect(issuesOf(asset)).not.toHaveLength(0);
  });
});

test("the schema describes every built-in, for an editor to show", () => {
  const text = JSON.stringify(createAssetSchema());
  for (const { description } of [...builtInNodes, ...builtInDirectors])
    expect(text).toContain(JSON.stringify(description));
});

test("a user's node joins the schema, in place of a built-in of its name", () => {
  const lens = defineNode({
    type: "Lens",
    description: "Mine.",
    fields: { power: field.number("How much.", { default: 1 }) },
    update() {},
  });
  const validateMine = compile(createAssetSchema({ nodes: [lens] }));
  const nodes = [{ type: "Lens", power: 2 }, { type: "Lens", fov: 50 }, arm()];
  expect(nodes.map((node) => validateMine(rigOf(node)))).toEqual([true, false, true]);
});
