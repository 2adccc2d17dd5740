import { findNode, type JsonPath, removeValue, setValue } from "../jsonEdits.js";

/** The condition inside `false && (…)`, if that is the whole of `when`. */
function suspendedCondition(when: unknown): string | undefined {
  const inner = typeof when === "string" ? /^false && \((.*)\)$/s.exec(when)?.[1] : undefined;
  let depth = 0;
  for (const character of inner?.replace(/'[^']*'|"[^"]*"/g, "") ?? "") {
    depth += Number(character === "(") - Number(character === ")");
    if (depth < 0) return undefined;
  }
  return inner;
}

export const isDisabled = (when: unknown): boolean => when === false || suspendedCondition(when) !== undefined;

/** Disables or enables a node. Its own condition is kept in the text meanwhile. */
export function toggleNode(text: string, node: JsonPath): string {
  const path = [...node, "when"];
  const when: unknown = findNode(text, path)?.value;
  if (when === false) return removeValue(text, path);
  const condition = suspendedCondition(when);
  if (condition !== undefined) return setValue(text, path, condition === "true" || condition);
  return setValue(text, path, when === undefined ? false : `false && (${when})`);
}
