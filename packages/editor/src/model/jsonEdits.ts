import { createScanner, findNodeAtLocation, getNodeValue, type Node, parseTree } from "jsonc-parser";

// Each edit changes only the characters that it must, so that comments and layout survive. An entry is an item of a
// list, or a key with its value. The comments right above an entry, and those beside it, are its own.

export type JsonPath = readonly (string | number)[];
type Range = readonly [from: number, to: number];

interface Entry {
  node: Node;
  /** The entry with the comments before it, and any between it and its comma. */
  body: Range;
  comma: number | undefined;
  /** The comments after its comma, to the end of the line. */
  aside: Range;
}

const COMMENT_OR_BLANK_LINE = /\/\/.*|\/\*[^]*?\*\/|(\n[ \t\r]*\n)/g;
const INLINE_COMMENTS = String.raw`(?:[ \t]*\/\*(?:(?!\*\/).)*\*\/)*`;
const BEFORE_COMMA = new RegExp(String.raw`^${INLINE_COMMENTS}(?=[ \t]*[,\]}])`);
const TO_LINE_END = new RegExp(String.raw`^${INLINE_COMMENTS}(?:[ \t]*\/\/.*)?(?=[ \t]*[\r\n])`);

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

/** A value as it is written, less the indent of its first line. */
export function sourceOf(text: string, node: Node): string {
  return text.slice(node.offset, endOf(node)).replaceAll(`\n${indentAt(text, node.offset)}`, "\n");
}

/** Sets a value, and makes any objects on the way to it. The items of a list that stay keep their comments. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  const node = findNode(text, path);
  if (node?.type !== "array" || !Array.isArray(value)) return setSource(text, path, compact(value));
  const [old, next] = [node.children!.map(getNodeValue), value].map((items) => items.map(compact));
  const shortest = Math.min(old.length, next.length);
  let tail = 0;
  while (tail < shortest && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  let edited = text;
  for (let index = 0; index < next.length - tail; index++) {
    if (index >= shortest - tail) edited = insertItem(edited, path, index, value[index]);
    else if (old[index] !== next[index]) edited = setValue(edited, [...path, index], value[index]);
  }
  for (let count = old.length; count > next.length; count--) edited = removeValue(edited, [...path, shortest - tail]);
  return edited;
}

/** Sets a value that is given as JSON. Its lines are indented to suit. */
export function setSource(text: string, path: JsonPath, source: string): string {
  const node = findNode(text, path);
  if (node) return splice(text, [node.offset, endOf(node)], indented(source, indentAt(text, node.offset)));
  if (path.length === 0) return source;
  const [parentPath, key] = [path.slice(0, -1), path[path.length - 1]];
  const parent = findNode(text, parentPath);
  const isItem = typeof key === "number";
  const entry = isItem ? source : `${JSON.stringify(key)}: ${source}`;
  if (parent?.type === (isItem ? "array" : "object")) return insertEntry(text, parent, Infinity, entry);
  return setSource(text, parentPath, isItem ? `[${entry}]` : `{ ${entry} }`);
}

export function insertItem(text: string, listPath: JsonPath, index: number, value: unknown): string {
  const list = findNode(text, listPath);
  return list?.type === "array" ? insertEntry(text, list, index, compact(value)) : setValue(text, listPath, [value]);
}

export function renameKey(text: string, path: JsonPath, key: string): string {
  const { offset, length } = findNode(text, path)!.parent!.children![0];
  return splice(text, [offset, offset + length], JSON.stringify(key));
}

/** Puts a copy of an entry and its comments after it. In an object, the copy has the given key. */
export function copyEntry(text: string, path: JsonPath, key: string | number): string {
  const [container, index] = locate(text, path)!;
  const { node, body, aside } = entryOf(text, container, index);
  const name = node.type === "property" ? node.children![0] : undefined;
  const copy = name
    ? text.slice(body[0], name.offset) + JSON.stringify(key) + text.slice(endOf(name), body[1])
    : text.slice(...body);
  const source = copy.replaceAll(`\n${indentAt(text, body[0])}`, "\n");
  return insertEntry(text, container, index + 1, source, text.slice(...aside));
}

/** Turns a list into an object with the given keys or, with none, an object into a list. */
export function reshape(text: string, path: JsonPath, keys?: readonly string[]): string {
  const container = findNode(text, path)!;
  if ((container.type === "object") === !!keys) return text;
  const entries = container.children!.map((node, index): [Range, string] => {
    if (keys) return [[node.offset, node.offset], `${JSON.stringify(keys[index])}: `];
    const [name, value] = node.children!;
    const between = text.slice(endOf(name), node.colonOffset) + text.slice(node.colonOffset! + 1, value.offset);
    return [[node.offset, value.offset], between.trimStart()];
  });
  const [start, end] = [container.offset, endOf(container)];
  // On a line, braces have a space inside them.
  const pad = (inner: string): string => (/\s/.test(inner) ? "" : " ");
  const [open, close] = keys ? [`{${pad(text[start + 1])}`, `${pad(text[end - 2])}}`] : "[]";
  return spliceAll(text, [[[start, start + 1], open], ...entries, [[end - 1, end], close]]);
}

/** Moves an item of a list, with its comments. */
export function moveItem(text: string, listPath: JsonPath, from: number, to: number): string {
  let edited = text;
  for (let at = from; at !== to; at += Math.sign(to - from)) {
    const first = to > from ? at : at - 1;
    const list = findNode(edited, listPath);
    if (!list?.children?.[first] || !list.children[first + 1]) break;
    const [a, b] = [first, first + 1].map((index) => entryOf(edited, list, index));
    const [bodyA, asideA, bodyB, asideB] = [a.body, a.aside, b.body, b.aside].map((range) => edited.slice(...range));
    edited = spliceAll(edited, [
      [a.body, bodyB],
      [a.aside, endingLine(asideB, edited, a.aside[1])],
      [b.body, bodyA],
      [b.aside, endingLine(asideA, edited, b.aside[1])],
    ]);
  }
  return edited;
}

/** Removes an entry with its comments. One that is above or beside a line of several entries is about them all, and stays. */
export function removeValue(text: string, path: JsonPath): string {
  const [container, index] = locate(text, path) ?? [];
  if (!container || index === undefined) return text;
  const { node, body, comma, aside } = entryOf(text, container, index);
  const [previous, next] = [index - 1, index + 1].map((at) => container.children![at] as Node | undefined);
  const sharesLine = (a?: Node, b?: Node): boolean => !!a && !!b && !text.slice(endOf(a), b.offset).includes("\n");
  const isUnderComment = text.slice(body[0], node.offset).includes("\n");
  const start = isUnderComment && sharesLine(node, next) ? node.offset : body[0];
  const cuts: [Range, string][] = comma === undefined ? [] : [[[comma, comma + 1], ""]];
  if (!sharesLine(previous, node)) cuts.push([aside, ""]);
  let edited = spliceAll(text, cuts);

  const before = /(\r?\n)?[ \t]*$/.exec(edited.slice(0, start))!;
  const after = /^[ \t]*/.exec(edited.slice(body[1]))![0].length;
  const endsLine = /[\r\n]/.test(edited[body[1] + after] ?? "");
  const takesGapBefore = before[1] ? endsLine : comma === undefined || endsLine;
  edited = splice(edited, takesGapBefore ? [before.index, body[1]] : [start, body[1] + after], "");
  const lastComma = comma === undefined && previous ? commaAfter(text, previous) : undefined;
  return lastComma === undefined ? edited : splice(edited, [lastComma, lastComma + 1], "");
}

const endOf = (node: Node): number => node.offset + node.length;
const indented = (source: string, indent: string): string => source.replaceAll("\n", `\n${indent}`);

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.slice(0, offset).lastIndexOf("\n") + 1))![0];
}

function splice(text: string, [from, to]: Range, replacement: string): string {
  return text.slice(0, from) + replacement + text.slice(to);
}

/** The edits are in the order of the text. */
function spliceAll(text: string, edits: [Range, string][]): string {
  return edits.reduceRight((edited, [range, replacement]) => splice(edited, range, replacement), text);
}

/** A line comment must end its line, or it would swallow what follows. */
function endingLine(comment: string, text: string, at: number): string {
  return comment.includes("//") && !/^[ \t]*[\r\n]/.test(text.slice(at)) ? `${comment}\n` : comment;
}

function locate(text: string, path: JsonPath): [container: Node, index: number] | undefined {
  const value = findNode(text, path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  return node?.parent && [node.parent, node.parent.children!.indexOf(node)];
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

const matchFrom = (pattern: RegExp, text: string, from: number): Range => [
  from,
  from + (pattern.exec(text.slice(from))?.[0].length ?? 0),
];

function entryOf(text: string, container: Node, index: number): Entry {
  const [previous, node] = [index - 1, index].map((at) => container.children![at]);
  const bodyEnd = (each: Node): number => matchFrom(BEFORE_COMMA, text, endOf(each))[1];
  const asideOf = (each: Node): Range =>
    matchFrom(TO_LINE_END, text, (commaAfter(text, each) ?? bodyEnd(each) - 1) + 1);
  const [, gap] = previous ? asideOf(previous) : matchFrom(TO_LINE_END, text, container.offset + 1);
  // A comment that a blank line sets apart is a heading, and no entry's own.
  const blank = [...text.slice(gap, node.offset).matchAll(COMMENT_OR_BLANK_LINE)].filter((match) => match[1]).at(-1);
  const [, start] = matchFrom(/^\s*/, text, gap + (blank?.index ?? 0));
  return { node, body: [start, bodyEnd(node)], comma: commaAfter(text, node), aside: asideOf(node) };
}

/** Adds an entry, on a line of its own if its neighbour has one. */
function insertEntry(text: string, container: Node, index: number, source: string, aside = ""): string {
  const count = container.children!.length;
  if (count === 0) {
    const [start, end] = matchFrom(TO_LINE_END, text, container.offset + 1);
    const indent = indentAt(text, start);
    const isOpen = end > start || /^[ \t]*[\r\n]/.test(text.slice(start));
    const inline = container.type === "object" ? ` ${source}${text[start] === " " ? "" : " "}` : source;
    return splice(text, [end, end], isOpen ? indented(`\n${source}`, `${indent}  `) : indented(inline, indent));
  }
  const neighbour = entryOf(text, container, Math.max(Math.min(index, count) - 1, 0));
  const [start, end] = neighbour.body;
  const entry = indented(source, indentAt(text, start));
  const ownLine = /\r?\n[ \t]*$/.exec(text.slice(0, start))?.[0];
  if (index <= 0) return splice(text, [start, start], `${entry},${ownLine ?? " "}`);

  const at = neighbour.aside[1];
  const hasComma = neighbour.comma !== undefined;
  const gap = ownLine ?? (at > neighbour.aside[0] ? `\n${indentAt(text, start)}  ` : " ");
  return spliceAll(text, [
    [[end, end], hasComma ? "" : ","],
    [[at, at], gap + entry + (hasComma ? "," : "") + endingLine(aside, text, at)],
  ]);
}
