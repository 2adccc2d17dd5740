export type { Level, LevelMesh, Point, Sources, Spawn, Triangles } from "./level.js";
export { floorsAt } from "./floors.js";
export { checkFileSize } from "./limits.js";
export { readLevel, readLevelToShow, MESH_NUMBER } from "./readLevel.js";
