import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { type Anchor, fromAnchor, toAnchor } from "../maths/anchor.js";
import { Angles } from "../maths/angles.js";
import { trail } from "../maths/dampers.js";
import { longestStep } from "../maths/handover.js";
import { distinctPoints, Rail } from "../maths/rail.js";
import { RADIANS } from "../maths/scalars.js";
import { type Handedness, pitchOf, unrotateToRef, yawOf } from "../maths/space.js";

const FOLLOW_TIME = 0.2;
/** It leaves its branch for one that is nearer to the target by both this many metres and this factor. */
const NEARER_BY = 3;
const NEARER_TIMES = 1.25;
const CROSSING_TIME = 0.8;
/** The nearest place moves evenly if it goes at most this many times as far as the target, or this many metres. */
const EVEN_GAIN = 1.5;
const EVEN_STEP = 0.1;
/** The shortest part of a frame that is looked at by itself. */
const LEAST_SHARE = 1 / 256;
const NO_TURN = new Quaternion();

const rails = new WeakMap<object, Rail>();
const position = new Vector3();
const direction = new Vector3();
const up = new Vector3();
const subject = new Vector3();
const subjectNow = new Vector3();
const rotation = new Quaternion();
const turn = new Quaternion();
const angles = new Angles();

interface Ride {
  /** Metres along the rail. `nearest` and `goal` are unset until they are first found. */
  nearest?: number;
  goal?: number;
  /** Where the target last was, along the anchor's axes. */
  subject: Vector3;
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
    subject: "Subject",
    error: "Error",
    yaw: "Yaw",
    crossing: "Crossing",
    gap: "Gap",
    turn: "Turn",
  },
  start: (): Ride => ({
    nearest: undefined,
    goal: undefined,
    subject: new Vector3(),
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
    const time = fields.time ?? (value === undefined ? FOLLOW_TIME : 0);
    const { offset } = fields;
    if (target) toAnchor(subjectNow.copyFrom(target.position), anchor, side);
    const travel = Vector3.Distance(state.subject, subjectNow);
    const canSplit =
      !!target &&
      state.goal !== undefined &&
      state.nearest !== undefined &&
      travel > 0 &&
      travel < longestStep(frame.dt) &&
      !frame.hasWholeFrames;
    const offsetStep = canSplit ? rail.way(state.goal ?? 0, rail.limit((state.nearest ?? 0) + offset)) : 0;

    // A frame in which the nearest place races or leaps, or a crossing starts, is halved until that moment is found.
    for (let left = 1, share = 1; left > 0;) {
      const dt = share * frame.dt;
      Vector3.LerpToRef(subjectNow, state.subject, left - share, subject);
      const nearest = target ? rail.nearest(subject, state.nearest) : state.nearest;
      const goal = rail.limit(
        (value === undefined ? (nearest ?? 0) : value * rail.length) + offset - (left - share) * offsetStep,
      );
      const slide = Math.abs(rail.way(state.nearest ?? 0, nearest ?? 0));
      const crossing = Math.max(state.crossing - dt / CROSSING_TIME, 0);
      const mustCross = !!target && crossing === 0 && isLeftBehind(rail, nearest ?? 0);
      const isUneven = mustCross || (time > 0 && slide > Math.max(EVEN_GAIN * share * travel, EVEN_STEP));
      if (canSplit && isUneven && share > LEAST_SHARE) {
        share /= 2;
        continue;
      }
      state.error = trail(state.error, rail.way(state.goal ?? goal, goal), dt, time);
      state.nearest = nearest;
      state.goal = goal;
      state.crossing = crossing;
      if (mustCross) startCrossing(state, rail, offset, anchor, side, handedness);
      left -= share;
      share = Math.min(2 * share, left);
    }
    if (target) state.subject.copyFrom(subjectNow);

    const { crossing } = state;
    state.yaw = findPose(rail, (state.goal ?? 0) + state.error, anchor, side, handedness, state.yaw);
    if (crossing > 0) {
      const share = crossing * crossing * (3 - 2 * crossing);
      state.gap.scaleAndAddToRef(share, position);
      Quaternion.SlerpToRef(NO_TURN, state.turn, share, turn).multiplyToRef(rotation, rotation).normalize();
    }
    pose.jumpTo(fromAnchor(position, anchor, side));
    if (fields.rotation !== "keep") pose.rotation.copyFrom(rotation);
  },
});

function startCrossing(
  ride: Ride,
  rail: Rail,
  offset: number,
  anchor: Anchor,
  side: Handedness,
  hand: Handedness,
): void {
  ride.yaw = findPose(rail, (ride.goal ?? 0) + ride.error, anchor, side, hand, ride.yaw);
  ride.gap.copyFrom(position);
  ride.turn.copyFrom(rotation);
  ride.nearest = rail.nearest(subject);
  ride.goal = rail.limit(ride.nearest + offset);
  findPose(rail, ride.goal + ride.error, anchor, side, hand, ride.yaw);
  ride.gap.subtractInPlace(position);
  ride.turn.multiplyInPlace(rotation.conjugateInPlace());
  ride.crossing = 1;
}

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
