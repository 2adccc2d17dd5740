import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { spring } from "../maths/dampers.js";
import { clamp, TIME_TOLERANCE } from "../maths/scalars.js";

/** A target that keeps its height to a millimetre for this long stands on something. The top of a jump is briefer. */
const REST_TIME = 0.12;
const REST_HEIGHT = 0.001;
/** Above the last ground it may be a dash or a hang in the air, until it has lasted this long or ends in a jump. */
const HOVER_TIME = 0.35;
/** A climb is judged by its mean height in each beat of this many seconds, which evens out stairs and fixed steps. */
const BEAT = 0.1;
/** A beat is even if its rise is within this many metres of the last one's. A climb takes four of those. */
const EVEN = 0.05;
const EVEN_BEATS = 4;
/** Up to this, as on high stairs, it counts for a part of one. More is a take-off or a landing. */
const JOLT = 0.11;
const ROUGH_SHARE = 0.3;
/** A rise that shrinks by this much in three beats is in free flight: it slows by 2.5 m/s². */
const SLOWING = 0.075;
/** In metres a second. A game's flag is often still set in the frame of a take-off, which is faster than this. */
const TAKE_OFF = 2;
/** A body may sink this far into the floor as it lands, or stop this far above it. */
const SINK = 0.15;
/** A view that is slower than this, in metres a second, is at rest. */
const STILL = 0.01;
/** The share of `maxDistance` that a jump has to itself. In the rest, the view gathers speed. */
const FREE_SHARE = 0.75;

const held = new Vector3();

/** Heights count from where the target started, so a warp changes none. */
class Hold {
  height = 0;
  ground = 0;
  view = 0;
  velocity = 0;
  /** One over the time in which the view must follow, to keep up with a fall or a launch. */
  haste = 0;
  restHeight = 0;
  restTime = 0;
  beatTime = 0;
  /** The mean height of this beat so far, and of the five before it. */
  readonly means = [0, 0, 0, 0, 0, 0];
  evenBeats = 0;
}

/** The ground for a target that stands at a height. A view at rest stays so for a landing that is only a little off. */
const groundAt = (state: Hold, height: number): number =>
  Math.abs(state.velocity) < STILL && Math.abs(height - state.ground) < SINK ? state.ground : height;

/** Ends a beat, and tells whether something carries the target: a slope, stairs, a ladder or a lift. */
const endBeat = (state: Hold): boolean => {
  const means = state.means;
  const rise = means[0] - means[1];
  const lastRise = means[1] - means[2];
  const change = Math.abs(rise - lastRise);
  state.evenBeats = change < JOLT ? state.evenBeats + (change < EVEN ? 1 : ROUGH_SHARE) : 0;
  // A landing that has just begun hides the slowing from the newest beat, but not from the one before.
  const slowing = Math.max(means[3] - means[4] - rise, means[4] - means[5] - lastRise);
  means.copyWithin(1, 0);
  means[0] = state.beatTime = 0;
  return state.evenBeats >= EVEN_BEATS && slowing < SLOWING;
};

export const holdGround: NodeDefinition = defineNode({
  type: "HoldGround",
  description:
    "Keeps the pose's height through a jump, and follows landings, climbs and falls. Put it after the arm, and before `Avoid` and `Occlusion`.",

  fields: {
    time: field.number("How long it trails the ground. In a fast fall, it is quicker.", {
      default: 0.3,
      min: 0,
      unit: "s",
    }),
    maxDistance: field.number(
      "The farthest it may fall behind. A jump of up to three quarters of this moves nothing.",
      {
        default: 3,
        min: 0.01,
        unit: "m",
      },
    ),
    grounded: field.boolean("Whether the target stands or climbs. If left out, its movement tells."),
    clearance: field.number(
      "For one before the arm, which holds the pivot: it then only lowers that, and keeps it this far above any body under the target.",
      { min: 0, unit: "m" },
    ),
  },

  stored: {
    height: "Height",
    ground: "Ground",
    view: "View",
    velocity: "Velocity",
    haste: "Haste",
    restHeight: "RestHeight",
    restTime: "RestTime",
    beatTime: "BeatTime",
    means: "Means",
    evenBeats: "EvenBeats",
  },
  start: () => new Hold(),

  update(pose, { time, maxDistance, grounded, clearance }, frame, state) {
    const dt = frame.dt;
    const rise = frame.isCut ? 0 : frame.target.step.y;
    const end = state.height + rise;
    const free = maxDistance * FREE_SHARE;
    const mayStand = grounded !== false;
    state.restTime += dt;
    if (Math.abs(end - state.restHeight) > REST_HEIGHT) {
      if (mayStand && rise > 0 && state.restTime > REST_TIME) state.ground = groundAt(state, state.height);
      state.restHeight = end;
      state.restTime = 0;
    }
    const isStanding =
      (mayStand && state.restTime > (end > state.ground ? HOVER_TIME : REST_TIME)) ||
      (grounded && rise < TAKE_OFF * dt);

    // Slices end where beats do, at any frame rate. Of a very long frame, the last second will do.
    for (let left = Math.min(dt, 1); left > TIME_TOLERANCE;) {
      const slice = Math.min(left, BEAT - state.beatTime);
      left -= slice;
      const height = end - (rise * left) / dt;
      state.means[0] += (((state.height + height) / 2) * slice) / BEAT;
      state.height = height;

      const ground = isStanding ? groundAt(state, height) : clamp(state.ground, height - free, height + SINK);
      const push = isStanding ? 0 : (ground - state.ground) / slice;
      // It fades slowly enough to brake the view after a landing, short of the ground.
      state.haste = Math.max(state.haste * Math.exp(-slice / time), push / (maxDistance - free), -push / free);
      const sprung = spring(
        state.view - state.ground,
        state.velocity,
        ground - state.ground,
        slice,
        Math.min(time, 1 / state.haste),
      );
      state.view = ground + sprung.error;
      state.velocity = sprung.velocity;
      state.ground = ground;

      // The newest beat may hold the start of a jump, so the one before it counts.
      if ((state.beatTime += slice) > BEAT - TIME_TOLERANCE && endBeat(state) && mayStand && !isStanding)
        state.ground = clamp(groundAt(state, state.means[2]), height - free, height + SINK);
    }

    let lag = clamp(state.view - end, -maxDistance, maxDistance);
    state.view = (state.height = end) + lag;
    if (clearance) {
      // A pivot that stayed down would be dragged through whatever the target jumps over.
      held.copyFrom(pose.focus).y += lag -= clearance;
      lag = Math.min(lag * frame.cast(pose.focus, held, SINK) + clearance, 0);
    }
    // This takes the place of any earlier lag in height, which then moves only the pivot.
    held.copyFrom(pose.position).y += lag + pose.focus.y - pose.pivot.y;
    pose.trailTo(held);
  },
});
