import { type Node, parseTree } from "jsonc-parser";
import type { JsonPath } from "../../model/jsonEdits.js";

/** The tree of as much of a text as can be read. */
export function treeOf(text: string): Node | undefined {
  try {
    return parseTree(text, undefined, { allowTrailingComma: true });
  } catch (error) {
    // Nesting so deep that it overflows the stack. The document reports that as a fault.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

export function childOf(node: Node | undefined, key: string | number): Node | undefined {
  if (node?.type === "array") return typeof key === "number" ? node.children?.[key] : undefined;
  return node?.children?.find(({ children }) => children?.[0].value === key)?.children?.[1];
}

export function nodeAt(root: Node | undefined, path: JsonPath): Node | undefined {
  return path.reduce(childOf, root);
}

export function keysOf(node: Node | undefined): string[] {
  return node?.type === "object" ? (node.children ?? []).map(({ children }) => String(children?.[0].value)) : [];
}
