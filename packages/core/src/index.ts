export type { LayerName } from "./asset/definition.js";
export { CameraAssetError, type CameraAssetIssue } from "./asset/issues.js";
export { lintCameraAsset } from "./asset/lint.js";
export { CameraAsset, type CameraAssetSource, parseCameraAsset, type ParseOptions } from "./asset/parse.js";
export { createAssetSchema } from "./asset/schema.js";
export { builtInDirectors, builtInNodes } from "./builtIns.js";
export {
  type AddRigOptions,
  CameraContext,
  type CameraView,
  type ParameterInput,
  type RigHandle,
} from "./context/cameraContext.js";
export { defineDirector, type DirectorDefinition, type RigPick } from "./directors/defineDirector.js";
export { CameraSystemEvaluator, type EvaluatorOptions, type PushOptions } from "./evaluator.js";
export type { BlendEndedEvent, CameraErrorEvent, RigEvent } from "./events.js";
export type { CurvePoints } from "./fields/curve.js";
export { field } from "./fields/field.js";
export type { Field, FieldMaker, FieldOf, FieldOptions, Fields, FieldValues } from "./fields/field.js";
export type { ParameterInfo, ParameterValue } from "./fields/parameters.js";
export type { CameraSnapshot } from "./inspect.js";
export type { BlendOptions } from "./layers/blend.js";
export type { ImpulseOptions } from "./layers/shaking.js";
export type { Orientation, TransitionOptions } from "./layers/transitions.js";
export { type Space, WorldPoint } from "./maths/space.js";
export { CameraRecordingError } from "./recording/format.js";
export type { CameraRecorder, RecordOptions } from "./recording/recorder.js";
export { CameraReplay, type ReplayOptions } from "./recording/replay.js";
export type { Arm, ArmShape } from "./rig/arm.js";
export { type CheckReport, defineNode, type NodeDefinition } from "./rig/defineNode.js";
export type { DirectorFrame, NodeFrame } from "./rig/frame.js";
export type { SubRig } from "./rig/nodeList.js";
export type { CameraPose, Pose } from "./rig/pose.js";
export type { TargetState } from "./rig/tracker.js";
export type { CollisionHit, CollisionQueries, Target, TargetLens } from "./world.js";
export type { Zone, ZoneShape } from "./zones.js";
