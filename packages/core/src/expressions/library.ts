import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TargetState } from "../contracts/nodeFrame.js";
import { clamp, lerp, RADIANS } from "../maths/scalars.js";
import { type Expression, type Read, Uses, type ValueType } from "./expression.js";

type Numeric = Read<number>;

const quantity = (read: Numeric, uses: number = Uses.other): Expression => ({ type: "number", read, uses });

export const quantities: ReadonlyMap<string, Expression> = new Map([
  ["target.height", quantity((scope) => scope.target.position.y)],
  ["target.heading", quantity((scope) => scope.target.heading)],
  ["target.speed", quantity((scope) => scope.target.speed)],
  ["target.forwardSpeed", quantity((scope) => scope.target.forwardSpeed)],
  ["target.verticalSpeed", quantity((scope) => scope.target.velocity.y)],
  ["target.totalSpeed", quantity((scope) => scope.target.velocity.length())],
  ["target.yawRate", quantity((scope) => scope.target.yawRate)],
  ["arm.length", quantity((scope) => scope.armValues.length, Uses.armLength)],
  ["arm.yaw", quantity((scope) => scope.armValues.yaw, Uses.armYaw)],
  ["arm.pitch", quantity((scope) => scope.armValues.pitch, Uses.armPitch)],
  ["arm.actualLength", quantity((scope) => scope.armValues.actualLength)],
  ["rig.time", quantity((scope) => scope.time)],
  ["input.idleTime", quantity((scope) => scope.idleTime)],
  ["view.aspectRatio", quantity((scope) => scope.aspectRatio)],
  ["system.motionScale", quantity((scope) => scope.motionScale)],
]);

/** @sealed */
export interface LibraryFunction {
  /** The type of the first argument. Any others are numbers. */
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

const query = (
  gives: ValueType,
  build: (name: Read<string>, size: Numeric) => Read<unknown>,
  count = 1,
): LibraryFunction => ({
  takes: "string",
  count,
  gives,
  isLive: true,
  build,
});

const ofTarget = (read: (target: TargetState) => number): LibraryFunction =>
  query("number", (name) => (scope) => {
    const target = scope.findTarget(name(scope));
    return target ? read(target) : 0;
  });

export const functions: ReadonlyMap<string, LibraryFunction> = new Map([
  ["min", maths("many", (...args) => args.reduce((a, b) => (scope) => Math.min(a(scope), b(scope))))],
  ["max", maths("many", (...args) => args.reduce((a, b) => (scope) => Math.max(a(scope), b(scope))))],
  ["abs", maths(1, (x) => (scope) => Math.abs(x(scope)))],
  ["sin", maths(1, (x) => (scope) => Math.sin(x(scope) * RADIANS))],
  ["sqrt", maths(1, (x) => (scope) => Math.sqrt(Math.max(x(scope), 0)))],
  ["clamp", maths(3, (x, min, max) => (scope) => clamp(x(scope), min(scope), max(scope)))],
  ["lerp", maths(3, (from, to, amount) => (scope) => lerp(from(scope), to(scope), amount(scope)))],
  ["has", query("boolean", (name) => (scope) => scope.findTarget(name(scope))?.isAlive === true)],
  ["height", ofTarget((target) => target.position.y)],
  ["heading", ofTarget((target) => target.heading)],
  ["speed", ofTarget((target) => target.speed)],
  ["totalSpeed", ofTarget((target) => target.velocity.length())],
  ["inside", query("boolean", (name) => (scope) => scope.askZone(name(scope), false))],
  [
    "depth",
    query(
      "number",
      (name, metres) => (scope) => {
        const depth = -scope.askZone(name(scope), true);
        return depth > 0 ? depth / Math.max(metres(scope), depth) : 0;
      },
      2,
    ),
  ],
  [
    "distance",
    query("number", (name) => (scope) => {
      const other = scope.findTarget(name(scope));
      if (other) return Vector3.Distance(other.position, scope.target.position);
      return scope.isOldReplay ? 0 : Math.max(scope.askZone(name(scope), true) as number, 0);
    }),
  ],
]);

/** @sealed */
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
  ["||", operator(1, "boolean", "boolean", (a, b) => (scope) => a(scope) || b(scope))],
  ["&&", operator(2, "boolean", "boolean", (a, b) => (scope) => a(scope) && b(scope))],
  ["==", operator(3, undefined, "boolean", (a, b) => (scope) => a(scope) === b(scope))],
  ["!=", operator(3, undefined, "boolean", (a, b) => (scope) => a(scope) !== b(scope))],
  ["<", operator(4, "number", "boolean", (a, b) => (scope) => a(scope) < b(scope))],
  ["<=", operator(4, "number", "boolean", (a, b) => (scope) => a(scope) <= b(scope))],
  [">", operator(4, "number", "boolean", (a, b) => (scope) => a(scope) > b(scope))],
  [">=", operator(4, "number", "boolean", (a, b) => (scope) => a(scope) >= b(scope))],
  ["+", operator(5, "number", "number", (a, b) => (scope) => a(scope) + b(scope))],
  ["-", operator(5, "number", "number", (a, b) => (scope) => a(scope) - b(scope))],
  ["*", operator(6, "number", "number", (a, b) => (scope) => a(scope) * b(scope))],
  ["/", operator(6, "number", "number", (a, b) => (scope) => a(scope) / b(scope))],
  ["%", operator(6, "number", "number", (a, b) => (scope) => a(scope) % b(scope))],
]);
