import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { clamp, lerp } from "../maths/scalars.js";
import { type Expression, type Read, Uses, type ValueType } from "./expression.js";

type Numeric = Read<number>;

const quantity = (read: Numeric, uses: number = Uses.other): Expression => ({ type: "number", read, uses });

export const quantities: ReadonlyMap<string, Expression> = new Map([
  ["target.speed", quantity((frame) => frame.target.speed)],
  ["target.forwardSpeed", quantity((frame) => frame.target.forwardSpeed)],
  ["target.verticalSpeed", quantity((frame) => frame.target.velocity.y)],
  ["target.yawRate", quantity((frame) => frame.target.yawRate)],
  ["arm.length", quantity((frame) => frame.armValues.length, Uses.armLength)],
  ["arm.yaw", quantity((frame) => frame.armValues.yaw, Uses.armYaw)],
  ["arm.pitch", quantity((frame) => frame.armValues.pitch, Uses.armPitch)],
  ["arm.actualLength", quantity((frame) => frame.armValues.actualLength)],
  ["rig.time", quantity((frame) => frame.time)],
  ["input.idleTime", quantity((frame) => frame.idleTime)],
  ["system.motionScale", quantity((frame) => frame.motionScale)],
]);

export interface LibraryFunction {
  readonly takes: ValueType;
  /** How many arguments, or "many" for two or more. */
  readonly count: number | "many";
  readonly gives: ValueType;
  /** Whether the answer can change while the arguments stay the same. */
  readonly isLive?: boolean;
  readonly build: (...args: Read<never>[]) => Read<unknown>;
}

const maths = (count: number | "many", build: (...args: Numeric[]) => Numeric): LibraryFunction => ({
  takes: "number",
  count,
  gives: "number",
  build,
});

const query = (gives: ValueType, build: (name: Read<string>) => Read<unknown>): LibraryFunction => ({
  takes: "string",
  count: 1,
  gives,
  isLive: true,
  build,
});

export const functions: ReadonlyMap<string, LibraryFunction> = new Map([
  ["min", maths("many", (...args) => args.reduce((a, b) => (frame) => Math.min(a(frame), b(frame))))],
  ["max", maths("many", (...args) => args.reduce((a, b) => (frame) => Math.max(a(frame), b(frame))))],
  ["abs", maths(1, (x) => (frame) => Math.abs(x(frame)))],
  ["clamp", maths(3, (x, min, max) => (frame) => clamp(x(frame), min(frame), max(frame)))],
  ["lerp", maths(3, (from, to, amount) => (frame) => lerp(from(frame), to(frame), amount(frame)))],
  ["has", query("boolean", (name) => (frame) => frame.findTarget(name(frame))?.isAlive === true)],
  ["inside", query("boolean", (name) => (frame) => frame.isInside(name(frame)))],
  [
    "distance",
    query("number", (name) => (frame) => {
      const other = frame.findTarget(name(frame));
      return other ? Vector3.Distance(other.position, frame.target.position) : 0;
    }),
  ],
]);

export interface Operator {
  readonly precedence: number;
  /** Without it, the two sides need only be of one type. */
  readonly takes?: ValueType;
  readonly gives: ValueType;
  readonly build: (a: Numeric, b: Numeric) => Read<unknown>;
}

const operator = (
  precedence: number,
  takes: ValueType | undefined,
  gives: ValueType,
  build: Operator["build"],
): Operator => ({ precedence, takes, gives, build });

export const operators: ReadonlyMap<string, Operator> = new Map([
  ["||", operator(1, "boolean", "boolean", (a, b) => (frame) => a(frame) || b(frame))],
  ["&&", operator(2, "boolean", "boolean", (a, b) => (frame) => a(frame) && b(frame))],
  ["==", operator(3, undefined, "boolean", (a, b) => (frame) => a(frame) === b(frame))],
  ["!=", operator(3, undefined, "boolean", (a, b) => (frame) => a(frame) !== b(frame))],
  ["<", operator(4, "number", "boolean", (a, b) => (frame) => a(frame) < b(frame))],
  ["<=", operator(4, "number", "boolean", (a, b) => (frame) => a(frame) <= b(frame))],
  [">", operator(4, "number", "boolean", (a, b) => (frame) => a(frame) > b(frame))],
  [">=", operator(4, "number", "boolean", (a, b) => (frame) => a(frame) >= b(frame))],
  ["+", operator(5, "number", "number", (a, b) => (frame) => a(frame) + b(frame))],
  ["-", operator(5, "number", "number", (a, b) => (frame) => a(frame) - b(frame))],
  ["*", operator(6, "number", "number", (a, b) => (frame) => a(frame) * b(frame))],
  ["/", operator(6, "number", "number", (a, b) => (frame) => a(frame) / b(frame))],
  ["%", operator(6, "number", "number", (a, b) => (frame) => a(frame) % b(frame))],
]);
