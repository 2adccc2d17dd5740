import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Arm, ArmShape } from "../contracts/arm.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import { trail } from "../maths/dampers.js";
import type { Move } from "../maths/move.js";
import { lerp, wrapDegrees } from "../maths/scalars.js";
import { forwardToRef, pitchOf, yawOf } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";

/** A hint with less of a share than this has let go. */
const GONE = 1e-5;
/** A target that is faster than this, in m/s, has moved on from what the player was looking at. */
const WALKING = 0.5;

const way = new Vector3();

class Pull {
  static readonly stored: StoredNames = {
    weight: "Weight",
    share: "Share",
    rested: "Rested",
    zoom: "Zoom",
    height: "Height",
    yaw: "Yaw",
    pitch: "Pitch",
    goalYaw: "GoalYaw",
    goalPitch: "GoalPitch",
    north: "North",
  };

  weight = 0;
  /** The weight, smoothed. */
  share = 0;
  /** For how many seconds it has been free to turn the arm. Negative while the player's look stands. */
  rested = 0;
  /** The player's zoom when the hint began. */
  zoom = 0;
  /** Of the focus, over the target. */
  height = 0;
  /** In the last frame: where the arm looked, where it was drawn to, and the yaw of the scene's +Z. */
  yaw = 0;
  pitch = 0;
  goalYaw = 0;
  goalPitch = 0;
  north = 0;

  note(arm: Arm): this {
    this.yaw = arm.worldYaw;
    this.pitch = arm.worldPitch;
    return this;
  }

  turnWith({ yaw }: Move): void {
    this.yaw += yaw;
    this.goalYaw += yaw;
    this.north += yaw;
  }
}

/**
 * An angle's gap to its goal after a frame in which the goal moved, and something else turned the arm, such as
 * `Recenter` or the arm's own space. That turn is undone as far as the hint has a grip, so the two do not fight.
 */
function gapAfter(gap: number, moved: number, turned: number, grip: number, time: number, frame: NodeFrame): number {
  if (frame.isCut) return gap * (1 - grip);
  moved = wrapDegrees(moved);
  turned = wrapDegrees(turned);
  return trail(gap - turned + moved, moved - turned * (1 - grip), frame.dt, time / grip);
}

export const hint: NodeDefinition = defineNode({
  type: "Hint",
  description:
    "Draws the arm to a direction, a length or a point of interest, and lets go when the player looks. Put it after any `Recenter`.",

  fields: {
    weight: field.number("How strongly it draws, such as `depth('zone', 3)`.", { default: 1, min: 0, max: 1 }),
    yaw: field.number("The yaw in the scene. With a point of interest, a turn to the right of the line to it.", {
      unit: "°",
    }),
    pitch: field.number("The tilt downward. With a point of interest, below the line to it.", { unit: "°" }),
    length: field.number("The arm's length, which may be beyond its zoom's limits.", { min: 0.1, unit: "m" }),
    target: field.string("The name of a target to look toward. While there is none, the weight is 0."),
    height: field.number("How far above that target's origin to look.", { default: 1, unit: "m" }),
    position: field.vector("A point in the scene to look toward instead.", { unit: "m" }),
    time: field.number("How long the arm trails its goal.", { default: 0.6, min: 0, unit: "s" }),
    delay: field.number("How long the player must leave the camera alone.", { default: 1.5, min: 0, unit: "s" }),
  },

  check({ target, position }, report) {
    if (position && target) report.fault(["position"], 'Give "target" or "position", not both.');
  },

  stored: Pull.stored,
  start: (_pose, _fields, { arm }) => new Pull().note(arm),

  steer(arm, fields, frame, pull) {
    const { dt, isCut, scene, handedness, target } = frame;
    const { time, length, yaw, pitch, position, target: name } = fields;
    const { worldYaw, worldPitch, looked } = arm;
    const shape = arm.shape as ArmShape;
    const interest = name ? frame.findTarget(name) : undefined;
    const weight = name && !interest?.isAlive ? 0 : fields.weight;
    const lastShare = isCut ? weight : pull.share;
    const share = isCut ? weight : weight + trail(lastShare - pull.weight, weight - pull.weight, dt, time / 2);
    pull.share = share;
    pull.weight = weight;

    // Zoom from here on scales the hint's length, as it does the player's own.
    if (lastShare < GONE || !pull.zoom) pull.zoom = arm.length / arm.stretch / (shape.length || Infinity);
    const ownLength = pull.zoom * shape.length;
    if (length && ownLength > 0 && share > GONE) arm.stretch = lerp(arm.stretch, length / ownLength, share);

    // What the player has turned to look at stays in view until they move on.
    const idle = shape.input ? frame.idleTime - fields.delay : Infinity;
    if (looked.yaw || looked.pitch) pull.rested = -weight;
    else if (idle < 0) pull.rested = weight && Math.min(pull.rested, 0);
    else if (pull.rested >= 0 || !weight || target.speed > WALKING)
      pull.rested = Math.max(pull.rested, 0) + (isCut ? time + 1 : Math.min(idle, dt));
    const grip = pull.rested > 0 ? ((lastShare + share) / 2) * Math.min(pull.rested / time, 1) : 0;

    // A carrier that turns carries the arm off a direction in the scene, which is one more turn to undo.
    const north = yawOf(forwardToRef(scene.rotation, way), handedness, 0);
    const drift = name || !lastShare ? 0 : north - pull.north;
    pull.north = north;

    if (grip > GONE) {
      const hasPoint = interest ?? position;
      let goalYaw = yaw ?? 0;
      let goalPitch = pitch ?? 0;
      if (interest) way.copyFrom(interest.position).y += fields.height;
      else if (position) position.applyRotationQuaternionToRef(scene.rotation, way).addInPlace(scene.position);
      if (hasPoint) {
        way.subtractInPlace(target.position).y -= pull.height;
        goalPitch += pitchOf(way);
      }
      goalYaw += yawOf(way, handedness, worldYaw - goalYaw);

      // Between limits, the way to the goal may be the long one.
      const ownYaw = arm.yaw;
      let gap = wrapDegrees(worldYaw - goalYaw);
      arm.aim(goalYaw, worldPitch);
      if ((shape.minYaw ?? shape.maxYaw) !== undefined) gap += 360 * Math.round((ownYaw - arm.yaw - gap) / 360);
      gap = gapAfter(gap, goalYaw - pull.goalYaw - drift, worldYaw - pull.yaw - drift, grip, time, frame);
      const tilt = gapAfter(
        worldPitch - goalPitch,
        goalPitch - pull.goalPitch,
        worldPitch - pull.pitch,
        grip,
        time,
        frame,
      );
      arm.aim(
        (hasPoint ?? yaw) === undefined ? worldYaw : goalYaw + gap,
        (hasPoint ?? pitch) === undefined ? worldPitch : goalPitch + tilt,
      );
      pull.goalYaw = goalYaw;
      pull.goalPitch = goalPitch;
    }
    pull.note(arm);
  },

  update(pose, _fields, { arm, target }, pull) {
    // What a later hint did is not to be undone. But `camera` space has turned by now, and that is.
    if (arm.shape?.space !== "camera") pull.note(arm);
    pull.height = pose.focus.y - target.position.y;
  },
});
