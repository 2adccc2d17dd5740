// Every key that an asset may have, but for the fields that nodes and directors declare themselves. The compiler, the
// schema, the linter and editors all read it here. A fault lists the known keys in the order that they have here.
// The keys' descriptions are in `tooling/grammarHelp.ts`.
import { type Field, field, type FieldKind, type FieldValues } from "../contracts/field.js";
import { PARAMETER_TYPES } from "../contracts/parameters.js";
import { BLEND_TYPES, ORIENTATION_WORDS } from "../contracts/transitions.js";

export const ASSET_VERSION = 1;

/** A `Field`, or one of the places in an asset that no node or director can declare. */
export interface GrammarField extends Omit<Field, "kind" | "item" | "fields"> {
  /**
   * `rigNames` is a pick that no director may stand in for, `value` is a literal of any of a parameter's types, and
   * `overrides` holds values by parameter name.
   */
  readonly kind: FieldKind | "node" | "director" | "rigNames" | "overrides" | "value" | "either";
  readonly item?: GrammarField;
  readonly fields?: GrammarFields;
  /** Of an `either`: the ways to write it, the short one first. */
  readonly forms?: readonly GrammarField[];
  /** What a string is the name of. */
  readonly refersTo?: "rig or tag";
}

export type GrammarFields = Readonly<Record<string, GrammarField>>;

const place = (kind: GrammarField["kind"], options?: Partial<GrammarField>): GrammarField => ({
  kind,
  description: "",
  ...options,
});
const objectOf = (fields: GrammarFields): GrammarField => place("object", { fields });
const listOf = (item: GrammarField): GrammarField => place("list", { item });

const note = place("string");
const when = place("boolean", { default: true });

/** A number that is read off a curve. */
export const curveValueFields = {
  of: place("number", { required: true }),
  curve: place("curve", { required: true }),
};

const plainNumber = place("number", { literal: true });
const parameterValue = place("value");

export const parameterFields = {
  type: place("choice", { choices: PARAMETER_TYPES }),
  default: parameterValue,
  min: plainNumber,
  max: plainNumber,
  time: place("number", { min: 0, unit: "s", literal: true }),
  description: note,
};

export const blendFields = {
  type: field.choice("", BLEND_TYPES, { default: "EaseInOut" }),
  duration: field.number("", { default: 0.5, min: 0, unit: "s", literal: true }),
  exponent: field.number("", { default: 2, min: 0.01, max: 100, literal: true }),
  curve: field.curve("", {
    literal: true,
  }),
  path: field.choice("", ["orbit", "straight", "around"], { default: "orbit" }),
  freeze: field.boolean("", { default: false, literal: true }),
};

const heading = place("string", { required: true });
const lookAt = place("string", { required: true });

/** An orientation that is an object has exactly one of these. */
export const aimFields = { heading, lookAt };

/** The part of a transition that a call may give too. */
export const changeFields = {
  blend: objectOf(blendFields),
  orientation: place("either", {
    default: "auto",
    forms: [place("choice", { choices: ORIENTATION_WORDS }), objectOf({ heading }), objectOf({ lookAt })],
  }),
  merge: place("boolean", { default: false, literal: true }),
};

export const transitionFields = {
  from: place("string", { refersTo: "rig or tag" }),
  to: place("string", { refersTo: "rig or tag" }),
  when,
  ...changeFields,
};

export const transition = objectOf(transitionFields);

/** What every director has, beside the fields of its type. */
export const directorFields = {
  type: place("string", { required: true }),
  description: note,
};

/** What every node has, beside the fields of its type. */
export const nodeFields = {
  ...directorFields,
  when: place("boolean", { default: true }),
  id: place("string"),
};

/** The keys that may stand beside a field of some kind. */
export const besideFields: Readonly<Partial<Record<GrammarField["kind"], GrammarFields>>> = {
  pick: { director: place("director") },
  rig: { parameters: place("overrides") },
};

/** The keys that some fields bring with them. */
export function fieldsBeside(fields: GrammarFields): GrammarFields {
  return Object.assign({}, ...Object.values(fields).map(({ kind }) => besideFields[kind])) as GrammarFields;
}

export const rigFields = {
  nodes: place("list", { item: place("node"), required: true }),
  description: note,
  tags: listOf(place("string")),
  enter: listOf(transition),
  exit: listOf(transition),
  duration: place("number", { min: 0, unit: "s", literal: true }),
};

export const layerRuleFields = { rig: place("rigNames", { required: true }), when };

const layerRule = place("either", { forms: [place("rigNames"), objectOf(layerRuleFields)] });

export const layerFields = {
  base: listOf(layerRule),
  global: listOf(layerRule),
  visual: listOf(layerRule),
  muteGlobal: place("boolean", { literal: true }),
};

export const zoneFields = {
  center: field.vector("", { required: true, literal: true, unit: "m" }),
  size: field.vector("", { min: 0, literal: true, unit: "m" }),
  yaw: field.number("", { default: 0, literal: true, unit: "°" }),
  radius: field.number("", { min: 0, literal: true, unit: "m" }),
};

/** In the order of their bits in a pointer event's `buttons`. */
export const MOUSE_BUTTONS = ["left", "right", "middle"] as const;

const buttons = (): Field<readonly (typeof MOUSE_BUTTONS)[number][] | undefined> =>
  field.list("", field.choice("", MOUSE_BUTTONS));
const amount = (standard: number, min: number, unit?: string): Field<number | undefined> =>
  field.number("", { default: standard, min, unit, literal: true });

/** An asset's wishes for the input settings that a game leaves at "auto". */
export const inputFields = {
  lookButtons: buttons(),
  panButtons: buttons(),
  keys: field.boolean("", { literal: true }),
  moveStick: field.boolean("", { literal: true }),
  edges: amount(0, 0, "px"),
  stickCurve: amount(1, 0.1),
  stickAcceleration: amount(0, 0, "s"),
  stickPitchScale: amount(1, 0),
};

export type InputWishes = FieldValues<typeof inputFields>;

export const assetFields = {
  $schema: place("string"),
  version: place("number", { min: 1, max: ASSET_VERSION, literal: true }),
  description: note,
  parameters: place("record", {
    item: place("either", { forms: [parameterValue, objectOf(parameterFields)] }),
  }),
  director: place("director"),
  rigs: place("record", { item: objectOf(rigFields), min: 1, required: true }),
  transitions: listOf(transition),
  enter: listOf(transition),
  exit: listOf(transition),
  layers: objectOf(layerFields),
  input: objectOf(inputFields),
  overlay: place("boolean", { literal: true }),
  zones: place("record", { item: objectOf(zoneFields) }),
};
