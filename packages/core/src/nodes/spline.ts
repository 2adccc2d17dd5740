import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { fromAnchor, toAnchor } from "../maths/anchor.js";
import { Angles } from "../maths/angles.js";
import { trail } from "../maths/dampers.js";
import { distinctPoints, Rail } from "../maths/rail.js";
import { pitchOf, yawOf } from "../maths/space.js";

const FOLLOW_TIME = 0.2;

const rails = new WeakMap<object, Rail>();
const position = new Vector3();
const direction = new Vector3();
const angles = new Angles();

export const spline = defineNode({
  type: "Spline",
  description:
    "Puts the pose on a smooth rail: by a value, or else nearest to a target. " +
    "It slides along the rail, and hops to another branch only at a cut.",

  fields: {
    points: field.list(
      "The points that the rail goes through.",
      field.vector("A point.", { literal: true, unit: "m" }),
      {
        required: true,
        min: 2,
      },
    ),
    closed: field.boolean("Joins the last point to the first.", { default: false, literal: true }),
    value: field.number("The share of the rail's length to be at, from 0 to 1. On a closed rail it goes round."),
    target: field.string("The target to stay nearest to, if there is no `value`.", { default: "target" }),
    offset: field.number("How much farther along the rail to be.", { default: 0, unit: "m" }),
    time: field.number("How long it trails along the rail: by default 0.2, or 0 with a `value`.", {
      min: 0,
      unit: "s",
    }),
    rotation: field.choice("Looks along the rail, or keeps the pose's rotation.", ["rail", "keep"], {
      default: "rail",
    }),
    anchor: field.string("A target that carries the rail, whose points are then `[right, up, forward]` from it."),
  },

  check({ points, closed }, report) {
    if (points.length > 1 && distinctPoints(points, closed).length < 2)
      report.fault(["points"], "Needs at least 2 different points.");
  },

  stored: { nearest: "Nearest", goal: "Goal", error: "Error", yaw: "Yaw" },
  /** Metres along the rail. `nearest` and `goal` are unset until they are first found. */
  start: (): { nearest?: number; goal?: number; error: number; yaw: number } => ({
    nearest: undefined,
    goal: undefined,
    error: 0,
    yaw: 0,
  }),

  update(pose, fields, frame, state) {
    const { points, value } = fields;
    const { handedness } = frame;
    const anchor = fields.anchor === undefined ? undefined : frame.findTarget(fields.anchor);
    if (fields.anchor !== undefined && !anchor) return;
    const rail = rails.get(points) ?? new Rail(points, fields.closed);
    rails.set(points, rail);

    const target = value === undefined ? frame.findTarget(fields.target) : undefined;
    if (target) {
      state.nearest = rail.nearest(toAnchor(position.copyFrom(target.position), anchor, handedness), state.nearest);
    }
    const goal = rail.limit((value === undefined ? (state.nearest ?? 0) : value * rail.length) + fields.offset);
    const time = fields.time ?? (value === undefined ? FOLLOW_TIME : 0);
    state.error = trail(state.error, rail.way(state.goal ?? goal, goal), frame.dt, time);
    state.goal = goal;

    rail.at(goal + state.error, position, direction);
    fromAnchor(direction.addInPlace(position), anchor, handedness);
    pose.jumpTo(fromAnchor(position, anchor, handedness));
    if (fields.rotation === "keep") return;
    angles.yaw = state.yaw = yawOf(direction.subtractInPlace(position), handedness, state.yaw);
    angles.pitch = pitchOf(direction);
    angles.toQuaternion(handedness, pose.rotation);
  },
});
