import fc from "fast-check";
import { builtInDirectors, builtInNodes, CameraAssetError, parseCameraAsset } from "../../src/index.js";

// Assets made from the declarations, so that a new node or field is tried without a change here.

const RIGS = ["a", "b", "c", "d"];
const STATES = ["x", "y"];
const PARAMETERS = { n: { default: 1, time: 0.2 }, on: false, hit: { type: "trigger" }, v: [0, 1, 0] };
const NUMBERS = [
  "n",
  "-n",
  "target.speed",
  "target.yawRate",
  "rig.time * 90",
  "distance('enemy')",
  "1 / (n - 1)",
  "n * 1e300",
  "arm.actualLength",
];
const TEXTS = {
  target: ["target", "enemy", "nobody"],
  anchor: ["enemy", "nobody"],
  to: STATES,
  initial: STATES,
  name: ["k"],
};

const condition = fc.constantFrom(
  true,
  false,
  "on",
  "!on",
  "hit",
  "n > 5",
  "has('enemy')",
  "inside('hall')",
  "target.speed > 3",
);

function numberOf({ min = -Infinity, max = Infinity, literal }) {
  const fixed = fc.oneof(fc.integer({ min: -30, max: 30 }), fc.constantFrom(0, 1e-9, 0.25, 0.5, 90, -90, 180, 1e6));
  const within = fixed.map((value) => Math.min(Math.max(value, min), max));
  const curve = fc.record({
    of: fc.constantFrom(...NUMBERS),
    curve: fc.constant([
      [0, 0],
      [3, 5],
    ]),
  });
  return literal ? within : fc.oneof({ arbitrary: within, weight: 6 }, fc.constantFrom(...NUMBERS), curve);
}

/** `inner` are the rigs that it may run, which keeps out cycles. */
function valueOf(field, key, inner) {
  const number = numberOf(field);
  const values = {
    number: () => number,
    boolean: () => (field.literal ? fc.boolean() : condition),
    string: () => fc.constantFrom(...(TEXTS[key] ?? ["text"])),
    variable: () => fc.constant("k"),
    choice: () => fc.constantFrom(...field.choices),
    vector: () => fc.tuple(number, number, number),
    vector2: () => fc.tuple(number, number),
    perAxis: () => fc.oneof(number, fc.tuple(number, number, number)),
    rig: () => fc.constantFrom(...inner),
    pick: () => fc.oneof(fc.constantFrom(...RIGS), fc.subarray(RIGS, { minLength: 1 })),
    list: () =>
      fc.array(valueOf(field.item, key, inner), { minLength: field.min ?? 0, maxLength: (field.min ?? 0) + 3 }),
    record: () => fc.record(Object.fromEntries(STATES.map((name) => [name, valueOf(field.item, key, inner)]))),
    object: () => objectOf(field.fields, inner),
  };
  return values[field.kind]();
}

function objectOf(fields, inner, more = {}) {
  const model = Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, valueOf(field, key, inner)]));
  const requiredKeys = [...Object.keys(fields).filter((key) => fields[key].required), ...Object.keys(more).slice(0, 1)];
  return fc.record({ ...more, ...model }, { requiredKeys });
}

function loads(asset) {
  try {
    return !!parseCameraAsset({ parameters: PARAMETERS, ...asset });
  } catch (error) {
    if (error instanceof CameraAssetError) return false;
    throw error;
  }
}

const emptyRigs = Object.fromEntries(RIGS.map((name) => [name, { nodes: [] }]));
const oneOf = (declarations, inner, more, assetWith) =>
  fc.oneof(
    ...declarations.map(({ type, fields }) =>
      objectOf(fields, inner, { type: fc.constant(type), ...more }).filter((part) => loads(assetWith(part))),
    ),
  );

const transitions = fc.array(
  fc.record({
    blend: fc.record({
      type: fc.constantFrom("Cut", "Linear", "EaseIn", "Inertial"),
      duration: fc.constantFrom(0, 1e-6, 0.3, 2),
      freeze: fc.boolean(),
    }),
    orientation: fc.constantFrom("auto", "keep", "reset", "aimPoint", { lookAt: "enemy" }, { heading: "nobody" }),
  }),
  { maxLength: 1 },
);

function rigOf(inner) {
  const usable = builtInNodes.filter(({ type }) => inner.length > 0 || !["Rig", "Mix"].includes(type));
  const node = oneOf(usable, inner, { when: condition }, (part) => ({
    rigs: { ...emptyRigs, main: { nodes: [part] } },
  }));
  return fc.record({
    nodes: fc.array(node, { maxLength: 5, size: "max" }),
    enter: transitions,
    exit: transitions,
    duration: fc.constantFrom(0, 0.5, 5),
  });
}

const layer = fc.array(fc.record({ rig: fc.constantFrom(...RIGS), when: condition }), { maxLength: 1 });

export const validAsset = fc
  .record({
    parameters: fc.constant(PARAMETERS),
    director: oneOf(builtInDirectors, [], {}, (director) => ({ director, rigs: emptyRigs })),
    rigs: fc.record(Object.fromEntries(RIGS.map((name, index) => [name, rigOf(RIGS.slice(index + 1))]))),
    layers: fc.record({ base: layer, global: layer, visual: layer, muteGlobal: fc.boolean() }),
  })
  .map((asset) => JSON.stringify(asset));
