import type { CompiledPick, RigChoice } from "../../asset/definition.js";
import type { Direction } from "../../contracts/arm.js";
import type { DirectorFrame } from "../../contracts/nodeFrame.js";
import { mixNearPoses } from "../../contracts/mixPoses.js";
import { Pose } from "../../contracts/pose.js";
import { aimArm } from "../rigs/orientation.js";
import { RigInstance, type RigSource } from "../rigs/rigInstance.js";
import type { RigScope } from "../rigs/rigScope.js";
import type { ContextState } from "./contextState.js";
import type { DirectorScope } from "./directorRunner.js";

/** A copy of each rig, which is never shown and keeps nothing from one trial to the next. */
const standIns = new WeakMap<RigScope, WeakMap<RigChoice, RigInstance>>();
const start = new Pose();
const blank = new Pose();

/** The pose that a rig has on Main, or else the one that it would start with on top of the Base layer. */
export function viewpointOf(
  { choice }: CompiledPick,
  directorFrame: DirectorFrame,
  isAfresh: boolean,
): Pose | undefined {
  if (!choice) return undefined;
  const scope = directorFrame as DirectorScope;
  const context = scope.context as ContextState;
  const { entries } = context.pipeline.main;
  for (let index = 0; index < entries.length && !isAfresh; index++) {
    const { rig, subject } = entries[index];
    if (rig.choice === choice && subject === context.subject && !rig.targets && rig.hasPose) return rig.pose;
  }

  findStart(scope, context, isAfresh);
  const steered = scope.frame.hasFirstWallRules ? undefined : context.pipeline.main.steered;
  return rehearse(scope, { choice, parameters: scope.parameters }, context.zooms.get(choice.name)?.factor, steered);
}

/** Leaves in `start` the pose that Base hands to a Main rig. Directors run first, so Base has not run in this frame. */
function findStart(scope: RigScope, context: ContextState, isAfresh: boolean): void {
  const { target, frame } = scope;
  start.copyFrom(blank);
  start.jumpTo(target.position);
  start.rotation.copyFrom(target.headingRotation);
  start.fov = frame.fov;
  start.far = frame.far;
  start._settle();

  const { entries } = context.layers.base;
  if (isAfresh) {
    // The asset's own rigs may not have been switched on yet.
    for (const { layer, choice, isTrigger, when } of context.definition.layers) {
      if (layer !== "base" || isTrigger || choice.duration < Infinity || !when(context.scope)) continue;
      start.copyFrom(rehearse(scope, { choice, parameters: context.parameters.slots }) ?? start);
    }
  }
  for (let index = 0; index < entries.length; index++) {
    const { rig, id, isLeaving, weight, progress } = entries[index];
    if (isAfresh && (id === 0 || isLeaving)) continue;
    const result = !isAfresh && rig.hasPose ? rig.pose : rehearse(scope, rig);
    if (!result) continue;
    if (isAfresh || weight >= 1) start.copyFrom(result);
    else if (weight > 0) mixNearPoses(start, result, weight, progress.blend.path !== "straight", frame.handedness);
  }
}

/** What a rig would make of `start` in its first frame, or nothing if it fails. An arm with input would be `steered`. */
function rehearse(
  scope: RigScope,
  { choice, parameters, targets }: RigSource,
  zoom = 1,
  steered?: Direction,
): Pose | undefined {
  const { context, target } = scope;
  const rigs = standIns.get(scope) ?? new WeakMap<RigChoice, RigInstance>();
  const rig = rigs.get(choice) ?? new RigInstance(context, { choice, parameters }, target);
  standIns.set(scope, rigs.set(choice, rig));
  rig.scope.parameters = parameters;
  rig.scope.targets = targets;
  rig.scope.follow(target);
  rig.arm.start.heading = rig.scope.target.heading;
  rig.arm.zoom = zoom;
  try {
    rig.arm.reshape(rig.nodes);
    rig.arm.restart();
    if (steered && rig.arm.shape?.input) aimArm(rig, start, steered);
    else rig.arm.lookYaw = rig.arm.lookPitch = 0;
    const pose = rig.rehearse(start);
    rig.faults.pass();
    return pose;
  } catch (error) {
    if (rig.faults.fail()) context.report(error, choice.name);
    return undefined;
  } finally {
    // The copy outlives a rig that was added with targets of its own.
    rig.scope.targets = undefined;
    rig.scope.follow(target);
  }
}
