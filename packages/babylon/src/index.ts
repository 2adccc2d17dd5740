export * from "../../core/src/index.js";
export { CameraSystem } from "./full/cameraSystem.js";
export type { CameraSystemOptions } from "./host/options.js";
export type { CameraInputSettings } from "./host/inputSettings.js";
export type { CameraTarget } from "./targets/targets.js";
export type { Obstacles } from "./obstacles/obstacles.js";
export type { ObstacleOptions } from "./obstacles/options.js";
export { smoothBetweenSteps } from "./targets/smoothing/smoothBetweenSteps.js";
export type { StepClock } from "./targets/smoothing/smoothedNode.js";
