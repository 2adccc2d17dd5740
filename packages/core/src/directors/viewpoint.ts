import type { RigChoice } from "../asset/definition.js";
import type { Frame } from "../rig/frame.js";
import { RigInstance } from "../rig/instance.js";
import { Pose } from "../rig/pose.js";
import type { RigPick } from "./defineDirector.js";

/** A copy of each rig, which is never shown and keeps nothing from one trial to the next. */
const standIns = new WeakMap<Frame, WeakMap<RigChoice, RigInstance>>();
const start = new Pose();

/** The pose that a rig has on Main, or else the one that it would start with, apart from the Base layer. */
export function viewpointOf({ _choice: choice }: RigPick, frame: Frame, isAfresh: boolean): Pose | undefined {
  if (!choice) return undefined;
  const { context, parameters, target, shared } = frame;
  const { entries } = context.engine.main;
  for (let index = 0; index < entries.length && !isAfresh; index++) {
    const { rig, subject } = entries[index];
    if (rig.choice === choice && subject === context.subject && rig.hasPose) return rig.pose;
  }

  const rigs = standIns.get(frame) ?? new WeakMap<RigChoice, RigInstance>();
  const rig = rigs.get(choice) ?? new RigInstance(context, { choice, parameters }, target);
  standIns.set(frame, rigs.set(choice, rig));
  rig.frame.parameters = parameters;
  rig.frame.target = target;
  rig.arm.start.heading = target.heading;
  start.position.copyFrom(target.position);
  start.rotation.copyFrom(target.headingRotation);
  start.fov = shared.fov;
  start._settle();
  try {
    rig.arm.reshape(rig.nodes);
    rig.arm.restart();
    const pose = rig.rehearse(start);
    rig.isFailing = false;
    return pose;
  } catch (error) {
    if (!rig.isFailing) shared.events.error(error, context, choice.name);
    rig.isFailing = true;
    return undefined;
  }
}
