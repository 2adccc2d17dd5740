import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Field, Fields, RigPick } from "../contracts/field.js";
import { constantValue, type Expression, type Read } from "../expressions/expression.js";
import { JsonNode, readValue } from "../json/jsonNode.js";
import { clamp } from "../maths/scalars.js";
import type { Bind, BindScope } from "./definition.js";
import { fieldsBeside } from "./grammar.js";
import { ValueReader } from "./valueReader.js";

/** A value that is worked out each time it is read. */
class Live {
  constructor(readonly read: Read<unknown>) {}
}

const SOURCE = Symbol();
type Values = Record<string | number, unknown> & { [SOURCE]?: { scope: BindScope; reads: Read<unknown>[] } };

/** One getter for each position lets all nodes of a type share a shape, which JavaScript engines read fastest. */
const getters: ((this: Required<Values>) => unknown)[] = [];

function put(values: Values, key: string | number, value: unknown, scope?: BindScope): void {
  if (!(value instanceof Live) || !scope) {
    values[key] = value instanceof Live ? undefined : value;
    return;
  }
  const index = (values[SOURCE] ??= { scope, reads: [] }).reads.push(value.read) - 1;
  getters[index] ??= function () {
    const source = this[SOURCE];
    return source.reads[index](source.scope);
  };
  Object.defineProperty(values, key, { get: getters[index], enumerable: true });
}

function bindExpression(expression: Expression): Bind {
  const value = expression.uses ? new Live(expression.read) : constantValue(expression);
  return () => value;
}

/** Compiles JSON by the fields that are declared for it. */
export class FieldCompiler extends ValueReader {
  /** Reads the `rig` of a director, or the `director` that stands in its place. */
  pick?: (rig: JsonNode | undefined, director: JsonNode | undefined) => RigPick | undefined;
  /** Reads a rig that is used inside a node. */
  subRig?: (name: JsonNode, overrides: JsonNode | undefined) => Bind;

  /** `usesByKey` is told what each field depends on. */
  object<T>(node: JsonNode, fields: Fields, otherKeys: string[] = [], usesByKey?: Map<string, number>): Bind<T> {
    const keys = Object.keys(fields);
    this.members(node, [...keys, ...otherKeys, ...Object.keys(fieldsBeside(fields))]);
    const binds = keys.map((key) => {
      const usesBefore = this.uses;
      this.uses = 0;
      const bind = this.member(node, key, fields[key]);
      usesByKey?.set(key, this.uses);
      this.uses |= usesBefore;
      return bind;
    });
    return (scope) => {
      const values: Values = {};
      keys.forEach((key, index) => put(values, key, binds[index]?.(scope), scope));
      return values as T;
    };
  }

  private member(parent: JsonNode, key: string, field: Field): Bind | undefined {
    const director = field.kind === "pick" ? parent.get("director") : undefined;
    const node = field.required && !director ? this.required(parent, key) : parent.get(key);
    if (director) {
      if (node) this.faults.add(director, `Give "${key}" or "director", not both.`);
      const pick = this.pick?.(undefined, director);
      return () => pick;
    }
    if (node) return this.field(node, field);
    if (field.default === undefined) return undefined;
    return this.field(readValue(field.default, this.faults, new JsonNode(parent, key)), field);
  }

  field(node: JsonNode, field: Field): Bind {
    const fixed =
      (value: unknown): Bind =>
      (): unknown =>
        value;
    switch (field.kind) {
      case "number":
        return bindExpression(this.number(node, field));
      case "boolean":
        return bindExpression(this.condition(node, field));
      case "curve":
        return bindExpression(this.curve(node, field));
      case "string":
        return fixed(this.text(node));
      case "variable":
        this.variablesWritten.add(String(node.value));
        return fixed(this.text(node));
      case "rig":
        if (!this.subRig) this.faults.add(node, "Only a node can run a rig.");
        return this.subRig?.(node, node.parent?.get("parameters")) ?? fixed(undefined);
      case "choice":
        return fixed(this.word(node, typeof node.key === "string" ? node.key : "word", field.choices ?? []));
      case "pick":
        if (!this.pick) this.faults.add(node, "Only a director can pick a rig.");
        return fixed(this.pick?.(node, undefined));
      case "object":
        return this.object(node, field.fields ?? {});
      case "list":
      case "record":
        return this.collection(node, field);
      default:
        return this.vector(node, field);
    }
  }

  private collection(node: JsonNode, { kind, item, min = 0 }: Field): Bind {
    const faultsBefore = this.faults.count;
    const parts = kind === "list" ? this.items(node) : [...this.members(node).values()];
    if (parts.length < min && this.faults.count === faultsBefore) {
      this.faults.add(node, `Needs at least ${min} ${min === 1 ? "entry" : "entries"}, but has ${parts.length}.`);
    }
    // A Map cannot hold a value that is worked out on reading.
    const itemField = (kind === "list" ? item : { ...item, literal: true }) as Field;
    const binds = parts.map((part) => this.field(part, itemField));
    const keys = parts.map((part) => part.key);
    if (kind === "record") return (scope) => new Map(binds.map((bind, index) => [keys[index], bind(scope)]));
    return (scope) => {
      const values: unknown[] = [];
      binds.forEach((bind, index) => put(values as unknown as Values, index, bind(scope), scope));
      return values;
    };
  }

  private vector(node: JsonNode, field: Field): Bind {
    const parts = this.components(node, field);
    const [x, y, z] = parts.map((part) => part.read);
    const isLive = parts.some((part) => part.uses);
    return () => {
      const vector = parts.length === 3 ? new Vector3() : new Vector2();
      const read: Read<unknown> = (scope) => {
        vector.x = x(scope);
        vector.y = y === x ? vector.x : y(scope);
        if (vector instanceof Vector3) vector.z = z === x ? vector.x : z(scope);
        return vector;
      };
      return isLive ? new Live(read) : read(undefined as never);
    };
  }

  components(node: JsonNode, field: Field): Expression<number>[] {
    const { value } = node;
    const size = field.kind === "vector2" ? 2 : 3;
    if (Array.isArray(value) && value.length === size) return value.map((item) => this.number(item, field));
    const isName = typeof value === "string" && size === 3 && !field.literal;
    if (isName && (field.kind === "vector" || this.names.get(value.trim())?.type === "vector")) {
      const { min = -Infinity, max = Infinity } = field;
      const parameter = this.parameter<Vector3>(node, "vector");
      this.charge(node, parameter?.size ?? 0);
      if (parameter) {
        return (["x", "y", "z"] as const).map((axis) => ({
          type: "number",
          read: (scope) => clamp(parameter.read(scope)[axis], min, max),
          uses: parameter.uses,
          size: (parameter.size ?? 0) + 1,
        }));
      }
    } else if (field.kind === "perAxis" && !Array.isArray(value)) {
      return new Array<Expression<number>>(size).fill(this.number(node, field));
    } else {
      this.mismatch(node, `a list of ${size} numbers`);
    }
    return new Array<Expression<number>>(size).fill({ type: "number", read: () => NaN, uses: 0 });
  }
}
