import type { GrammarField } from "../grammar.js";
import { fieldIn } from "../places.js";
import { namesState } from "../references.js";

const POINT_SPACING = 4;

/** The names that a new value may use. */
export interface Names {
  readonly rig?: string;
  readonly state?: string;
  readonly variable?: string;
}

/** The least that can be written for a field. `index` is its place in a list, which keeps points apart. */
export function startingValue(field: GrammarField, names: Names, index = 0): unknown {
  const { kind, min = -Infinity, max = Infinity, item, fields = {}, choices, forms } = field;
  const within = (value: number): number => Math.min(Math.max(value, min), max);
  const count = Math.max(min, 1);
  if (field.default !== undefined && !item && index === 0) return field.default;
  switch (kind) {
    case "number":
    case "perAxis":
    case "value":
      return within(0);
    case "vector":
      return [0, 0, index * POINT_SPACING].map(within);
    case "vector2":
      // On a parabola, so that any number of them make an outline.
      return [index * POINT_SPACING, index * (index - 1) * (POINT_SPACING / 2)].map(within);
    case "curve":
      return [0, 1].map((at) => [at, at]);
    case "boolean":
      return true;
    case "choice":
      return choices?.[0];
    case "rig":
    case "pick":
    case "rigNames":
      return names.rig;
    case "variable":
      return names.variable ?? "value";
    case "either":
      return startingValue(forms!.find((form) => form.kind === "object") ?? forms![0], names);
    case "node":
      return { type: "Lens" };
    case "director":
      return { type: "Single", rig: names.rig };
    case "overrides":
      return {};
    case "list":
      return Array.from({ length: count }, (_, at) => startingValue(item!, names, at));
    case "record":
      return Object.fromEntries(
        Array.from({ length: count }, (_, at) => [`item${at + 1}`, startingValue(item!, names, at)]),
      );
    case "object": {
      const required = Object.entries(fields).filter(([, member]) => member.required);
      const members = required.map(([key, member]): [string, unknown] => [
        key,
        (namesState(key, member) ? names.state : undefined) ?? startingValue(member, names, member.item ? 0 : index),
      ]);
      // A move that always held would be made at once, so a new one waits for its condition.
      const isMove = required.some(([key, member]) => namesState(key, member)) && fieldIn(fields, "when");
      return Object.fromEntries(isMove ? [...members, ["when", false]] : members);
    }
    default:
      return "target";
  }
}
