import { describe, expect, test } from "@jest/globals";
import { Ajv } from "ajv";
import {
  assetGrammar,
  builtInDirectors,
  builtInNodes,
  CameraAssetError,
  createAssetSchema,
  defineNode,
  field,
  lintCameraAsset,
  parseCameraAsset,
} from "../../src/index.js";

const validate = new Ajv({ allowUnionTypes: true }).compile(createAssetSchema());
const line = [
  [0, 0],
  [1, 1],
];
const transition = () => ({
  from: "main",
  to: "calm",
  when: "size > 1",
  blend: { type: "Curve", duration: 1, exponent: 2, curve: line, path: "straight", freeze: true },
  orientation: "keep",
  merge: true,
});

/** Has every key of the grammar, and reaches each of its rigs in a different way. */
const everything = () => ({
  $schema: "./schema.json",
  version: 1,
  description: "An asset.",
  parameters: { size: { type: "number", default: 2, min: 1, max: 3, time: 0.1, description: "A size." } },
  director: { type: "Single", description: "Outer.", director: { type: "Single", rig: "main" } },
  rigs: {
    main: {
      description: "A rig.",
      tags: ["calm"],
      nodes: [
        { type: "Rig", description: "A node.", id: "one", when: "size > 1", rig: "inner", parameters: { size: 3 } },
        { type: "BoomArm", length: { of: "size", curve: line } },
      ],
      enter: [transition()],
      exit: [transition()],
    },
    inner: { nodes: [] },
    under: { nodes: [] },
    over: { nodes: [] },
    last: { nodes: [] },
    added: { nodes: [], duration: 1 },
  },
  transitions: [transition(), { orientation: { heading: "hero" } }, { orientation: { lookAt: "hero" } }],
  enter: [transition()],
  exit: [transition()],
  layers: { base: ["under"], global: [{ rig: "over", when: "size > 2" }], visual: [["last"]], muteGlobal: true },
  input: {
    lookButtons: ["right", "middle"],
    panButtons: ["left"],
    keys: true,
    moveStick: true,
    edges: 12,
    stickCurve: 2,
    stickAcceleration: 0.2,
    stickPitchScale: 0.7,
  },
  overlay: true,
  zones: { box: { center: [0, 0, 0], size: [1, 1, 1], yaw: 10 }, ball: { center: [0, 0, 0], radius: 1 } },
});

const isObject = (value) => typeof value === "object" && !Array.isArray(value);

/** Each object in a value, with the fields that the grammar gives it. */
function objectsIn(value, shape, path: string[] = []) {
  const { kind, item, forms } = shape;
  let { fields } = shape;
  if (forms) {
    const form = isObject(value) && forms.find((each) => each.fields?.[Object.keys(value)[0]]);
    return form ? objectsIn(value, form, path) : [];
  }
  if (item) return Object.keys(value).flatMap((key) => objectsIn(value[key], item, [...path, key]));
  if (kind === "number" && isObject(value)) fields = assetGrammar.curveValue;
  if (kind === "node" || kind === "director") {
    const own = [...builtInNodes, ...builtInDirectors].find(({ type }) => type === value.type)!.fields;
    fields = { ...own, ...assetGrammar[kind], ...assetGrammar.fieldsBeside(own) };
  }
  if (!fields) return [];
  const inner = Object.keys(value).flatMap((key) => objectsIn(value[key], fields[key], [...path, key]));
  return [{ path, fields, keys: Object.keys(value) }, ...inner];
}

/** Every field that is the member of an object, from this one down. */
function membersIn(shape) {
  const members = Object.values(shape.fields ?? {});
  return [...members, ...[...members, ...(shape.forms ?? []), shape.item ?? []].flat().flatMap(membersIn)];
}

const objects = objectsIn(everything(), assetGrammar.asset);
const members = objects.flatMap(({ path, fields, keys }) => keys.map((key) => ({ path, key, ...fields[key] })));

/** What the compiler and the schema say, once the object at a path is changed. */
function verdictOn(path, change) {
  const asset = JSON.parse(JSON.stringify(everything()));
  change(path.reduce((part, key) => part[key], asset));
  let faults = "";
  try {
    parseCameraAsset(asset);
  } catch (error) {
    if (!(error instanceof CameraAssetError)) throw error;
    faults = error.issues.map(({ message }) => message).join("\n");
  }
  return { path, faults, fitsSchema: validate(asset) };
}

describe("the grammar, the compiler, the schema and the linter agree", () => {
  test("every key is accepted, and the linter finds a rig wherever one may be named", () => {
    const { asset, node, director, curveValue } = assetGrammar;
    const written = new Set(objects.flatMap(({ fields, keys }) => keys.map((key) => fields[key])));
    const all = [asset, { fields: node }, { fields: director }, { fields: curveValue }].flatMap(membersIn);
    expect(all.filter((member) => !written.has(member))).toEqual([]);
    expect(validate(everything())).toBe(true);
    expect(lintCameraAsset(everything())).toEqual([]);
  });

  test("any other key is refused, in every object", () => {
    expect(objects.length).toBeGreaterThan(20);
    for (const { path } of objects) {
      const verdict = verdictOn(path, (object) => (object.stranger = 1));
      expect(verdict).toEqual({ path, faults: expect.stringContaining('Unknown key "stranger"'), fitsSchema: false });
    }
  });

  test("a required key cannot be left out", () => {
    const required = members.filter((member) => member.required);
    expect(required.length).toBeGreaterThan(10);
    for (const { path, key } of required) {
      const verdict = verdictOn(path, (object) => delete object[key]);
      expect(verdict).toEqual({ path, faults: expect.stringContaining(`"${key}"`), fitsSchema: false });
    }
  });

  test("a number may reach its limits, and not pass them", () => {
    const limits = members
      .filter(({ kind }) => kind === "number")
      .flatMap(({ path, key, min, max }) => [
        { path, key, limit: min, step: -0.001 },
        { path, key, limit: max, step: 0.001 },
      ])
      .filter(({ limit }) => limit !== undefined);
    expect(limits.length).toBeGreaterThan(10);
    for (const { path, key, limit, step } of limits) {
      expect(verdictOn(path, (object) => (object[key] = limit))).toEqual({ path, faults: "", fitsSchema: true });
      const beyond = verdictOn(path, (object) => (object[key] = limit + step));
      expect(beyond).toEqual({ path, faults: expect.stringContaining(String(limit + step)), fitsSchema: false });
    }
  });

  test("the linter finds the rigs in a plain list of a user's node", () => {
    const fields = { rigs: field.list("The rigs.", field.rig("A rig."), { required: true }) };
    const nodes = [defineNode({ type: "Several", description: "Holds rigs.", fields, update() {} })];
    const rigs = { main: { nodes: [{ type: "Several", rigs: ["inner"] }] }, inner: { nodes: [] }, idle: { nodes: [] } };
    expect(lintCameraAsset({ rigs }, { nodes }).map(({ path }) => path)).toEqual(["rigs.idle"]);
  });
});
