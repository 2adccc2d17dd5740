import { quote } from "../support/names.js";
import { MAX_BYTES, MAX_DEPTH } from "./issues.js";
import { type Faults, JsonNode, TOO_DEEP, TOO_LARGE } from "./jsonNode.js";

const BLANK = /\s+|\/\/[^\r\n]*|\/\*[^]*?\*\//y;
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w.])|(?:true|false|null)\b/y;
const WORD = /[\w.+-]+|[^]/uy;

function explain(found: string): string {
  if (found === "\0" || found === "\ufffd") return " The file may be saved as UTF-16: save it as UTF-8.";
  if (/['“”„‘’]/.test(found)) return " JSON takes straight double quotes.";
  return found === "/" ? " Is a comment left open?" : "";
}

/**
 * Reads JSON text that may have comments and trailing commas. It keeps one small object a value, where a full syntax
 * tree of the largest allowed asset would not fit in a small heap.
 */
export function readText(text: string, faults: Faults): JsonNode {
  const root = new JsonNode();
  let at = 0;

  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0];
    at += token?.length ?? 0;
    return token;
  };
  const peek = (): string | undefined => {
    while (take(BLANK));
    return text[at];
  };
  const fail = (node: JsonNode, expected: string): never => {
    const offset = at;
    const found = take(WORD);
    const instead = found === undefined ? "the text ends." : `found ${quote(found)}.${explain(found)}`;
    return faults.stop(node, `Invalid JSON: expected ${expected}, but ${instead}`, offset);
  };
  const readString = (node: JsonNode): string => {
    const start = at++;
    while (at < text.length && !'"\r\n'.includes(text[at])) at += text[at] === "\\" ? 2 : 1;
    if (text[at++] !== '"') faults.stop(node, "Invalid JSON: this text has no closing quote.", start);
    try {
      return JSON.parse(text.slice(start, at)) as string;
    } catch {
      return faults.stop(node, "Invalid JSON: this text has a bad \\ escape, or a raw control character.", start);
    }
  };
  const readMember = (node: JsonNode, members: Map<string, JsonNode>, depth: number): void => {
    if (text[at] !== '"') fail(node, "a key in double quotes");
    const keyOffset = at;
    const key = readString(node);
    const member = new JsonNode(node, key);
    member.keyOffset = keyOffset;
    if (members.has(key)) faults.add(member, `Duplicate key ${quote(key)}.`, keyOffset);
    else members.set(key, member);
    if (peek() !== ":") fail(member, '":"');
    at++;
    read(member, depth);
  };
  const read = (node: JsonNode, depth: number): JsonNode => {
    const first = peek();
    node.offset = at;
    if (first === "{" || first === "[") {
      if (depth > MAX_DEPTH) faults.stop(node, TOO_DEEP);
      if (first === "{") faults.countObject(node);
      const last = first === "{" ? "}" : "]";
      const parts: JsonNode[] | Map<string, JsonNode> = first === "{" ? new Map() : [];
      at++;
      while (peek() !== last) {
        if (parts instanceof Map) readMember(node, parts, depth + 1);
        else parts.push(read(new JsonNode(node, parts.length), depth + 1));
        if (peek() === ",") at++;
        else if (text[at] !== last) fail(node, `"," or "${last}"`);
      }
      at++;
      // A copy has no spare capacity.
      node.value = parts instanceof Map ? parts : parts.slice();
    } else {
      node.value = first === '"' ? readString(node) : (JSON.parse(take(LITERAL) ?? fail(node, "a value")) as number);
    }
    return node;
  };

  if (text.length > MAX_BYTES || (text.length * 3 > MAX_BYTES && new TextEncoder().encode(text).length > MAX_BYTES)) {
    faults.stop(root, TOO_LARGE);
  }
  read(root, 1);
  if (peek() !== undefined) fail(root, "nothing after the asset");
  return root;
}
