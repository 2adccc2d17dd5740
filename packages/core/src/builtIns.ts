import type { DirectorDefinition } from "./directors/defineDirector.js";
import { priorityQueue } from "./directors/priorityQueue.js";
import { single } from "./directors/single.js";
import { stateMachine } from "./directors/stateMachine.js";
import { boomArm } from "./nodes/boomArm.js";
import { lag } from "./nodes/lag.js";
import { lens } from "./nodes/lens.js";
import { occlusion } from "./nodes/occlusion.js";
import { offset } from "./nodes/offset.js";
import { recenter } from "./nodes/recenter.js";
import type { NodeDefinition } from "./rig/defineNode.js";

/** The declarations of the built-in nodes, for editors and other tools. */
export const builtInNodes: readonly NodeDefinition[] = Object.freeze([offset, lag, boomArm, occlusion, lens, recenter]);

/** The declarations of the built-in directors. */
export const builtInDirectors: readonly DirectorDefinition[] = Object.freeze([single, priorityQueue, stateMachine]);
