import { describeUnknown } from "../support/names.js";
import { CameraAssetError, type CameraAssetIssue, MAX_BYTES, MAX_DEPTH, MAX_OBJECTS } from "./issues.js";

const MAX_ISSUES = 1000;

/** Searching a large asset's names for each of a flood of faults would take too long. */
const MAX_SUGGESTIONS = 100;
const MANY_NAMES = 100;

export const TOO_LARGE = "The asset is larger than the limit of 5 MB.";
export const TOO_DEEP = `The asset is nested deeper than the limit of ${MAX_DEPTH} levels.`;

export type JsonValue = null | boolean | number | string | JsonNode[] | Map<string, JsonNode>;

/** A JSON value that knows where it stands. Objects are maps, so that any name is a safe key. */
export class JsonNode {
  value: JsonValue = null;
  /** Where the value, and the key before it, start in the text. */
  offset = -1;
  keyOffset = -1;

  constructor(
    readonly parent?: JsonNode,
    readonly key: string | number = "",
  ) {}

  get path(): string {
    const before = this.parent?.path ?? "";
    return typeof this.key === "number" ? `${before}[${this.key}]` : before ? `${before}.${this.key}` : this.key;
  }

  get(key: string): JsonNode | undefined {
    return this.value instanceof Map ? this.value.get(key) : undefined;
  }

  toJSON(): unknown {
    return this.value instanceof Map ? Object.fromEntries(this.value) : this.value;
  }
}

/** Collects the faults of one document. */
export class Faults {
  private readonly issues = new Map<string, CameraAssetIssue>();
  private objectCount = 0;
  private lineStarts?: number[];
  /** How many were reported, counting repeats. */
  count = 0;

  constructor(private readonly text = "") {}

  add(node: JsonNode, message: string, offset = node.offset): void {
    const issue = this.locate(node, message, offset);
    this.count++;
    // A rig that is used inside others is read more than once.
    this.issues.set(`${issue.path} ${offset} ${message}`, issue);
    if (this.count === MAX_ISSUES) this.stop(node, `Reading stopped here, after ${MAX_ISSUES} faults.`);
  }

  addUnknown(node: JsonNode, kind: string, name: string, known: Iterable<string>, offset?: number): void {
    const names = [...known];
    const searched = this.count < MAX_SUGGESTIONS ? names : names.slice(0, MANY_NAMES);
    this.add(node, describeUnknown(kind, name, searched), offset);
  }

  /** A fault after which reading cannot go on. */
  stop(node: JsonNode, message: string, offset = node.offset): never {
    throw new CameraAssetError([...this.issues.values(), this.locate(node, message, offset)]);
  }

  countObject(node: JsonNode): void {
    if (++this.objectCount > MAX_OBJECTS) this.stop(node, "The asset has more than the limit of 250,000 objects.");
  }

  throwIfAny(): void {
    if (this.count === 0) return;
    const inOrder = (a: CameraAssetIssue, b: CameraAssetIssue): number =>
      (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
    throw new CameraAssetError([...this.issues.values()].sort(inOrder));
  }

  locate(node: JsonNode, message: string, offset = node.offset): CameraAssetIssue {
    if (offset < 0) return { path: node.path, message };
    if (!this.lineStarts) {
      this.lineStarts = [0];
      for (const end of this.text.matchAll(/\r\n?|\n/g)) this.lineStarts.push(end.index + end[0].length);
    }
    let line = 0;
    for (let stride = 1 << 23; stride > 0; stride >>= 1) {
      if (this.lineStarts[line + stride] <= offset) line += stride;
    }
    return { path: node.path, message, line: line + 1, column: offset - this.lineStarts[line] + 1 };
  }
}

/** Reads a value that a program made. A key whose value is `undefined` counts as left out. */
export function readValue(value: unknown, faults: Faults, root = new JsonNode()): JsonNode {
  let size = 0;
  const fill = (node: JsonNode, source: unknown, depth: number): JsonNode => {
    size += 2 + (typeof source === "string" ? source.length : 0) + (typeof node.key === "string" ? node.key.length : 0);
    if (size > MAX_BYTES) faults.stop(root, TOO_LARGE);
    if (typeof source === "object" && source !== null) {
      if (depth > MAX_DEPTH) faults.stop(node, `${TOO_DEEP} Does it contain itself?`);
      const child = (key: string | number, item: unknown): JsonNode => fill(new JsonNode(node, key), item, depth + 1);
      if (Array.isArray(source)) {
        if (source.length * 2 > MAX_BYTES) faults.stop(root, TOO_LARGE);
        node.value = Array.from(source, (item, index) => child(index, item));
      } else if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer || source instanceof Promise) {
        faults.stop(node, `Expected JSON text or a plain object, not a ${source.constructor.name}.`);
      } else {
        faults.countObject(node);
        const entries = Object.entries(source).filter(([, item]) => item !== undefined);
        node.value = new Map(entries.map(([key, item]) => [key, child(key, item)]));
      }
    } else if (typeof source === "string" || typeof source === "number" || typeof source === "boolean") {
      node.value = source;
    } else if (source !== null) {
      faults.stop(node, `Expected a JSON value, not ${source === undefined ? "undefined" : `a ${typeof source}`}.`);
    }
    return node;
  };
  return fill(root, value, 1);
}
