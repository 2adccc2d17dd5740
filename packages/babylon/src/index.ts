export * from "../../core/src/index.js";
export { CameraSystem, type CameraSystemOptions } from "./cameraSystem.js";
export type { CameraInputSettings } from "./input/settings.js";
export type { CameraTarget } from "./targets.js";
export type { Obstacles } from "./obstacles/obstacles.js";
export type { ObstacleOptions } from "./obstacles/options.js";
