import { createScanner, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

// Each edit changes only the characters that it must, so that comments and layout survive.

export type JsonPath = readonly (string | number)[];
type Range = readonly [from: number, to: number];

export function findNode(text: string, path: JsonPath): Node | undefined {
  const root = parseTree(text, undefined, { allowTrailingComma: true });
  return root && findNodeAtLocation(root, [...path]);
}

/** JSON on one line, spaced as the presets are. */
export function compact(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(compact).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${compact(member)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/** Sets a value, and makes any objects on the way to it. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  const node = findNode(text, path);
  if (node?.type === "array" && Array.isArray(value) && node.children?.length === value.length) {
    // Item by item, as there may be comments between them.
    return value.reduce<string>((edited, item, index) => setValue(edited, [...path, index], item), text);
  }
  if (node) return splice(text, [node.offset, endOf(node)], compact(value));
  if (path.length === 0) return compact(value);
  const [parentPath, key] = [path.slice(0, -1), path[path.length - 1]];
  const parent = findNode(text, parentPath);
  if (typeof key === "number") return insertItem(text, parentPath, key, value);
  if (parent?.type !== "object") return setValue(text, parentPath, Object.fromEntries([[key, value]]));
  return append(text, parent, `${JSON.stringify(key)}: ${compact(value)}`);
}

export function insertItem(text: string, listPath: JsonPath, index: number, value: unknown): string {
  const list = findNode(text, listPath);
  if (list?.type !== "array") return setValue(text, listPath, [value]);
  const count = list.children?.length ?? 0;
  return moveItem(append(text, list, compact(value)), listPath, count, Math.min(index, count));
}

/** Moves an item of a list. The comments above it and beside it go along. */
export function moveItem(text: string, listPath: JsonPath, from: number, to: number): string {
  let edited = text;
  for (let at = from; at !== to; at += Math.sign(to - from)) {
    const first = to > from ? at : at - 1;
    const list = findNode(edited, listPath);
    if (!list?.children?.[first] || !list.children[first + 1]) break;
    const [a, b] = [first, first + 1].map((index) => partsOf(edited, list, index));
    const [bodyA, asideA, bodyB, asideB] = [a.body, a.aside, b.body, b.aside].map((range) => edited.slice(...range));
    // A line comment must end its line, or it would swallow what follows.
    const aside = (comment: string, place: Range): string =>
      comment.includes("//") && !/^[ \t]*[\r\n]/.test(edited.slice(place[1])) ? `${comment}\n` : comment;
    const edits: [Range, string][] = [
      [b.aside, aside(asideA, b.aside)],
      [b.body, bodyA],
      [a.aside, aside(asideB, a.aside)],
      [a.body, bodyB],
    ];
    edited = edits.reduce((result, [range, replacement]) => splice(result, range, replacement), edited);
  }
  return edited;
}

/** Removes an item or a key. Comments around it stay. */
export function removeValue(text: string, path: JsonPath): string {
  const value = findNode(text, path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  const siblings = node?.parent?.children;
  if (!node || !siblings) return text;
  const ownComma = commaAfter(text, node);
  const previous = siblings[siblings.indexOf(node) - 1];
  const comma = ownComma ?? (previous && commaAfter(text, previous));

  let edited = ownComma === undefined ? text : splice(text, [ownComma, ownComma + 1], "");
  const before = /(\r?\n)?[ \t]*$/.exec(edited.slice(0, node.offset))!;
  const after = /^[ \t]*/.exec(edited.slice(endOf(node)))![0].length;
  const isWholeLine = before[1] && /[\r\n]/.test(edited[endOf(node) + after] ?? "");
  if (isWholeLine || (!before[1] && ownComma === undefined)) edited = splice(edited, [before.index, endOf(node)], "");
  else edited = splice(edited, [node.offset, endOf(node) + after], "");
  return ownComma === undefined && comma !== undefined ? splice(edited, [comma, comma + 1], "") : edited;
}

const endOf = (node: Node): number => node.offset + node.length;

function splice(text: string, [from, to]: Range, replacement: string): string {
  return text.slice(0, from) + replacement + text.slice(to);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** The comments, if any, from a place to the end of its line. */
function asideFrom(text: string, from: number): Range {
  const comments = /^(?:[ \t]*\/\*(?:(?!\*\/).)*\*\/)*(?:[ \t]*\/\/.*)?(?=[ \t]*[\r\n])/.exec(text.slice(from));
  return [from, from + (comments?.[0].length ?? 0)];
}

/** An item with the comments above it, and the comment beside it. */
function partsOf(text: string, container: Node, index: number): { body: Range; aside: Range } {
  const children = container.children!;
  const afterItem = (node: Node): number => (commaAfter(text, node) ?? endOf(node) - 1) + 1;
  const [, gap] = asideFrom(text, index > 0 ? afterItem(children[index - 1]) : container.offset + 1);
  const start = gap + /^\s*/.exec(text.slice(gap))![0].length;
  return { body: [start, endOf(children[index])], aside: asideFrom(text, afterItem(children[index])) };
}

function append(text: string, container: Node, member: string): string {
  const last = container.children?.at(-1);
  if (!last) {
    const inside = container.type === "object" ? ` ${member} ` : member;
    return splice(text, [container.offset + 1, container.offset + 1], inside);
  }
  const hasTrailingComma = commaAfter(text, last) !== undefined;
  const [, end] = partsOf(text, container, container.children!.length - 1).aside;
  const ownLine = /\r?\n[ \t]*$/.exec(text.slice(0, last.offset))?.[0];
  const gap = ownLine ?? (text.slice(endOf(last), end).includes("//") ? "\n" : " ");
  const added = splice(text, [end, end], gap + member + (hasTrailingComma ? "," : ""));
  return hasTrailingComma ? added : splice(added, [endOf(last), endOf(last)], ",");
}
