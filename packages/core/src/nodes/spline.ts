import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { type Anchor, fromAnchor, toAnchor } from "../maths/anchor.js";
import { Angles } from "../maths/angles.js";
import { trail } from "../maths/dampers.js";
import { distinctPoints, Rail } from "../maths/rail.js";
import { RADIANS } from "../maths/scalars.js";
import { type Handedness, pitchOf, unrotateToRef, yawOf } from "../maths/space.js";

const FOLLOW_TIME = 0.2;
/** It leaves its branch for one that is nearer to the target by both this many metres and this factor. */
const NEARER_BY = 3;
const NEARER_TIMES = 1.25;
const CROSSING_TIME = 0.8;
const NO_TURN = new Quaternion();

const rails = new WeakMap<object, Rail>();
const position = new Vector3();
const direction = new Vector3();
const up = new Vector3();
const subject = new Vector3();
const rotation = new Quaternion();
const turn = new Quaternion();
const angles = new Angles();

interface Ride {
  /** Metres along the rail. `nearest` and `goal` are unset until they are first found. */
  nearest?: number;
  goal?: number;
  error: number;
  yaw: number;
  /** The share of a crossing to another branch that is still to go, and the step and turn back to where it began. */
  crossing: number;
  gap: Vector3;
  turn: Quaternion;
}

export const spline: NodeDefinition = defineNode({
  type: "Spline",
  description:
    "Puts the pose on a smooth rail: by a value, or else nearest to a target. " +
    "It slides along the rail, and glides across to another branch once that is nearer by 3 m and by a fifth. " +
    "Looking along the rail, it goes upside down through a loop.",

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

  stored: {
    nearest: "Nearest",
    goal: "Goal",
    error: "Error",
    yaw: "Yaw",
    crossing: "Crossing",
    gap: "Gap",
    turn: "Turn",
  },
  start: (): Ride => ({
    nearest: undefined,
    goal: undefined,
    error: 0,
    yaw: 0,
    crossing: 0,
    gap: new Vector3(),
    turn: new Quaternion(),
  }),

  update(pose, fields, frame, state) {
    const { points, value } = fields;
    const { handedness } = frame;
    const anchor = fields.anchor === undefined ? frame.scene : frame.findTarget(fields.anchor);
    if (!anchor) return;
    // The scene's x is never mirrored.
    const side = anchor === frame.scene ? 1 : handedness;
    const rail = rails.get(points) ?? new Rail(points, fields.closed);
    rails.set(points, rail);

    const target = value === undefined ? frame.findTarget(fields.target) : undefined;
    if (target) {
      state.nearest = rail.nearest(toAnchor(subject.copyFrom(target.position), anchor, side), state.nearest);
    }
    const goal = rail.limit((value === undefined ? (state.nearest ?? 0) : value * rail.length) + fields.offset);
    const time = fields.time ?? (value === undefined ? FOLLOW_TIME : 0);
    state.error = trail(state.error, rail.way(state.goal ?? goal, goal), frame.dt, time);
    state.goal = goal;

    state.crossing = Math.max(state.crossing - frame.dt / CROSSING_TIME, 0);
    if (target && state.crossing === 0 && isLeftBehind(rail, state.nearest ?? 0)) {
      state.yaw = findPose(rail, goal + state.error, anchor, side, handedness, state.yaw);
      state.gap.copyFrom(position);
      state.turn.copyFrom(rotation);
      state.nearest = rail.nearest(subject);
      state.goal = rail.limit(state.nearest + fields.offset);
      findPose(rail, state.goal + state.error, anchor, side, handedness, state.yaw);
      state.gap.subtractInPlace(position);
      state.turn.multiplyInPlace(rotation.conjugateInPlace());
      state.crossing = 1;
    }

    const { crossing } = state;
    state.yaw = findPose(rail, state.goal + state.error, anchor, side, handedness, state.yaw);
    if (crossing > 0) {
      const share = crossing * crossing * (3 - 2 * crossing);
      state.gap.scaleAndAddToRef(share, position);
      Quaternion.SlerpToRef(NO_TURN, state.turn, share, turn).multiplyToRef(rotation, rotation).normalize();
    }
    pose.jumpTo(fromAnchor(position, anchor, side));
    if (fields.rotation !== "keep") pose.rotation.copyFrom(rotation);
  },
});

function isLeftBehind(rail: Rail, place: number): boolean {
  rail.at(place, position, direction);
  const distance = Vector3.Distance(position, subject);
  return rail.comesWithin(subject, Math.min(distance - NEARER_BY, distance / NEARER_TIMES));
}

/** Leaves a place's point in `position`, along the anchor's axes, and its view in `rotation`. Gives the view's yaw. */
function findPose(
  rail: Rail,
  place: number,
  anchor: Anchor,
  side: Handedness,
  hand: Handedness,
  lastYaw: number,
): number {
  rail.at(place, position, direction);
  turnBy(direction, anchor, side);
  angles.yaw = yawOf(direction, hand, lastYaw);
  angles.pitch = pitchOf(direction);
  angles.roll = 0;
  angles.toQuaternion(hand, rotation);
  if (rail.upAt(place, up)) {
    unrotateToRef(turnBy(up, anchor, side), rotation, up);
    angles.roll = Math.atan2(hand * up.x, up.y) / RADIANS;
    angles.toQuaternion(hand, rotation);
  }
  return angles.yaw;
}

function turnBy(vector: Vector3, anchor: Anchor, side: Handedness): Vector3 {
  vector.x *= side;
  return vector.applyRotationQuaternionInPlace(anchor.rotation);
}
