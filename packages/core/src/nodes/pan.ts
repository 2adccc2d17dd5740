import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field, type FieldValues } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import type { Pose } from "../contracts/pose.js";
import { trail } from "../maths/dampers.js";
import { confine } from "./panning/bounds.js";
import { angles, flyOn, keepLook, zoomLens } from "./panning/flight.js";
import { groundUnder, restingHeight, slideOver } from "./panning/ground.js";
import { from, goal, hang, PanState, right, step } from "./panning/state.js";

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

export type PanFields = FieldValues<typeof fields>;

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
function drive(pose: Pose, { fly, speed, time }: PanFields, frame: NodeFrame, { velocity }: PanState): void {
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
