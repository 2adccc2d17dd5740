import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import { MAX_FOV } from "../contracts/pose.js";
import { Angles } from "../maths/angles.js";
import { spring } from "../maths/dampers.js";
import { depthToFit, fovToFit } from "../maths/fit.js";
import { Handover } from "../maths/handover.js";
import { RADIANS } from "../maths/scalars.js";
import { forwardToRef, pitchOf, unrotateToRef, yawOf } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";

/** A member with less presence than this has left the picture. */
const GONE = 1e-5;
/** How far ahead a camera that turns looks when there is nobody to look at. */
const RESTING_DEPTH = 10;
/** A member is kept in sight at least this far above its origin, which is often on the floor. */
const LOWEST_SIGHT = 0.5;

const center = new Vector3();
const vector = new Vector3();
const angles = new Angles();

/** A number that springs to its goal. */
class Eased {
  static readonly stored: StoredNames = { value: "Value", speed: "Speed" };

  value = 0;
  speed = 0;

  follow(goal: number, dt: number, time: number): number {
    const sprung = spring(this.value - goal, this.speed, 0, dt, time);
    this.speed = sprung.velocity;
    return (this.value = Math.max(goal + sprung.error, 0));
  }
}

class Member extends Handover {
  static override readonly stored: StoredNames = {
    ...Handover.stored,
    weight: "Weight",
    presence: "Presence",
    offset: "Offset",
    swapOffset: "SwapOffset",
  };

  readonly weight = new Eased();
  /** From 0 to 1, as it joins. */
  readonly presence = new Eased();
  /** From the target to the point that is framed, now and when the target was last swapped. */
  readonly offset = new Vector3();
  readonly swapOffset = new Vector3();
}

/** The members are kept in rows: the first of each entry, then the second of each, as far as the longest list goes. */
function countMembers(entries: readonly { target: string }[], frame: NodeFrame): number {
  let rows = 1;
  for (let index = 0; index < entries.length; index++)
    rows = Math.max(rows, frame.findTargets(entries[index].target).length);
  return rows * entries.length;
}

export const groupFrame: NodeDefinition = defineNode({
  type: "GroupFrame",
  description:
    "Centres on a group of targets, and opens the view until all fit. Put it after `BoomArm` and `Lens`, which give the tightest view, and before `Occlusion`.",

  fields: {
    targets: field.list(
      "The members. One that is not set, or is gone, is left out.",
      field.object("A member, or each member of a list that the game sets.", {
        target: field.string("The name of the target or the list.", { default: "target" }),
        weight: field.number("Its pull on the centre. 0 leaves it out.", { default: 1, min: 0 }),
        radius: field.number("The room kept in view round it.", { default: 1, min: 0, unit: "m" }),
        height: field.number("How far above its origin its middle is.", { default: 0, unit: "m" }),
      }),
      { required: true, min: 1 },
    ),
    fit: field.choice(
      "Moves and backs off, stays put and turns and widens the lens, or moves and grows an orthographic view.",
      ["distance", "fov", "orthoHeight"],
      { default: "distance" },
    ),
    max: field.number("The most that the distance, fov or orthographic height grows to.", { min: 0 }),
    hardZone: field.vector2("The part of the view that all stay in.", { default: [0.9, 0.9], min: 0.01 }),
    time: field.number("How long a member takes to join or leave, or to be followed when it blinks away.", {
      default: 0.4,
      min: 0,
      unit: "s",
    }),
  },

  watches: ({ targets }) => targets.map(({ target }) => target),

  stored: { members: "Members", isNew: "IsNew" },
  start: (_pose, { targets }, frame) => ({
    members: Array.from({ length: countMembers(targets, frame) }, () => new Member()),
    isNew: true,
  }),

  update(pose, { targets, fit, max = Infinity, hardZone, time }, frame, state) {
    const { members } = state;
    const { dt, aspectRatio, handedness } = frame;
    const { position, rotation, pivot } = pose;
    const easing = state.isNew ? 0 : time;
    state.isNew = false;
    let total = 0;
    let absence = 1;
    center.setAll(0);
    const count = countMembers(targets, frame);
    if (members.length > count) members.length = count;
    for (let index = 0; index < count; index++) {
      const entry = targets[index % targets.length];
      const member = (members[index] ??= new Member());
      const target = frame.findTargets(entry.target).at(Math.floor(index / targets.length));
      const goal = target?.isAlive ? entry.weight : 0;
      member.place.addToRef(member.offset, vector).y -= entry.height;
      if (target?.isAlive && member.isSwapped(target, dt)) {
        vector.subtractToRef(member.place, member.swapOffset).scaleInPlace(member.presence.value > GONE ? 1 : 0);
        member.age = 0;
      }
      member.age += dt;
      member.swapOffset.scaleToRef(member.left(time), member.offset).y += entry.height;
      const weight = member.weight.follow(goal, dt, easing);
      absence *= Math.max(1 - member.presence.follow(Math.sign(goal), dt, easing), 0);
      member.place.addToRef(member.offset, vector).subtractInPlace(position).scaleAndAddToRef(weight, center);
      total += weight;
    }

    // As the last member leaves, the centre goes back to where it leaves the pose as it came.
    if (fit === "fov") forwardToRef(rotation, vector).scaleInPlace(RESTING_DEPTH);
    else pivot.subtractToRef(position, vector);
    vector.scaleAndAddToRef(absence, center);
    center.scaleInPlace(1 / (total + absence || 1));
    if (fit === "fov") {
      angles.read(rotation, handedness);
      angles.yaw = yawOf(center, handedness, angles.yaw);
      angles.pitch = pitchOf(center);
      angles.toQuaternion(handedness, rotation);
      center.addInPlace(position);
    } else {
      pose.shift(center.addInPlace(position).subtractToRef(pivot, vector));
      // The centre stays the pivot as the camera backs off, so that occlusion pulls in toward it.
      pose.holdPivot();
    }

    const slope = Math.tan((pose.fov * RADIANS) / 2);
    let size = 0;
    let back = 0;
    for (let index = 0; index < count; index++) {
      const { place, offset, presence } = members[index];
      const entry = targets[index % targets.length];
      const radius = entry.radius * presence.value;
      if (fit !== "fov" && presence.value > 0.5) {
        place.addToRef(offset, vector).y += Math.max(Math.min(radius, LOWEST_SIGHT) - entry.height, 0);
        pose.keepInSight(vector);
      }
      Vector3.LerpToRef(center, place.addToRef(offset, vector), presence.value, vector);
      const { x, y, z } = unrotateToRef(vector.subtractInPlace(position), rotation, vector);
      back = Math.max(back, pose.near * presence.value + radius - z);
      if (fit === "fov") size = Math.max(size, fovToFit(vector, radius, hardZone, aspectRatio));
      else if (fit === "distance") {
        const wide = depthToFit(x, radius, slope * aspectRatio * hardZone.x);
        back = Math.max(back, wide - z, depthToFit(y, radius, slope * hardZone.y) - z);
      } else {
        const wide = (Math.abs(x) + radius) / (aspectRatio * hardZone.x);
        size = Math.max(size, 2 * wide, (2 * (Math.abs(y) + radius)) / hardZone.y);
      }
    }

    if (fit === "fov") pose.fov = Math.max(pose.fov, Math.min(size, max, MAX_FOV));
    else {
      if (fit === "distance") back = Math.min(back, Math.max(max - Vector3.Distance(position, pivot), 0));
      else pose.orthoHeight = Math.max(pose.orthoHeight, Math.min(size, max));
      forwardToRef(rotation, vector).scaleAndAddToRef(-back, position);
    }
  },
});
