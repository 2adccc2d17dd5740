import { brief } from "../../ui/widgets/inputs.js";
import { memberOf } from "./declarations.js";
import { type Place, startOf, valueOf } from "./place.js";
import { valueInTrial } from "./trial.js";

// What a field comes to now, which it keeps when it is written in another way.

/** A number, or a text that spells one. */
export function plainNumber(value: unknown): number | undefined {
  const number = typeof value === "string" ? Number(value.trim() || NaN) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

const firstOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);

export function numberNow(place: Place): number {
  const { source, path, field } = place;
  const value = valueOf(place);
  const written = plainNumber(firstOf(value));
  if (written !== undefined) return written;
  const computed =
    plainNumber(firstOf(source.live(path))) ??
    plainNumber(value === undefined ? undefined : valueInTrial(place, "number")) ??
    plainNumber(firstOf(parameterNamedIn(place))) ??
    plainNumber(["curve", 0, 1].reduce<unknown>(memberOf, value)) ??
    plainNumber(firstOf(startOf(place)));
  return Math.min(Math.max(Number(brief(computed ?? 0)), field.min ?? -Infinity), field.max ?? Infinity);
}

export function booleanNow(place: Place): boolean {
  const value = valueOf(place);
  if (typeof value !== "string") return value === true;
  return (place.source.live(place.path) ?? valueInTrial(place, "boolean")) !== false;
}

/** The default of the parameter whose name is all that a place holds. */
export function parameterNamedIn(place: Place): unknown {
  const name = valueOf(place);
  const { asset } = place.source.workspace.document;
  return typeof name === "string" ? memberOf(memberOf(asset?.parameters, name.trim()), "default") : undefined;
}
