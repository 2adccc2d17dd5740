export { createCameraSystem, type LeanCameraSystem, type LeanOptions } from "./leanCameraSystem.js";
export type { CameraFeature } from "../host/feature.js";
export { smoothBetweenSteps } from "../targets/smoothing/smoothBetweenSteps.js";
export type { StepClock } from "../targets/smoothing/smoothedNode.js";

export { aroundFeature } from "../features/around/feature.js";
export { carriersFeature } from "../features/carriers/feature.js";
export { collidersFeature } from "../features/havok/collidersFeature.js";
export { fadingFeature } from "../features/fading/feature.js";
export { havokFeature } from "../features/havok/feature.js";
export { inputFeature } from "../features/input/feature.js";
export { inspectFeature } from "../features/inspect/feature.js";
export { moveFeature } from "../features/input/moving/feature.js";
export { postProcessingFeature } from "../features/postProcess/feature.js";
export { recordingFeature } from "../features/recording/feature.js";

// A bundler drops each of these files that a game does not use. Their names are also listed in advice.ts.
export { aimAssist as aimAssistNode } from "../../../core/src/nodes/aimAssist.js";
export { attach as attachNode } from "../../../core/src/nodes/attach.js";
export { avoid as avoidNode } from "../../../core/src/nodes/avoid.js";
export { boomArm as boomArmNode } from "../../../core/src/nodes/boomArm.js";
export { confine as confineNode } from "../../../core/src/nodes/confine.js";
export { frameNode } from "../../../core/src/nodes/frame.js";
export { groupFrame as groupFrameNode } from "../../../core/src/nodes/groupFrame.js";
export { hint as hintNode } from "../../../core/src/nodes/hint.js";
export { holdGround as holdGroundNode } from "../../../core/src/nodes/holdGround.js";
export { twoShot as twoShotNode } from "../../../core/src/nodes/twoShot.js";
export { lag as lagNode } from "../../../core/src/nodes/lag.js";
export { lens as lensNode } from "../../../core/src/nodes/lens.js";
export { lockOn as lockOnNode } from "../../../core/src/nodes/lockOn.js";
export { lookAhead as lookAheadNode } from "../../../core/src/nodes/lookAhead.js";
export { lookAt as lookAtNode } from "../../../core/src/nodes/lookAt.js";
export { mix as mixNode } from "../../../core/src/nodes/mix.js";
export { occlusion as occlusionNode } from "../../../core/src/nodes/occlusion.js";
export { offset as offsetNode } from "../../../core/src/nodes/offset.js";
export { pan as panNode } from "../../../core/src/nodes/pan.js";
export { postProcess as postProcessNode } from "../../../core/src/nodes/postProcess.js";
export { recenter as recenterNode } from "../../../core/src/nodes/recenter.js";
export { rig as rigNode } from "../../../core/src/nodes/rig.js";
export { rotate as rotateNode } from "../../../core/src/nodes/rotate.js";
export { set as setNode } from "../../../core/src/nodes/set.js";
export { shake as shakeNode } from "../../../core/src/nodes/shake.js";
export { spline as splineNode } from "../../../core/src/nodes/spline.js";

export { bestShot as bestShotDirector } from "../../../core/src/directors/bestShot.js";
export { priorityQueue as priorityQueueDirector } from "../../../core/src/directors/priorityQueue.js";
export { sequence as sequenceDirector } from "../../../core/src/directors/sequence.js";
export { stateMachine as stateMachineDirector } from "../../../core/src/directors/stateMachine.js";
