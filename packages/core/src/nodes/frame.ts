import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { Pose } from "../contracts/pose.js";
import { clamp } from "../maths/scalars.js";
import { unrotateToRef, WorldPoint } from "../maths/space.js";
import { checkZones, findSubject, framingFields, LastShot, trailExcess } from "./framing.js";

const inWorld = new Vector3();
// All of these are along the view's axes, from the point that the view is centred on.
const subject = new Vector3();
const pivot = new Vector3();
const eye = new Vector3();
const move = new Vector3();

/** How far to move along one axis, with `error` from the middle of the zones. Notes what is left in `excess`. */
function slide(
  excess: Vector3,
  axis: "x" | "y" | "z",
  error: number,
  dead: number,
  hard: number,
  dt: number,
  time: number,
): number {
  const inside = clamp(error, -dead, dead);
  const left = clamp(inside + trailExcess(excess[axis], error - inside, dt, time), -hard, hard);
  excess[axis] = left - clamp(left, -dead, dead);
  return error - left;
}

/** A step in the axes that a turning view had halfway through the frame. */
function stepInView(from: Vector3, to: Vector3, before: Quaternion, now: Quaternion, result: Vector3): Vector3 {
  unrotateToRef(to.subtractToRef(from, result), before, move);
  return unrotateToRef(result, now, result).addInPlace(move).scaleInPlace(0.5);
}

/** Swings the centre round with the view, so that only the subject's own move changes its place on screen. */
function carry(centre: Vector3, last: LastShot, before: Quaternion, pose: Pose, distance: number | undefined): void {
  const { rotation } = pose;
  const goal = distance === undefined ? pose.pivot : inWorld;
  const lastGoal = distance === undefined ? last.pivot : last.subject;
  const back = distance ?? unrotateToRef(pose.pivot.subtractToRef(pose.position, eye), rotation, eye).z;
  const trailed = unrotateToRef(lastGoal.subtractToRef(centre, eye), before, eye).z;
  const lastBeyond = unrotateToRef(last.subject.subtractToRef(lastGoal, eye), rotation, eye).z;
  const beyond = unrotateToRef(inWorld.subtractToRef(goal, eye), rotation, eye).z;
  const height = pose.halfHeightAt(back + trailed + lastBeyond);

  stepInView(last.subject, inWorld, before, rotation, subject);
  subject.x += last.place.x * height;
  subject.y += last.place.y * height;
  subject.z = trailed + stepInView(lastGoal, goal, before, rotation, eye).z + beyond;
  inWorld.subtractToRef(subject.applyRotationQuaternionInPlace(rotation), centre);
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

  stored: { centre: "Centre", excess: "Excess", isNew: "IsNew", last: "Last", lastRotation: "LastRotation" },
  start: () => ({
    centre: new WorldPoint(),
    excess: new Vector3(),
    isNew: true,
    last: new LastShot(),
    lastRotation: new Quaternion(),
  }),

  update(pose, fields, frame, state) {
    const { centre, excess, isNew, last, lastRotation } = state;
    const { screen, deadZone, hardZone, distance } = fields;
    const { rotation } = pose;
    const { dt } = frame;
    const hasSubject = findSubject(fields, frame, inWorld);
    const isTrailing = hasSubject && !isNew;
    const time = isTrailing ? fields.time : 0;
    const slack = isTrailing ? 1 : 0;
    state.isNew = false;

    if (last.checkTurn(pose, frame) && hasSubject && !rotation.equals(lastRotation)) {
      carry(centre, last, lastRotation, pose, distance);
    }
    lastRotation.copyFrom(rotation);

    subject.copyFrom(hasSubject ? inWorld : pose.pivot);
    if (isNew) centre.copyFrom(subject);
    unrotateToRef(subject.subtractInPlace(centre), rotation, subject);
    unrotateToRef(pose.pivot.subtractToRef(centre, pivot), rotation, pivot);
    unrotateToRef(pose.position.subtractToRef(centre, eye), rotation, eye);

    // Depth is trailed at the pivot, so that a zoom acts at once and a fixed camera keeps to its plane.
    const goalDepth = distance === undefined ? pivot.z : subject.z;
    const back = distance ?? pivot.z - eye.z;
    const wantedDepth = distance ?? Math.abs(subject.z - eye.z);
    const deadDepth = fields.deadDepth ?? deadZone.y * pose.halfHeightAt(wantedDepth);
    move.z = slide(excess, "z", goalDepth, slack * deadDepth, hardZone ? wantedDepth / 2 : Infinity, dt, time);

    if (hasSubject) {
      const height = pose.halfHeightAt(subject.z - move.z + back);
      const width = height * frame.aspectRatio;
      const x = subject.x - screen.x * width * frame.handedness;
      const y = subject.y - screen.y * height;
      move.x = slide(excess, "x", x, slack * deadZone.x * width, hardZone ? hardZone.x * width : Infinity, dt, time);
      move.y = slide(excess, "y", y, slack * deadZone.y * height, hardZone ? hardZone.y * height : Infinity, dt, time);
    } else {
      move.x = eye.x;
      move.y = eye.y;
    }

    if (hasSubject) last.note(pose, inWorld, subject.subtractInPlace(move).addInPlaceFromFloats(0, 0, back));
    centre.addInPlace(move.applyRotationQuaternionInPlace(rotation));
    pose.trailTo(eye.set(0, 0, -back).applyRotationQuaternionInPlace(rotation).addInPlace(centre));
  },
});
