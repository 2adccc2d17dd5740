import type { FieldValues } from "../contracts/field.js";
import { blendFields } from "./grammar.js";

export type Blend = FieldValues<typeof blendFields>;

export const DEFAULT_BLEND = Object.freeze(
  Object.fromEntries(Object.entries(blendFields).map(([key, field]) => [key, field.default])),
) as Blend;

export const CUT: Blend = Object.freeze({ ...DEFAULT_BLEND, type: "Cut", duration: 0 });
