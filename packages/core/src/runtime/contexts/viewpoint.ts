import type { CompiledPick, RigChoice } from "../../asset/definition.js";
import type { DirectorFrame } from "../../contracts/nodeFrame.js";
import { Pose } from "../../contracts/pose.js";
import { RigInstance } from "../rigs/rigInstance.js";
import type { RigScope } from "../rigs/rigScope.js";
import type { ContextState } from "./contextState.js";

/** A copy of each rig, which is never shown and keeps nothing from one trial to the next. */
const standIns = new WeakMap<RigScope, WeakMap<RigChoice, RigInstance>>();
const start = new Pose();

/** The pose that a rig has on Main, or else the one that it would start with, apart from the Base layer. */
export function viewpointOf(
  { choice }: CompiledPick,
  directorFrame: DirectorFrame,
  isAfresh: boolean,
): Pose | undefined {
  if (!choice) return undefined;
  const scope = directorFrame as RigScope;
  const { parameters, target, frame } = scope;
  const context = scope.context as ContextState;
  const { entries } = context.pipeline.main;
  for (let index = 0; index < entries.length && !isAfresh; index++) {
    const { rig, subject } = entries[index];
    if (rig.choice === choice && subject === context.subject && rig.hasPose) return rig.pose;
  }

  const rigs = standIns.get(scope) ?? new WeakMap<RigChoice, RigInstance>();
  const rig = rigs.get(choice) ?? new RigInstance(context, { choice, parameters }, target);
  standIns.set(scope, rigs.set(choice, rig));
  rig.scope.parameters = parameters;
  rig.scope.target = target;
  rig.arm.start.heading = target.heading;
  start.position.copyFrom(target.position);
  start.rotation.copyFrom(target.headingRotation);
  start.fov = frame.fov;
  start._settle();
  try {
    rig.arm.reshape(rig.nodes);
    rig.arm.restart();
    const pose = rig.rehearse(start);
    rig.faults.pass();
    return pose;
  } catch (error) {
    if (rig.faults.fail()) context.report(error, choice.name);
    return undefined;
  }
}
