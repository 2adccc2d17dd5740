import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import type { Pose } from "../contracts/pose.js";
import { trail } from "../maths/dampers.js";
import type { Move } from "../maths/move.js";
import { clamp, lerp } from "../maths/scalars.js";
import { sliceCount, turnBetween } from "../maths/slices.js";
import { unrotateToRef, WorldPoint } from "../maths/space.js";
import { checkZones, findSubject, type Framing, framingFields, LastShot, SLICE_TURN, trailExcess } from "./framing.js";

/** A subject that is behind the camera counts as this far ahead of it. */
const LEAST_DEPTH = 1e-6;

const subjectNow = new Vector3();
/** The slice of the frame that is being solved: its length, and how things stand in the world at its end. */
const slice = { dt: 0.5, subject: new Vector3(), pivot: new Vector3(), rotation: new Quaternion() };
// All of these are along the view's axes, from the point that the view is centred on.
const subject = new Vector3();
const pivot = new Vector3();
const eye = new Vector3();
const move = new Vector3();

type FrameFields = Framing & { readonly distance?: number; readonly deadDepth?: number };

class Shot {
  readonly centre: Vector3 = new WorldPoint();
  /** Where the subject was left: the part of its way from the middle that is in the dead zone, and the rest. */
  readonly inside = new Vector3();
  readonly excess = new Vector3();
  readonly last = new LastShot();
  readonly lastRotation = new Quaternion();
  /** How far the pivot is along the view, in the pose that the earlier nodes made. */
  reach = 0;
  isNew = true;

  turnWith(move: Move): void {
    move.turn(this.lastRotation);
  }
}

/** How far to move along one axis, with `error` from the middle of the zones. Notes what is left in `offsets`. */
function slide(
  offsets: Shot,
  axis: "x" | "y" | "z",
  error: number,
  dead: number,
  hard: number,
  frame: NodeFrame,
  time: number,
): number {
  const { dt } = slice;
  const before = offsets.excess[axis];
  const inside = clamp(error, -dead, dead);
  const excess = trailExcess(before, error - inside, dt, time);
  const staysOut = before * excess > 0 && before * error > 0;
  const isExact = !staysOut && dead > 0 && time > 0 && dt > 0 && !frame.hasWholeFrames;
  const left = clamp(
    isExact ? crossEdge(offsets.inside[axis] + before, error, dead, dt, time) : inside + excess,
    -hard,
    hard,
  );
  offsets.inside[axis] = clamp(left, -dead, dead);
  offsets.excess[axis] = left - clamp(left, -dead, dead);
  return error - left;
}

/** What is left of `error` after a frame in which the subject may enter the dead zone, leave it, or do both. */
function crossEdge(from: number, error: number, dead: number, dt: number, time: number): number {
  const speed = (error - from) / dt;
  const beyond = from - clamp(from, -dead, dead);
  const entry = beyond === 0 ? 0 : beyond * speed < 0 ? time * Math.log1p(-beyond / (speed * time)) : dt;
  if (entry >= dt) return from - beyond + trail(beyond, from - error, dt, time);
  const free = from - beyond + speed * (dt - entry);
  const out = free - clamp(free, -dead, dead);
  return out === 0 ? free : free - out + trail(0, -out, out / speed, time);
}

/** A step in the axes that a turning view had halfway through the frame. */
function stepInView(from: Vector3, to: Vector3, before: Quaternion, now: Quaternion, result: Vector3): Vector3 {
  unrotateToRef(to.subtractToRef(from, result), before, move);
  return unrotateToRef(result, now, result).addInPlace(move).scaleInPlace(0.5);
}

/** Swings the centre round with the view, so that only the subject's own move changes its place on screen. */
function carry(
  { centre, last, lastRotation: before, reach }: Shot,
  pose: Pose,
  frame: NodeFrame,
  distance: number | undefined,
): void {
  const { rotation } = slice;
  const goal = distance === undefined ? slice.pivot : slice.subject;
  const lastGoal = distance === undefined ? last.pivot : last.subject;
  const back = distance ?? reach;
  const trailed = unrotateToRef(lastGoal.subtractToRef(centre, eye), before, eye).z;
  const lastBeyond = unrotateToRef(last.subject.subtractToRef(lastGoal, eye), rotation, eye).z;
  const beyond = unrotateToRef(slice.subject.subtractToRef(goal, eye), rotation, eye).z;
  const height = pose.halfHeightAt(back + trailed + lastBeyond);
  const edge = frame.hasWholeFrames ? Infinity : 1;

  stepInView(last.subject, slice.subject, before, rotation, subject);
  unrotateToRef(last.subject.subtractToRef(centre, eye), before, eye);
  subject.x += keepPlace(last.place.x, edge * frame.aspectRatio, height, eye.x);
  subject.y += keepPlace(last.place.y, edge, height, eye.y);
  subject.z = trailed + stepInView(lastGoal, goal, before, rotation, eye).z + beyond;
  slice.subject.subtractToRef(subject.applyRotationQuaternionInPlace(rotation), centre);
}

/** A place's metres from the middle of the view. What is beyond the edge keeps its metres, or it could grow without end. */
function keepPlace(place: number, edge: number, height: number, lastMetres: number): number {
  const shown = clamp(place, -edge, edge);
  return shown * height + (shown === place ? 0 : lastMetres * (1 - shown / place));
}

/** Moves the centre through one slice. Gives how far back from it the camera is. */
function follow(shot: Shot, pose: Pose, fields: FrameFields, frame: NodeFrame, hasSubject: boolean): number {
  const { centre, isNew, reach } = shot;
  const { screen, deadZone, hardZone, distance } = fields;
  const { rotation } = slice;
  const isTrailing = hasSubject && !isNew;
  const time = isTrailing ? fields.time : 0;
  const slack = isTrailing ? 1 : 0;
  shot.isNew = false;
  shot.lastRotation.copyFrom(rotation);

  subject.copyFrom(hasSubject ? slice.subject : slice.pivot);
  if (isNew) centre.copyFrom(subject);
  unrotateToRef(subject.subtractInPlace(centre), rotation, subject);
  unrotateToRef(slice.pivot.subtractToRef(centre, pivot), rotation, pivot);

  // Depth is trailed at the pivot, so that a zoom acts at once and a fixed camera keeps to its plane.
  const goalDepth = distance === undefined ? pivot.z : subject.z;
  const back = distance ?? reach;
  const wantedDepth = distance ?? Math.abs(subject.z - pivot.z + reach);
  const deadDepth = fields.deadDepth ?? deadZone.y * pose.halfHeightAt(wantedDepth);
  move.z = slide(shot, "z", goalDepth, slack * deadDepth, hardZone ? wantedDepth / 2 : Infinity, frame, time);

  if (hasSubject) {
    const height = pose.halfHeightAt(subject.z - move.z + back);
    const width = height * frame.aspectRatio;
    const x = subject.x - screen.x * width * frame.handedness;
    const y = subject.y - screen.y * height;
    move.x = slide(shot, "x", x, slack * deadZone.x * width, hardZone ? hardZone.x * width : Infinity, frame, time);
    move.y = slide(shot, "y", y, slack * deadZone.y * height, hardZone ? hardZone.y * height : Infinity, frame, time);
  } else {
    unrotateToRef(pose.position.subtractToRef(centre, eye), rotation, eye);
    move.x = eye.x;
    move.y = eye.y;
  }

  if (hasSubject) {
    subject.subtractInPlace(move).z += back;
    if (!frame.hasWholeFrames) subject.z = Math.max(subject.z, LEAST_DEPTH);
    shot.last.note(pose, slice.subject, slice.pivot, subject);
  }
  centre.addInPlace(move.applyRotationQuaternionInPlace(rotation));
  return back;
}

export const frameNode: NodeDefinition = defineNode({
  type: "Frame",
  description: "Moves the pose, without turning, to keep a target at a place on screen. Put any `Lens` before it.",

  fields: {
    ...framingFields,
    distance: field.number("How far to stand back along the view. By default, as far as the earlier nodes did.", {
      min: 0,
      unit: "m",
    }),
    deadDepth: field.number("How far the dead zone reaches along the view, each way. By default, as far as up.", {
      min: 0,
      unit: "m",
    }),
  },

  check: (fields, report) => checkZones(fields, report),

  stored: {
    centre: "Centre",
    inside: "Inside",
    excess: "Excess",
    reach: "Reach",
    isNew: "IsNew",
    last: "Last",
    lastRotation: "LastRotation",
  },
  start: () => new Shot(),

  update(pose, fields, frame, shot) {
    const { centre, last, lastRotation } = shot;
    const { rotation } = pose;
    const hasSubject = findSubject(fields, frame, subjectNow);
    const isTurning = last.checkTurn(pose, frame) && hasSubject && !rotation.equals(lastRotation);
    const count = isTurning && !frame.hasWholeFrames ? sliceCount(turnBetween(lastRotation, rotation) / SLICE_TURN) : 1;
    const reach = unrotateToRef(pose.pivot.subtractToRef(pose.position, eye), rotation, eye).z;
    let back = 0;
    slice.dt = frame.dt / count;
    for (let left = count; left > 0; left--) {
      const toCome = 1 - 1 / left;
      Vector3.LerpToRef(subjectNow, last.subject, toCome, slice.subject);
      Vector3.LerpToRef(pose.pivot, last.pivot, toCome, slice.pivot);
      shot.reach = lerp(reach, shot.reach, toCome);
      if (left > 1) Quaternion.SlerpToRef(rotation, lastRotation, toCome, slice.rotation).normalize();
      else slice.rotation.copyFrom(rotation);
      if (isTurning) carry(shot, pose, frame, fields.distance);
      back = follow(shot, pose, fields, frame, hasSubject);
    }
    pose.trailTo(eye.set(0, 0, -back).applyRotationQuaternionInPlace(rotation).addInPlace(centre));
  },
});
