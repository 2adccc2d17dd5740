import { ArmSweep, storedArmSweep } from "../collision/armSweep.js";
import { Allowance, storedAllowance } from "../collision/avoidance/allowance.js";
import { Bend, storedBend } from "../collision/avoidance/bend.js";
import { BendSearch, storedBendSearch } from "../collision/avoidance/bendSearch.js";
import { Dodge, storedDodge } from "../collision/avoidance/dodge.js";
import { Eased, storedEased } from "../collision/avoidance/eased.js";
import { Outlook, storedOutlook } from "../collision/avoidance/outlook.js";
import { Plan, storedPlan } from "../collision/avoidance/plan.js";
import { Clearing, storedClearing } from "../collision/clearing.js";
import { Guard, storedGuard } from "../collision/guard.js";
import { Leg, storedLeg } from "../collision/leg.js";
import { Neck, storedNeck } from "../collision/neck.js";
import { PushRelease, storedPushRelease } from "../collision/pushRelease.js";
import { ArmValues, storedArmValues } from "../contracts/arm.js";
import { ArmPath, storedArmPath } from "../contracts/armPath.js";
import { Effects, Grade, storedEffects, storedGrade } from "../contracts/effects.js";
import { Pose, storedPose } from "../contracts/pose.js";
import { storedWallNote, WallNote } from "../contracts/wallNote.js";
import { Angles, storedAngles } from "../maths/angles.js";
import { PointDamper, RotationDamper, storedPointDamper, storedRotationDamper } from "../maths/dampers.js";
import { Compass, storedCompass } from "../maths/heading.js";
import { TumbleDamper, storedTumbleDamper } from "../maths/tumbleDamper.js";
import { FaultLatch, storedFaultLatch } from "../support/faultLatch.js";
import { Move, storedMove } from "../maths/move.js";
import { Cadence, storedCadence } from "../runtime/cadence.js";
import { AssetLayers, storedAssetLayers } from "../runtime/contexts/assetLayers.js";
import { ContextSpace, storedContextSpace } from "../runtime/contexts/contextSpace.js";
import { ContextState, storedContextState } from "../runtime/contexts/contextState.js";
import {
  DirectorRunner,
  DirectorScope,
  RunningDirector,
  storedDirectorRunner,
  storedDirectorScope,
  storedRunningDirector,
} from "../runtime/contexts/directorRunner.js";
import { ParameterSet, storedParameterSet } from "../runtime/contexts/parameterSet.js";
import { Ride, storedRide } from "../runtime/contexts/ride.js";
import { storedTilt, Tilt } from "../runtime/contexts/tilt.js";
import { FrameState, storedFrameState } from "../runtime/frameState.js";
import { AdditiveEntry, AdditiveLayer, storedAdditiveEntry, storedAdditiveLayer } from "../runtime/layers/additive.js";
import { BlendProgress, storedBlendProgress } from "../runtime/layers/blendProgress.js";
import { Detour, storedDetour } from "../runtime/layers/detour.js";
import { Inertia, storedInertia } from "../runtime/layers/inertia.js";
import { MainLayer, storedMainLayer } from "../runtime/layers/main.js";
import { MainEntry, storedMainEntry } from "../runtime/layers/mainEntry.js";
import { ParameterSlot, storedParameterSlot } from "../runtime/parameterSlot.js";
import { Pipeline, storedPipeline } from "../runtime/pipeline.js";
import { NodeInstance, NodeList, storedNodeInstance, storedNodeList } from "../runtime/rigs/nodeList.js";
import { RigArm, storedRigArm } from "../runtime/rigs/rigArm.js";
import { RigInstance, storedRigInstance } from "../runtime/rigs/rigInstance.js";
import { RigScope, storedRigScope } from "../runtime/rigs/rigScope.js";
import { storedTargetBlend, TargetBlend } from "../runtime/targetBlend.js";
import { storedTracker, Tracker } from "../runtime/tracker.js";
import type { StoredNames } from "../support/stored.js";

/** These classes are in most games, so their names stand beside them and not in them: only recording brings them in. */
const NAMES = new Map<unknown, StoredNames>([
  [ArmSweep, storedArmSweep],
  [Allowance, storedAllowance],
  [Bend, storedBend],
  [BendSearch, storedBendSearch],
  [Dodge, storedDodge],
  [Eased, storedEased],
  [Outlook, storedOutlook],
  [Plan, storedPlan],
  [Clearing, storedClearing],
  [Guard, storedGuard],
  [Leg, storedLeg],
  [Neck, storedNeck],
  [PushRelease, storedPushRelease],
  [ArmValues, storedArmValues],
  [ArmPath, storedArmPath],
  [Grade, storedGrade],
  [Effects, storedEffects],
  [Pose, storedPose],
  [WallNote, storedWallNote],
  [AssetLayers, storedAssetLayers],
  [Move, storedMove],
  [Angles, storedAngles],
  [PointDamper, storedPointDamper],
  [RotationDamper, storedRotationDamper],
  [Compass, storedCompass],
  [TumbleDamper, storedTumbleDamper],
  [FaultLatch, storedFaultLatch],
  [Ride, storedRide],
  [Tilt, storedTilt],
  [ContextSpace, storedContextSpace],
  [Detour, storedDetour],
  [TargetBlend, storedTargetBlend],
  [ContextState, storedContextState],
  [RunningDirector, storedRunningDirector],
  [DirectorScope, { ...storedRigScope, ...storedDirectorScope }],
  [DirectorRunner, storedDirectorRunner],
  [ParameterSet, storedParameterSet],
  [FrameState, storedFrameState],
  [AdditiveEntry, storedAdditiveEntry],
  [AdditiveLayer, storedAdditiveLayer],
  [BlendProgress, storedBlendProgress],
  [Inertia, storedInertia],
  [MainEntry, storedMainEntry],
  [MainLayer, storedMainLayer],
  [ParameterSlot, storedParameterSlot],
  [Pipeline, storedPipeline],
  [NodeInstance, storedNodeInstance],
  [NodeList, storedNodeList],
  [RigArm, storedRigArm],
  [RigInstance, storedRigInstance],
  [RigScope, storedRigScope],
  [Cadence, storedCadence],
  [Tracker, storedTracker],
]);

/** The names that a value's class declares, or else the nearest class that it extends. */
export function namesOfClass(value: unknown): StoredNames | undefined {
  let type: unknown = (value as object | undefined)?.constructor;
  const own = (type as { stored?: StoredNames } | undefined)?.stored;
  while (type && !NAMES.has(type)) type = Object.getPrototypeOf(type);
  return own ?? NAMES.get(type);
}
