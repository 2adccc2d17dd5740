import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineDirector, type DirectorDefinition } from "../contracts/defineDirector.js";
import { field, type FieldValues } from "../contracts/field.js";
import type { DirectorFrame } from "../contracts/nodeFrame.js";
import type { Pose } from "../contracts/pose.js";
import { TIME_TOLERANCE } from "../maths/scalars.js";
import { unrotateToRef } from "../maths/space.js";
import { viewpointOf } from "../runtime/contexts/viewpoint.js";
import type { DirectorScope } from "../runtime/contexts/directorRunner.js";

/** Trying a rig costs more than running it, so it is not done in every frame. */
const LOOK_INTERVAL = 0.1;

const subject = new Vector3();
const seen = new Vector3();

const bestShotFields = {
  entries: field.list(
    "The candidates.",
    field.object("A candidate.", {
      rig: field.pick("The rig, which is tried out to find its view.", { required: true }),
      priority: field.number("Of those with a clear view, the higher wins.", { default: 0 }),
      when: field.boolean("It is a candidate while this holds.", { default: true }),
      position: field.vector("A place to judge the view from instead. A nested director needs it.", { unit: "m" }),
    }),
    { required: true, min: 1 },
  ),
  target: field.string("The target to see. While it is not set or is gone, the main one.", { default: "target" }),
  offset: field.vector("The point to see, as `[right, up, forward]` from the target.", {
    default: [0, 1, 0],
    unit: "m",
  }),
  radius: field.number("How much room the line of sight needs.", { default: 0.1, min: 0.01, unit: "m" }),
  minTime: field.number("How long a shot lasts at least.", { default: 1, min: 0, unit: "s" }),
  delay: field.number("How long another must have been better before it takes over.", {
    default: 0.3,
    min: 0,
    unit: "s",
  }),
};

interface Shot {
  isOn: boolean;
  isClear: boolean;
  priority: number;
  distance: number;
  /** How long it has been better than the current shot. */
  lead: number;
}

export const bestShot: DirectorDefinition = defineDirector({
  type: "BestShot",
  description:
    "Picks the highest priority that has the target in frame with nothing in the way, looking ten times a second. " +
    "Each rig is judged on top of the Base layer. On a tie the current shot stays, or else the nearest wins.",
  fields: bestShotFields,

  check({ entries }, report) {
    entries.forEach((entry, index) => {
      if (entry.rig.name === "" && !entry.position) {
        report.fault(["entries", index], 'A nested director needs a "position" of three numbers.');
      }
    });
  },

  watches: ({ target }) => target,

  stored: {
    shots: ["Shots", { isOn: "IsOn", isClear: "IsClear", priority: "Priority", distance: "Distance", lead: "Lead" }],
    picked: "Picked",
    time: "Time",
    sinceLook: "SinceLook",
  },
  start: () => ({ shots: [] as Shot[], picked: -1, time: 0, sinceLook: 0 }),

  pick(fields, frame, state) {
    const { entries, delay } = fields;
    const { shots } = state;
    // After a cut, a spell under another context or a reload, what was seen before says nothing.
    const isAfresh = frame.isCut || shots.length !== entries.length;
    state.time += frame.dt;
    state.sinceLook += frame.dt;
    shots.length = entries.length;
    let mustLook = isAfresh || state.sinceLook >= LOOK_INTERVAL - TIME_TOLERANCE;
    if (mustLook) state.sinceLook = (state.sinceLook + TIME_TOLERANCE) % LOOK_INTERVAL;
    for (let index = 0; index < entries.length; index++) {
      const shot = (shots[index] ??= { isOn: false, isClear: false, priority: 0, distance: 0, lead: 0 });
      const { when, priority } = entries[index];
      mustLook ||= when !== shot.isOn;
      shot.isOn = when;
      shot.priority = priority;
    }
    if (mustLook) look(fields, frame, shots, isAfresh);

    const current = !isAfresh && state.picked >= 0 && shots[state.picked].isOn ? shots[state.picked] : undefined;
    const mayLeave = state.time >= fields.minTime - TIME_TOLERANCE;
    let best = -1;
    for (let index = 0; index < shots.length; index++) {
      const shot = shots[index];
      const leads = !!current && shot.isClear && compare(shot, current) > 0;
      shot.lead = leads ? shot.lead + frame.dt : 0;
      if (current ? !(leads && mayLeave && shot.lead >= delay - TIME_TOLERANCE) : !shot.isOn) continue;
      if (best < 0 || (compare(shot, shots[best]) || shots[best].distance - shot.distance) > 0) best = index;
    }
    if (best >= 0 || !current) {
      state.picked = best;
      state.time = 0;
    }
    return state.picked < 0 ? undefined : entries[state.picked].rig;
  },

  explain: (_fields, { picked, shots }) =>
    picked < 0 ? "no entry holds" : `entries[${picked}] has ${shots[picked].isClear ? "a" : "no"} clear view`,
});

function compare(shot: Shot, other: Shot): number {
  return Number(shot.isClear) - Number(other.isClear) || shot.priority - other.priority;
}

function look(
  fields: FieldValues<typeof bestShotFields>,
  frame: DirectorFrame,
  shots: Shot[],
  isAfresh: boolean,
): void {
  const { entries, radius } = fields;
  const named = frame.findTarget(fields.target);
  const target = named?.isAlive ? named : frame.target;
  subject.copyFrom(fields.offset).x *= frame.handedness;
  subject.applyRotationQuaternionInPlace(target.headingRotation).addInPlace(target.position);

  for (let index = 0; index < shots.length; index++) {
    const shot = shots[index];
    const { rig, position } = entries[index];
    const pose = shot.isOn && !position ? viewpointOf(rig, frame, isAfresh) : undefined;
    const from = position ?? pose?.position;
    shot.distance = from ? Vector3.Distance(from, subject) : Number.MAX_VALUE;
    // From the target, so that a camera inside a wall is blocked, and one that hangs on a wall is not.
    shot.isClear =
      shot.isOn &&
      !!from &&
      (!pose || isInFrame(pose, pose._effects.aspectRatioIn((frame as DirectorScope).frame))) &&
      (1 - frame.cast(subject, from, radius)) * shot.distance <= radius;
  }
}

function isInFrame(pose: Pose, aspectRatio: number): boolean {
  unrotateToRef(subject.subtractToRef(pose.position, seen), pose.rotation, seen);
  const height = pose.halfHeightAt(seen.z);
  const isInRange = seen.z > 0 && (pose.far === 0 || seen.z <= pose.far);
  return isInRange && Math.abs(seen.y) <= height && Math.abs(seen.x) <= height * aspectRatio;
}
