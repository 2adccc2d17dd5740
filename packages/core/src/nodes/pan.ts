import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field, type FieldValues } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import type { Pose } from "../contracts/pose.js";
import { toAnchor } from "../maths/anchor.js";
import { Angles } from "../maths/angles.js";
import { trail } from "../maths/dampers.js";
import { Grip } from "../maths/grip.js";
import type { Move } from "../maths/move.js";
import { clamp, RADIANS } from "../maths/scalars.js";
import { WorldPoint } from "../maths/space.js";

/** How far up and down the ground is looked for, in metres. */
const GROUND_RANGE = 1000;
/** The share of its height over the pivot that the camera likes to keep from all ground, so that it rises before a cliff. */
const CLEARANCE = 0.5;
/** A view that turns faster than this, in radians a second, lets go of the ground and turns about its pivot. */
const LETTING_GO = 0.05;
const SKIN = 0.005;
const SLIDES = 3;
const AXES = ["x", "y", "z"] as const;
/** The factors on the picture's height between which a flying camera's lens zooms. It can always widen to 90°. */
const NARROWEST = 0.25;
const WIDEST = 1.6;

const angles = new Angles();
const hang = new Vector3();
const right = new Vector3();
const step = new Vector3();
const goal = new Vector3();
const from = new Vector3();
const to = new Vector3();
const cursor = new Vector2();

class PanState {
  /** Whether it has left the pose that the earlier nodes make. */
  isFree = false;
  /** Where it puts the pivot, or in flight the camera. */
  readonly place = new WorldPoint();
  /** How far that is from where the earlier nodes put it. */
  readonly slack = new Vector3();
  readonly velocity = new Vector3();
  /** A camera that starts beyond its leash may stay there, but go no farther. */
  reach = Infinity;
  /** The camera's last height over the pivot. */
  rise = 0;
  readonly grip = new Grip();
  /** Whether it flew off from `picture`, whose lens and look it then keeps. */
  hasPicture = false;
  roll = 0;
  /** The logarithm of the lens's zoom, and how much of that is still to come. */
  zoom = 0;
  zoomLeft = 0;

  constructor(readonly picture: Pose) {}

  turnWith(move: Move): void {
    move.vector(this.slack);
    move.vector(this.velocity);
  }
}

const fields = {
  speed: field.number("How fast the move axes take it.", { default: 10, min: 0, unit: "m/s" }),
  time: field.number("How long it takes to gather and to lose speed.", { default: 0.1, min: 0, unit: "s" }),
  min: field.vector("The lowest corner of the box that it stays in. Its y counts only in flight.", { unit: "m" }),
  max: field.vector("The box's highest corner.", { unit: "m" }),
  leash: field.number("The farthest that it goes from the target.", { min: 0, unit: "m" }),
  follow: field.boolean("Takes it back to the subject, which it follows until the player moves it.", {
    default: false,
  }),
  settleTime: field.number("How long it takes to get back there, and to the height of the ground.", {
    default: 0.25,
    min: 0,
    unit: "s",
  }),
  radius: field.number("The room kept round the camera.", { default: 0.25, min: 0, unit: "m" }),
  fly: field.boolean(
    "Flies where it looks, from the place and with the lens and look of the last picture. Walls stop it, and zooming works the lens.",
    { default: false, literal: true },
  ),
};

type Fields = FieldValues<typeof fields>;

export const pan: NodeDefinition = defineNode({
  type: "Pan",
  description:
    "Lets the player move the view over the ground, drag it and zoom to the cursor, or fly. Its place survives cuts " +
    "and changes of rig. Put it after the `BoomArm` and the `Lens`.",

  fields,

  check({ min, max }, report) {
    if (min && max && (min.x > max.x || min.y > max.y || min.z > max.z))
      report.fault(["max"], '"max" must not be below "min" on any axis.');
  },

  stored: {
    isFree: "IsFree",
    place: "Place",
    slack: "Slack",
    velocity: "Velocity",
    reach: "Reach",
    rise: "Rise",
    grip: "Grip",
    picture: "Picture",
    hasPicture: "HasPicture",
    roll: "Roll",
    zoom: "Zoom",
    zoomLeft: "ZoomLeft",
  },
  start(pose, { fly, follow }, frame) {
    const { picture, marks } = frame;
    const state = new PanState((picture ?? pose).clone());
    const isOwnPicture = frame.isCut && frame.time > frame.dt;
    const mark = marks.get(markOf(fly));
    const start = follow ? undefined : !fly ? mark : mark || !isOwnPicture ? picture?.position : undefined;
    state.isFree = !!start;
    state.place.copyFrom(start ?? (fly ? pose.position : pose.pivot));
    state.hasPicture = fly && !!start && !!picture;
    // Its own picture has the roll of the later nodes.
    if (!isOwnPicture) state.roll = angles.read(state.picture.rotation, frame.handedness).roll;
    state.grip.see(pose);
    state.grip.eye.addInPlace(state.place).subtractInPlace(pose.pivot);
    return state;
  },

  update(pose, fields, frame, state) {
    const { input, marks, dt } = frame;
    const { place, slack, grip } = state;
    const { fly, follow, radius } = fields;
    const home = fly ? pose.position : pose.pivot;
    pose.position.subtractToRef(pose.pivot, hang);
    const isGrabbed = !fly && (input.drag.lengthSquared() > 0 || (!!input.cursor && input.zoom !== 1 && !follow));
    state.isFree = isGrabbed || input.move.lengthSquared() > 0 || (state.isFree && !follow);
    if (state.hasPicture) keepLook(pose, frame, state);
    if (fly) zoomLens(pose, fields, frame, state);

    if (state.isFree) {
      drive(pose, fields, frame, state);
      if (fly) flyOn(pose, fields, frame, state);
      else slideOver(pose, fields, frame, state, isGrabbed);
    } else {
      state.velocity.setAll(0);
      grip.isHeld = false;
      // The way back of a flying camera may lead through a wall.
      const left = fly || frame.isCut ? 0 : trail(1, 0, dt, fields.settleTime);
      home.addToRef(slack.scaleInPlace(left), place);
      // A point from a minimap may lie under the ground.
      if (!fly) place.y += (1 - left) * (restingHeight(pose, fields, frame, state) - home.y);
      confine(place, fields, frame, state);
    }

    if (!fly) {
      const depth = groundUnder(place.addToRef(hang, goal), radius, frame) + radius - goal.y;
      place.y += Math.max(depth, 0);
      pose.shift(place.subtractToRef(home, slack));
      state.rise = pose.position.y - place.y;
      grip.see(pose);
    } else if (!place.equals(home)) {
      pose.jumpTo(place);
    }
    const name = markOf(fly);
    if (state.isFree) marks.set(name, (marks.get(name) ?? new Vector3()).copyFrom(place));
    else marks.delete(name);
  },
});

const markOf = (fly: boolean): string => (fly ? "Pan.fly" : "Pan");

/** Leaves in `step` how far the move axes take it in this frame, and in `right` the view's right. */
function drive(pose: Pose, { fly, speed, time }: Fields, frame: NodeFrame, { velocity }: PanState): void {
  const { input, dt } = frame;
  const { x, y, z } = input.move;
  right.set(1, 0, 0).applyRotationQuaternionInPlace(pose.rotation);
  if (fly) frame.toWorld(from.set(x, 0, z), "camera", goal).y += y;
  else goal.set(x * frame.handedness * right.x - z * right.z, 0, x * frame.handedness * right.z + z * right.x);
  goal.scaleInPlace(speed / Math.max(goal.length(), 1));
  const left = trail(1, 0, dt, time);
  velocity.subtractInPlace(goal).scaleToRef((1 - left) * time, step);
  goal.scaleAndAddToRef(dt, step);
  velocity.scaleInPlace(left).addInPlace(goal);
}

function slideOver(pose: Pose, fields: Fields, frame: NodeFrame, state: PanState, isGrabbed: boolean): void {
  const { input, dt } = frame;
  const { place, grip, rise } = state;
  if (isGrabbed) {
    cursor.copyFrom(input.cursor ?? input.drag);
    grip.take(cursor.subtractInPlace(input.drag), place.y - liftOf(pose, frame), frame);
    grip.screen.copyFrom(input.cursor ?? input.drag);
  } else {
    const turn = Vector3.Distance(right, from.set(1, 0, 0).applyRotationQuaternionInPlace(grip.rotation));
    if (input.move.lengthSquared() > 0 || input.lookPitch !== 0 || turn > LETTING_GO * dt + 1e-9) grip.isHeld = false;
  }
  place.addInPlace(step);
  grip.point.addInPlace(step);
  // A zoom scales the height over the held point, so that it never overshoots a hilltop.
  if (grip.isHeld && rise > 0 && hang.y > 0) place.y = grip.point.y + ((place.y - grip.point.y) * hang.y) / rise;

  const height = restingHeight(pose, fields, frame, state);
  place.y = height + trail(place.y - height, 0, dt, fields.settleTime);
  grip.see(pose);
  grip.isHeld &&= place.addToRef(hang, grip.eye).y > grip.point.y;
  if (grip.isHeld) place.addInPlace(grip.pull(frame));
  confine(place, fields, frame, state);
}

const liftOf = (pose: Pose, frame: NodeFrame): number => pose.pivot.y - frame.target.position.y;

/** The height at which the pivot is on the ground, or with the target that it follows, and the camera has room. */
function restingHeight(pose: Pose, { radius, settleTime }: Fields, frame: NodeFrame, state: PanState): number {
  const { place, grip, velocity, isFree } = state;
  const room = Math.max(CLEARANCE * hang.y, radius);
  velocity.scaleToRef(settleTime, goal).addInPlace(place).addInPlace(hang);
  const underCamera = Math.max(groundUnder(goal, room, frame), grip.isHeld ? grip.point.y : -Infinity);
  const onGround = groundUnder(place, radius, frame) + liftOf(pose, frame);
  const own = !isFree ? pose.pivot.y : onGround > -Infinity ? onGround : place.y;
  return Math.max(own, onGround, underCamera + room - hang.y);
}

/** How high the bottom of a sphere comes to rest over a place, or -Infinity if there is no ground. */
function groundUnder({ x, y, z }: Vector3, radius: number, frame: NodeFrame): number {
  const hit = frame.castSphere(from.set(x, y + GROUND_RANGE, z), to.set(x, y - GROUND_RANGE, z), radius);
  return hit ? y + GROUND_RANGE - hit.distance - radius : -Infinity;
}

/** Keeps a point on the leash and in the box. What pushed at them is forgotten, so that the way back starts at once. */
function confine(point: Vector3, { leash, min, max, fly }: Fields, frame: NodeFrame, state: PanState): void {
  const { velocity, grip } = state;
  if (leash !== undefined) {
    const distance = point.subtractToRef(frame.target.position, from).length();
    if (distance > Math.max(state.reach, leash)) {
      from.normalize().scaleAndAddToRef(Math.max(state.reach, leash) - distance, point);
      stopAgainst(from.negateInPlace(), velocity);
      grip.isHeld = false;
    }
    state.reach = distance > leash ? Math.min(distance, state.reach) : 0;
  }
  if (!min && !max) return;
  toAnchor(to.copyFrom(point), frame.scene, 1);
  for (const axis of AXES) {
    const back = clamp(to[axis], min?.[axis] ?? -Infinity, max?.[axis] ?? Infinity) - to[axis];
    if (back === 0 || (axis === "y" && !fly)) continue;
    from.setAll(0)[axis] = Math.sign(back);
    from.applyRotationQuaternionInPlace(frame.scene.rotation).scaleAndAddToRef(Math.abs(back), point);
    stopAgainst(from, velocity);
    if (Math.abs(back) > SKIN / 100) grip.isHeld = false;
  }
}

function stopAgainst(normal: Vector3, motion: Vector3): void {
  normal.scaleAndAddToRef(Math.max(-Vector3.Dot(motion, normal), 0), motion);
}

function flyOn(pose: Pose, fields: Fields, frame: NodeFrame, state: PanState): void {
  const { place } = state;
  const { near } = pose;
  const half = pose.orthoHeight > 0 ? 0 : pose.halfHeightAt(near);
  const radius = Math.max(fields.radius, Math.hypot(near, half, half * frame.aspectRatio) + 2 * SKIN);
  const overlap = frame.overlapSphere(place, radius);
  overlap?.normal.scaleAndAddToRef(overlap.distance, place);
  confine(place.addToRef(step, goal), fields, frame, state);
  goal.subtractToRef(place, step);
  for (let slide = 0; slide < SLIDES && step.length() > 1e-6; slide++) {
    const hit = frame.castSphere(place, place.addToRef(step, to), radius);
    if (!hit) return void place.addInPlace(step);
    const share = Math.min(hit.distance / step.length(), 1);
    step.scaleAndAddToRef(share, place);
    stopAgainst(hit.normal, step.scaleInPlace(1 - share));
    stopAgainst(hit.normal, state.velocity);
    hit.normal.scaleAndAddToRef(SKIN, step);
  }
}

function keepLook(pose: Pose, { handedness }: NodeFrame, { picture, roll }: PanState): void {
  angles.read(pose.rotation, handedness).roll += roll;
  angles.toQuaternion(handedness, picture.rotation);
  picture.jumpTo(pose.position);
  pose.copyFrom(picture);
}

function zoomLens(pose: Pose, { time }: Fields, { input, dt }: NodeFrame, state: PanState): void {
  const slope = Math.tan((pose.fov * RADIANS) / 2);
  const zoom = clamp(state.zoom + Math.log(input.zoom), Math.log(NARROWEST), Math.log(Math.max(WIDEST, 1 / slope)));
  state.zoomLeft = trail(state.zoomLeft + zoom - state.zoom, 0, dt, time);
  state.zoom = zoom;
  const factor = Math.exp(zoom - state.zoomLeft);
  pose.fov = (2 * Math.atan(slope * factor)) / RADIANS;
  pose.orthoHeight *= factor;
}
