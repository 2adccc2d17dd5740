import { field, type FieldValues } from "../contracts/field.js";
import { BLEND_TYPES } from "../contracts/transitions.js";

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

export type Blend = FieldValues<typeof blendFields>;

export const DEFAULT_BLEND: Blend = Object.freeze({
  type: "EaseInOut",
  duration: 0.5,
  exponent: 2,
  curve: undefined,
  path: "orbit",
  freeze: false,
});

export const CUT: Blend = Object.freeze({
  type: "Cut",
  duration: 0,
  exponent: 2,
  curve: undefined,
  path: "orbit",
  freeze: false,
});
