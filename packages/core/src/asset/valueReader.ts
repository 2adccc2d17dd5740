import type { FieldOptions } from "../contracts/field.js";
import { compileExpression } from "../expressions/compile.js";
import { constant, constantValue, type Expression, type Names, type Read, Uses } from "../expressions/expression.js";
import { MAX_BYTES } from "../json/issues.js";
import { type Faults, JsonNode, TOO_LARGE } from "../json/jsonNode.js";
import { Curve } from "../maths/curve.js";
import { clamp } from "../maths/scalars.js";
import { normalizeWord, quote } from "../support/names.js";
import { curveValueFields, type GrammarField } from "./grammar.js";

const QUOTED_NUMBER = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

export function asNumber(value: unknown): number | undefined {
  if (typeof value === "number") return value;
  return typeof value === "string" && QUOTED_NUMBER.test(value) ? Number(value) : undefined;
}

/** Reads single values. After a fault it gives a stand-in, so that reading goes on and finds the other faults. */
export class ValueReader {
  /** What the expressions that were read so far depend on. */
  uses = 0;
  /** The variables that are written, and where each is first read. */
  readonly variablesWritten: Set<string> = new Set();
  readonly variablesRead: Map<string, JsonNode> = new Map();
  private work = 0;

  constructor(
    readonly faults: Faults,
    public names: Names = new Map(),
  ) {}

  mismatch(node: JsonNode, wanted: string): void {
    const { value } = node;
    const shape = value instanceof Map ? "an object" : Array.isArray(value) ? `a list of ${value.length}` : undefined;
    this.faults.add(node, `Expected ${wanted}, not ${shape ?? (typeof value === "string" ? quote(value) : value)}.`);
  }

  /** The members of an object, which may have only the `known` keys if those are given. */
  members(node: JsonNode | undefined, known?: readonly string[]): ReadonlyMap<string, JsonNode> {
    if (!(node?.value instanceof Map)) {
      if (node) this.mismatch(node, "an object");
      return new Map();
    }
    for (const [key, member] of node.value) {
      if (known && !known.includes(key)) this.faults.addUnknown(member, "key", key, known, member.keyOffset);
    }
    return node.value;
  }

  /** Checks an object's keys against the grammar. Its members are then fetched by key, which reports a missing one. */
  open<TKey extends string>(
    node: JsonNode | undefined,
    fields: Readonly<Record<TKey, GrammarField>>,
  ): (key: TKey) => JsonNode | undefined {
    this.members(node, Object.keys(fields));
    return (key) => (node && fields[key].required ? this.required(node, key) : node?.get(key));
  }

  required(node: JsonNode, key: string): JsonNode | undefined {
    const member = node.get(key);
    if (!member && node.value instanceof Map)
      this.faults.add(new JsonNode(node, key), `"${key}" is required.`, node.offset);
    return member;
  }

  items(node: JsonNode | undefined): readonly JsonNode[] {
    if (Array.isArray(node?.value)) return node.value;
    if (node) this.mismatch(node, "a list");
    return [];
  }

  text(node: JsonNode | undefined): string | undefined {
    if (typeof node?.value === "string") return node.value;
    if (node) this.mismatch(node, "text");
    return undefined;
  }

  word<TWord extends string>(node: JsonNode | undefined, kind: string, words: readonly TWord[]): TWord | undefined {
    const text = this.text(node);
    if (!node || text === undefined) return undefined;
    const wanted = normalizeWord(text);
    const word = words.find((candidate) => normalizeWord(candidate) === wanted);
    if (word === undefined) this.faults.addUnknown(node, kind, text, words);
    return word;
  }

  literalNumber(node: JsonNode, options: FieldOptions = {}, value = asNumber(node.value)): number {
    const { min = -Infinity, max = Infinity } = options;
    this.charge(node, 2);
    if (value === undefined) this.mismatch(node, "a number");
    else if (!Number.isFinite(value)) this.faults.add(node, `Expected a finite number, not ${value}.`);
    else if (value < min) this.faults.add(node, `Must be at least ${min}, not ${value}.`);
    else if (value > max) this.faults.add(node, `Must be at most ${max}, not ${value}.`);
    else return value;
    return NaN;
  }

  literalNumbers(node: JsonNode, count: number): number[] {
    if (Array.isArray(node.value) && node.value.length === count) {
      return node.value.map((item) => this.literalNumber(item));
    }
    this.mismatch(node, `a list of ${count} numbers`);
    return new Array<number>(count).fill(NaN);
  }

  literalCurve(node: JsonNode): Curve {
    const items = Array.isArray(node.value) ? node.value : [];
    if (items.length === 0) this.mismatch(node, "a list of [x, y] points");
    const points = items.map((item) => this.literalNumbers(item, 2) as [number, number]);
    points.forEach(([x], index) => {
      if (index > 0 && x <= points[index - 1][0]) this.faults.add(items[index], "A curve's x values must increase.");
    });
    return new Curve(points.length > 0 ? points : [[0, 0]]);
  }

  /** A vector or curve parameter, named by the node's text. */
  parameter<T>(node: JsonNode, type: "vector" | "curve"): Expression<T> | undefined {
    const name = String(node.value).trim();
    const parameter = this.names.get(name);
    if (parameter?.type === type) {
      this.uses |= parameter.uses;
      return parameter as Expression<T>;
    }
    if (parameter) this.faults.add(node, `Expected a ${type}, but ${quote(name)} is a ${parameter.type}.`);
    else this.faults.addUnknown(node, `${type} parameter`, name, this.names.keys());
    return undefined;
  }

  curve(node: JsonNode, options: FieldOptions = {}): Expression<Curve> {
    if (typeof node.value !== "string" || options.literal) return constant("curve", this.literalCurve(node));
    return this.parameter<Curve>(node, "curve") ?? constant("curve", new Curve([[0, 0]]));
  }

  condition(node: JsonNode | undefined, options: FieldOptions = {}): Expression<boolean> {
    if (!node || typeof node.value === "boolean") return constant("boolean", node?.value !== false);
    const isExpression = typeof node.value === "string" && !options.literal;
    if (!isExpression) this.mismatch(node, options.literal ? "true or false" : "true, false or an expression");
    return (isExpression ? this.expression<boolean>(node, "boolean") : undefined) ?? constant("boolean", true);
  }

  number(node: JsonNode, options: FieldOptions = {}): Expression<number> {
    const isComputed =
      node.value instanceof Map || (typeof node.value === "string" && asNumber(node.value) === undefined);
    if (!isComputed || options.literal) return constant("number", this.literalNumber(node, options));
    const computed = node.value instanceof Map ? this.curveValue(node) : this.expression<number>(node, "number");
    if (!computed) return constant("number", NaN);
    if (!computed.uses) return constant("number", this.literalNumber(node, options, constantValue(computed)));
    return { ...computed, read: checked(computed.read, node.path, options) };
  }

  /** A rig that is used inside others is read again for each use, and counts toward the size each time. */
  protected charge(node: JsonNode, bytes: number): void {
    this.work += bytes;
    if (this.work > MAX_BYTES) this.faults.stop(node, TOO_LARGE);
  }

  private curveValue(node: JsonNode): Expression<number> | undefined {
    const member = this.open(node, curveValueFields);
    const [of, points] = [member("of"), member("curve")];
    const input = of && this.number(of);
    const curve = points && this.curve(points);
    if (!input || !curve) return undefined;
    const [readInput, readCurve] = [input.read, curve.read];
    this.uses |= Uses.other;
    const uses = input.uses | curve.uses | Uses.other;
    return {
      type: "number",
      read: (scope) => readCurve(scope).at(readInput(scope)),
      uses,
      size: (input.size ?? 0) + 1,
    };
  }

  private expression<T>(node: JsonNode, type: "number" | "boolean"): Expression<T> | undefined {
    const { faults } = this;
    this.charge(node, String(node.value).length);
    const expression = compileExpression(String(node.value), this.names, {
      add: (message) => faults.add(node, message),
      addUnknown: (kind, name, known) => faults.addUnknown(node, kind, name, known),
      noteVariable: (name) => this.variablesRead.has(name) || this.variablesRead.set(name, node),
    });
    if (expression?.type === type) {
      this.uses |= expression.uses;
      return expression as Expression<T>;
    }
    if (expression) faults.add(node, `Expected a ${type}, but ${quote(node.value)} is a ${expression.type}.`);
    return undefined;
  }
}

function checked(read: Read<number>, path: string, { min = -Infinity, max = Infinity }: FieldOptions): Read<number> {
  return (scope) => {
    const value = read(scope);
    if (!Number.isFinite(value)) throw new RangeError(`${path} came to ${value}.`);
    return clamp(value, min, max);
  };
}
