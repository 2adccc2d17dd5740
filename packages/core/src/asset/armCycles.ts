import { Uses } from "../expressions/expression.js";

const SHAPED_BY: readonly (readonly [number, readonly string[]])[] = [
  [Uses.armLength, ["length", "minLength", "maxLength"]],
  [Uses.armYaw, ["yaw", "minYaw", "maxYaw"]],
  [Uses.armPitch, ["pitch", "minPitch", "maxPitch"]],
];

/** The fields of an arm that depend on themselves, given what each one reads. */
export function findArmCycles(uses: ReadonlyMap<string, number>): string[] {
  const widen = (bits: number): number =>
    SHAPED_BY.flatMap(([bit, keys]) => (bits & bit ? keys : [])).reduce((all, key) => all | (uses.get(key) ?? 0), bits);
  return SHAPED_BY.flatMap(([bit, keys]) => keys.filter((key) => widen(widen(uses.get(key) ?? 0)) & bit));
}
