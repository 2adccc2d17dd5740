import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CameraAssetError } from "../asset/issues.js";
import { Faults, JsonNode, readValue } from "../asset/json.js";
import { quote } from "../asset/names.js";
import { type Expression, Uses } from "../expressions/expression.js";
import { trail } from "../maths/dampers.js";
import { clamp } from "../maths/scalars.js";
import { Curve, type CurvePoints } from "./curve.js";
import { asNumber, ValueReader } from "./reader.js";

export const PARAMETER_TYPES = ["number", "boolean", "string", "vector", "curve", "trigger"] as const;

export type ParameterValue = number | boolean | string | readonly [number, number, number] | CurvePoints;

/** A parameter as its asset declares it. */
export interface ParameterInfo {
  readonly type: (typeof PARAMETER_TYPES)[number];
  readonly default: ParameterValue;
  readonly min?: number;
  readonly max?: number;
  /** Smooths changes. */
  readonly time?: number;
  readonly description?: string;
}

function inferType({ value }: JsonNode): ParameterInfo["type"] {
  if (Array.isArray(value)) return Array.isArray(value[0]?.value) ? "curve" : "vector";
  if (typeof value === "boolean") return "boolean";
  return typeof value === "string" && asNumber(value) === undefined ? "string" : "number";
}

function readLiteral(reader: ValueReader, node: JsonNode, type: ParameterInfo["type"]): ParameterValue {
  if (type === "number") return reader.literalNumber(node);
  if (type === "string") return reader.text(node) ?? "";
  if (type === "vector") return Object.freeze(reader.literalNumbers(node, 3) as [number, number, number]);
  if (type === "curve") return Object.freeze(reader.literalCurve(node).points.map((point) => Object.freeze(point)));
  reader.condition(node, { literal: true });
  return node.value === true;
}

/** Reads a declaration in its short or long form. */
export function readParameter(reader: ValueReader, node: JsonNode): ParameterInfo {
  const { faults } = reader;
  const isLong = node.value instanceof Map;
  if (isLong) reader.members(node, ["type", "default", "min", "max", "time", "description"]);
  const declared = reader.word(node.get("type"), "parameter type", PARAMETER_TYPES);
  const isTrigger = declared === "trigger" || (node.get("type") && !declared);
  const initial = !isLong ? node : isTrigger ? node.get("default") : reader.required(node, "default");
  const type = declared ?? (initial ? inferType(initial) : isTrigger ? "trigger" : "number");
  const value = initial ? readLiteral(reader, initial, type) : false;
  const info: { -readonly [Key in keyof ParameterInfo]: ParameterInfo[Key] } = { type, default: value };
  for (const key of ["min", "max", "time"] as const) {
    const option = node.get(key);
    if (!option) continue;
    if (type !== "number" && type !== "vector") faults.add(option, `A ${type} parameter takes no "${key}".`);
    info[key] = reader.literalNumber(option, { min: key === "time" ? 0 : key === "max" ? info.min : undefined });
  }
  if (initial && typeof value === "number" && !Number.isNaN(value)) reader.literalNumber(initial, info);
  if (initial && type === "trigger" && value) faults.add(initial, "A trigger starts as false.");
  const description = reader.text(node.get("description"));
  if (description !== undefined) info.description = description;
  return Object.freeze(info);
}

export function parameterExpression({ type }: ParameterInfo, index: number): Expression {
  return {
    type: type === "trigger" ? "boolean" : type,
    read: (frame) => frame.parameters[index].value,
    uses: type === "trigger" ? Uses.trigger : Uses.other,
  };
}

/** Checks a value that a program gives for a parameter, and copies it. */
export function checkParameter(name: string, info: ParameterInfo, given: unknown): ParameterValue {
  const { type } = info;
  if (type === "trigger") throw new TypeError(`Parameter ${quote(name)} is a trigger: use fire().`);
  // Games set these in every frame, so they take the short way.
  if (typeof given === type && (type !== "number" || Number.isFinite(given))) return given as ParameterValue;
  if (type === "vector" || type === "curve") {
    const reader = new ValueReader(new Faults());
    try {
      const node = readValue(given instanceof Vector3 ? given.asArray() : given, reader.faults);
      const value = readLiteral(reader, node, type);
      reader.faults.throwIfAny();
      return value;
    } catch (error) {
      const cause = error instanceof CameraAssetError ? error.issues[0].message : String(error);
      throw new TypeError(`Parameter ${quote(name)} takes a ${type}. ${cause}`, { cause: error });
    }
  }
  const found = typeof given === "string" ? quote(given) : String(given);
  throw new TypeError(`Parameter ${quote(name)} takes a ${type === "number" ? "finite " : ""}${type}, not ${found}.`);
}

/** One parameter's value in one context. */
export class ParameterSlot {
  /** What expressions read, after smoothing. */
  value: number | boolean | string | Vector3 | Curve = 0;
  /** What was last set. */
  goal: ParameterValue = 0;
  /** Whether a program has set it. If not, it follows the default through a reload. */
  isSet = false;
  lastGoal: ParameterValue = 0;
  wasMoving = false;

  constructor(public info: ParameterInfo) {
    this.aim(info.default);
    this.snap();
  }

  aim(goal: ParameterValue): void {
    const { type, time, min = -Infinity, max = Infinity } = this.info;
    if (type === "vector") this.goal = (goal as readonly number[]).map((part) => clamp(part, min, max)) as never;
    else this.goal = typeof goal === "number" ? clamp(goal, min, max) : goal;
    if (!time && type !== "trigger") this.snap();
  }

  snap(): void {
    const { goal } = this;
    this.lastGoal = goal;
    if (typeof goal !== "object") this.value = goal;
    else if (this.info.type === "curve") this.value = new Curve(goal as CurvePoints);
    else this.value = Vector3.FromArray(goal as readonly number[]);
  }

  /** For triggers and smoothed parameters, once a frame. */
  advance(dt: number): void {
    const { value, goal, lastGoal } = this;
    if (typeof goal === "boolean") {
      this.value = goal;
      this.goal = false;
    } else if (value instanceof Vector3) {
      const to = goal as readonly number[];
      const from = lastGoal as readonly number[];
      value.x = this.smooth(value.x, from[0], to[0], dt);
      value.y = this.smooth(value.y, from[1], to[1], dt);
      value.z = this.smooth(value.z, from[2], to[2], dt);
    } else if (value !== goal || goal !== lastGoal) {
      this.value = this.smooth(value as number, lastGoal as number, goal as number, dt);
    }
    if (dt > 0) this.wasMoving = goal !== lastGoal;
    this.lastGoal = goal;
  }

  /** A goal that changes in frame after frame is taken to glide; one lone change is a step at the frame's start. */
  private smooth(value: number, lastGoal: number, goal: number, dt: number): number {
    const start = this.wasMoving ? lastGoal : goal;
    return goal + trail(value - start, goal - start, dt, this.info.time ?? 0);
  }
}
