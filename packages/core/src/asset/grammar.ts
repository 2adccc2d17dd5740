// Every key that an asset may have, but for the fields that nodes and directors declare themselves. The compiler, the
// schema, the linter and editors all read it here. A fault lists the known keys in the order that they have here.
import { type Field, field, type FieldKind } from "../contracts/field.js";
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

const place = (kind: GrammarField["kind"], description = "", options?: Partial<GrammarField>): GrammarField => ({
  kind,
  description,
  ...options,
});
const objectOf = (fields: GrammarFields, description?: string): GrammarField =>
  place("object", description, { fields });
const listOf = (item: GrammarField, description: string): GrammarField => place("list", description, { item });

const note = place("string", "A note for the reader.");
const when = place("boolean", "A boolean expression.", { default: true });

/** A number that is read off a curve. */
export const curveValueFields = {
  of: place("number", "The curve's input.", { required: true }),
  curve: place("curve", "The value for each input.", { required: true }),
};

const plainNumber = place("number", "", { literal: true });
const parameterValue = place("value");

export const parameterFields = {
  type: place("choice", "By default, the type of the default.", { choices: PARAMETER_TYPES }),
  default: parameterValue,
  min: plainNumber,
  max: plainNumber,
  time: place("number", "Smooths changes.", { min: 0, unit: "s", literal: true }),
  description: note,
};

export const blendFields = {
  type: field.choice("How the new rig's weight rises.", BLEND_TYPES, { default: "EaseInOut" }),
  duration: field.number("How long it takes.", { default: 0.5, min: 0, unit: "s", literal: true }),
  exponent: field.number("How strong the easing is.", { default: 2, min: 0.01, max: 100, literal: true }),
  curve: field.curve("For type Curve: the weight over the share of the duration, from [0, 0] to [1, 1].", {
    literal: true,
  }),
  path: field.choice("Swings round the subject, or goes in a line.", ["orbit", "straight"], { default: "orbit" }),
  freeze: field.boolean("Holds the outgoing picture still.", { default: false, literal: true }),
};

const heading = place("string", "A target to face as.", { required: true });
const lookAt = place("string", "A target to look at.", { required: true });

/** An orientation that is an object has exactly one of these. */
export const aimFields = { heading, lookAt };

/** The part of a transition that a call may give too. */
export const changeFields = {
  blend: objectOf(blendFields, "How the weight shifts."),
  orientation: place("either", "How the new rig's arm is aimed.", {
    default: "auto",
    forms: [place("choice", "", { choices: ORIENTATION_WORDS }), objectOf({ heading }), objectOf({ lookAt })],
  }),
};

export const transitionFields = {
  from: place("string", "The old rig's name or tag.", { refersTo: "rig or tag" }),
  to: place("string", "The new rig's name or tag.", { refersTo: "rig or tag" }),
  when,
  ...changeFields,
};

export const transition = objectOf(transitionFields);

/** What every director has, beside the fields of its type. */
export const directorFields = {
  type: place("string", "Its type.", { required: true }),
  description: note,
};

/** What every node has, beside the fields of its type. */
export const nodeFields = {
  ...directorFields,
  when: place("boolean", "The node runs only while this holds.", { default: true }),
  id: place("string", "Keeps the node's state through a reload."),
};

/** The keys that may stand beside a field of some kind. */
const besideFields: Readonly<Partial<Record<GrammarField["kind"], GrammarFields>>> = {
  pick: { director: place("director", "Picks in place of a rig.") },
  rig: { parameters: place("overrides", "Overrides that rig's parameters.") },
};

/** The keys that some fields bring with them. */
export function fieldsBeside(fields: GrammarFields): GrammarFields {
  return Object.assign({}, ...Object.values(fields).map(({ kind }) => besideFields[kind])) as GrammarFields;
}

export const rigFields = {
  nodes: place("list", "They run in order.", { item: place("node"), required: true }),
  description: note,
  tags: listOf(place("string"), "Its other names, for transitions and weight()."),
  enter: listOf(transition, "How this rig blends in."),
  exit: listOf(transition, "How this rig blends out."),
  duration: place("number", "How long it stays in a layer.", { min: 0, unit: "s", literal: true }),
};

export const layerRuleFields = { rig: place("rigNames", "", { required: true }), when };

const layerRule = place("either", "", { forms: [place("rigNames"), objectOf(layerRuleFields)] });

export const layerFields = {
  base: listOf(layerRule, "They run before the Main rigs."),
  global: listOf(layerRule, "They run after the Main rigs, for shakes."),
  visual: listOf(layerRule, "They run last, for looks."),
  muteGlobal: place("boolean", "Silences Global and impulses while this asset is on top.", { literal: true }),
};

export const zoneFields = {
  center: field.vector("The middle of the zone.", { required: true, literal: true, unit: "m" }),
  size: field.vector("Makes it a box of this size.", { min: 0, literal: true, unit: "m" }),
  yaw: field.number("Turns the box about the scene's Y axis.", { default: 0, literal: true, unit: "°" }),
  radius: field.number("Makes it a sphere.", { min: 0, literal: true, unit: "m" }),
};

export const assetFields = {
  $schema: place("string"),
  version: place("number", "The version of the format.", { min: 1, max: ASSET_VERSION, literal: true }),
  description: note,
  parameters: place("record", "Values that the game sets.", {
    item: place("either", "", { forms: [parameterValue, objectOf(parameterFields)] }),
  }),
  director: place("director", "Picks the Main rig."),
  rigs: place("record", "The rigs, by name.", { item: objectOf(rigFields), min: 1, required: true }),
  transitions: listOf(transition, "How one rig gives way to another."),
  enter: listOf(transition, "How this context blends in."),
  exit: listOf(transition, "How this context blends out."),
  layers: objectOf(layerFields, "Rigs that the asset turns on."),
  zones: place("record", "Boxes and spheres, for inside('name').", { item: objectOf(zoneFields) }),
};
