import { compact, findNode, type JsonPath, setSource, sourceOf } from "./jsonEdits.js";

const WIDTH = 80;

const holdsObjects = (value: unknown): boolean =>
  typeof value === "object" && value !== null && (!Array.isArray(value) || value.some(holdsObjects));

/** Lays JSON out as the presets are: an item of a list, such as a node, has one line if it fits. */
function layOut(value: unknown, indent: string, isItem: boolean): string {
  const line = compact(value);
  if (!holdsObjects(value)) return line;
  const members = Object.entries(value as object);
  const isFlat = isItem || !members.some(([, member]) => holdsObjects(member));
  if (indent && isFlat && indent.length + line.length <= WIDTH) return line;
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const lines = members.map(
    ([key, member]) => `${inner}${isList ? "" : `${JSON.stringify(key)}: `}${layOut(member, inner, isList)}`,
  );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

/** Lays one value out anew, unless it has comments. */
export function tidyValue(text: string, path: JsonPath): string {
  try {
    return setSource(text, path, layOut(JSON.parse(sourceOf(text, findNode(text, path)!)), "", false));
  } catch {
    return text;
  }
}

/** Lays out JSON that has no layout at all, as that of an asset that was an object. Any other text stays as it is. */
export function tidy(text: string): string {
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value) === text ? `${layOut(value, "", false)}\n` : text;
  } catch {
    // It has comments, so somebody wrote it.
    return text;
  }
}
