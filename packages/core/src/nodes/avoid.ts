import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Allowance } from "../collision/avoidance/allowance.js";
import { Plan } from "../collision/avoidance/plan.js";
import { MIN_CAST } from "../collision/probe.js";
import type { ArmShape, ArmValues } from "../contracts/arm.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { Angles } from "../maths/angles.js";
import { clamp, RADIANS } from "../maths/scalars.js";
import type { Handedness } from "../maths/space.js";
import type { RigScope } from "../runtime/rigs/rigScope.js";

/** Short of straight up and down, where a yaw means nothing. */
const MAX_PITCH = 89;
/** How far it ducks under a ceiling, and never below the level. */
const MAX_DROP = 12;
/** How fast a bend may carry the camera, in `distance`s a second. */
const MAX_SPEED = 4;
/** The view trails the arm by this long, so that a brief bend moves the camera and hardly turns it. */
const VIEW_TIME = 0.9;
/** The same once all else is still, so that the picture soon is too. */
const SETTLE_TIME = 0.35;
/** Short, but not a jump when a lock begins. */
const REAIMED_TIME = 0.03;
/** While the game is paused, each of the player's looks counts as this many seconds. */
const PAUSED_STEP = 1 / 60;
/** A look whose pitch is under this share of its yaw is only a turn. */
const MEANT_PITCH = 0.3;

/** From the camera to the shoulder. */
const view = new Vector3();
const angles = new Angles();
const unbent = new Quaternion();
const turn = new Quaternion();

/** Gives the bends this frame's limits: the node's own, and what the arm's leave. */
function limit({ outlook, search }: Plan, shape: ArmShape, arm: ArmValues, maxSwing: number, maxLift: number): void {
  const { swing, lift } = search;
  const { pitch } = outlook;
  outlook.minPitch = clamp(pitch + (shape.minPitch ?? -Infinity) - arm.pitch, Math.min(-MAX_PITCH, pitch), pitch);
  outlook.maxPitch = clamp(pitch + (shape.maxPitch ?? Infinity) - arm.pitch, pitch, Math.max(MAX_PITCH, pitch));
  swing.min = clamp((shape.minYaw ?? -Infinity) - arm.yaw, -maxSwing, 0);
  swing.max = clamp((shape.maxYaw ?? Infinity) - arm.yaw, 0, maxSwing);
  lift.min = clamp(Math.max(outlook.minPitch, 0) - pitch, -Math.min(MAX_DROP, maxLift), 0);
  lift.max = Math.min(outlook.maxPitch - pitch, maxLift);
}

/** The rotation that bends an arm of some yaw and pitch. */
function turnBy({ outlook }: Plan, swing: number, lift: number, handedness: Handedness): Quaternion {
  angles.yaw = outlook.yaw;
  angles.pitch = outlook.pitch;
  angles.toQuaternion(handedness, unbent).conjugateInPlace();
  angles.yaw += swing;
  angles.pitch += lift;
  return angles.toQuaternion(handedness, turn).multiplyInPlace(unbent);
}

export const avoid: NodeDefinition = defineNode({
  type: "Avoid",
  description:
    "Sees walls coming, and swings, lifts or shortens the arm to keep the subject. Put it between `BoomArm` and `Occlusion`.",

  fields: {
    keepAim: field.boolean("Never turns the view, as for a crosshair: only the camera's place gives.", {
      default: false,
    }),
    distance: field.number("How far from a running subject it bends the arm to stay. At rest, two thirds will do.", {
      default: 2.4,
      min: 0.1,
      unit: "m",
    }),
    maxSwing: field.number("The farthest that it swings to either side.", { default: 90, min: 0, max: 135, unit: "°" }),
    maxLift: field.number("The farthest that it lifts.", { default: 78, min: 0, max: 78, unit: "°" }),
  },

  stored: { plan: "Plan", length: "Length", shoulder: "Shoulder" },
  start: () => ({ plan: new Plan(), length: new Allowance(), shoulder: new Allowance() }),

  update(pose, fields, scope, state) {
    const { frame, arm, target } = scope as RigScope;
    const { probe, handedness } = frame;
    const { shape } = arm;
    const { plan } = state;
    const { outlook } = plan;
    const { swing, lift } = plan.search;
    const path = pose._arm;
    const wanted = pose.pivot.addToRef(path.shoulder, view).subtractInPlace(pose.position).length();
    if (!shape || !path.isPlaced || pose._walls.isGroup || wanted < MIN_CAST || !probe.require()) return;

    outlook.handedness = handedness;
    outlook.length = wanted;
    outlook.right = shape.shoulder.x;
    outlook.up = shape.shoulder.y;
    const dt = frame.wallDt === 0 && arm.isSteered ? PAUSED_STEP : frame.wallDt;
    const velocity = frame.dt === 0 ? Vector3.ZeroReadOnly : target.velocity;
    if (outlook.watch(view, velocity, plan.isNew ? 0 : dt, arm.isSteered)) plan.isNew = true;
    const freedom = fields.keepAim ? 0 : Math.min(frame.motionScale, 1);
    limit(plan, shape, arm.placed, fields.maxSwing * freedom, fields.maxLift * freedom);
    const shown = arm.shownLength < 0 ? wanted : arm.shownLength;
    swing.maxRate = lift.maxRate = (MAX_SPEED * fields.distance) / Math.max(shown, MIN_CAST) / RADIANS;
    if (plan.isDue(dt)) plan.make(probe, pose, view, fields.distance);
    plan.dodge.pivot.copyFrom(pose.pivot);
    arm.plan = plan;

    const { looked } = arm;
    const isTilted = Math.abs(looked.pitch) > MEANT_PITCH * Math.abs(looked.yaw);
    // A node that aims the view again takes up all of the arm's bend, and the steering must leave out as much.
    const viewTime = plan.isReaimed ? REAIMED_TIME : outlook.isMoving ? VIEW_TIME : SETTLE_TIME;
    const viewSwing = swing.follow(looked.yaw, viewTime, dt);
    const viewLift = lift.follow(isTilted ? looked.pitch : 0, viewTime, dt);
    const share = state.length.follow(plan.length, wanted, shown, dt) / wanted;
    const shoulderShare = state.shoulder.follow(plan.shoulderShare, 1, 1, dt);

    if (viewSwing !== 0 || viewLift !== 0) {
      turnBy(plan, viewSwing, viewLift, handedness).multiplyToRef(pose.rotation, pose.rotation);
      path.swing += viewSwing;
      path.lift += viewLift;
    }
    plan.rotation.copyFrom(pose.rotation);
    if (swing.arm.value !== 0 || lift.arm.value !== 0) {
      view.applyRotationQuaternionInPlace(turnBy(plan, swing.arm.value, lift.arm.value, handedness));
      path.shoulder.applyRotationQuaternionInPlace(turn);
    } else if (share === 1 && shoulderShare === 1) {
      return;
    }
    view.scaleToRef(-share, pose.position).addInPlace(pose.pivot).addInPlace(path.shoulder.scaleInPlace(shoulderShare));
    path.actualLength *= share;
    arm.isBlocked ||= share < 1;
    pose._walls.isHeldIn ||= share < 1;
  },
});
