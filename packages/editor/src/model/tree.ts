import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { isSameWord } from "./grammar.js";
import type { JsonPath } from "./jsonEdits.js";

// The syntax tree is read rather than data: it keeps the keys' order, and takes any key, even `__proto__`.

export type Json = Node | undefined;

/** Undefined unless the text is a well-formed JSON object. */
export function readTree(text: string): Json {
  const errors: ParseError[] = [];
  try {
    const root = parseTree(text, errors, { allowTrailingComma: true });
    return errors.length === 0 && root?.type === "object" ? root : undefined;
  } catch {
    return undefined; // Nested too deeply for the stack.
  }
}

/** An object's members or a list's items, with their keys. */
export function childrenOf(node: Json): [string | number, Node][] {
  return (node?.children ?? []).map((child, index) =>
    child.type === "property" ? [child.children![0].value, child.children![1]] : [index, child],
  );
}

export const get = (node: Json, key: string): Json => childrenOf(node).find(([name]) => name === key)?.[1];

export const itemsOf = (node: Json): Node[] => (node?.type === "array" ? node.children! : []);

export const textOf = (node: Json): string => String(node?.value ?? "");

/** The declaration that a node's or director's `type` names, however it is spelt. */
export function declarationOf<T extends { type: string }>(node: Json, declarations: readonly T[]): T | undefined {
  const written = textOf(get(node, "type"));
  return declarations.find(({ type }) => isSameWord(type, written));
}

/** A path as the library writes it in issues and snapshots. */
export function pathText(path: JsonPath): string {
  return path.map((key, index) => (typeof key === "number" ? `[${key}]` : index > 0 ? `.${key}` : key)).join("");
}

export const startsWith = (path: JsonPath, start: JsonPath): boolean => start.every((key, at) => path[at] === key);
