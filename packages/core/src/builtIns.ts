import type { DirectorDefinition } from "./directors/defineDirector.js";
import { priorityQueue } from "./directors/priorityQueue.js";
import { single } from "./directors/single.js";
import { stateMachine } from "./directors/stateMachine.js";
import { attach } from "./nodes/attach.js";
import { boomArm } from "./nodes/boomArm.js";
import { frameNode } from "./nodes/frame.js";
import { lag } from "./nodes/lag.js";
import { lens } from "./nodes/lens.js";
import { lookAhead } from "./nodes/lookAhead.js";
import { lookAt } from "./nodes/lookAt.js";
import { mix } from "./nodes/mix.js";
import { occlusion } from "./nodes/occlusion.js";
import { offset } from "./nodes/offset.js";
import { recenter } from "./nodes/recenter.js";
import { rig } from "./nodes/rig.js";
import { rotate } from "./nodes/rotate.js";
import { set } from "./nodes/set.js";
import { shake } from "./nodes/shake.js";
import type { NodeDefinition } from "./rig/defineNode.js";

/** The declarations of the built-in nodes, for editors and other tools. */
export const builtInNodes: readonly NodeDefinition[] = Object.freeze([
  // Place
  attach,
  offset,
  rotate,
  lag,
  lookAhead,
  // Arm
  boomArm,
  recenter,
  occlusion,
  // Picture
  lens,
  lookAt,
  frameNode,
  shake,
  // Graph
  rig,
  mix,
  set,
]);

/** The declarations of the built-in directors. */
export const builtInDirectors: readonly DirectorDefinition[] = Object.freeze([single, priorityQueue, stateMachine]);
