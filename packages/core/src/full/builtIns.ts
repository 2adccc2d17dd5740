import type { DirectorDefinition } from "../contracts/defineDirector.js";
import type { NodeDefinition } from "../contracts/defineNode.js";
import { bestShot } from "../directors/bestShot.js";
import { priorityQueue } from "../directors/priorityQueue.js";
import { sequence } from "../directors/sequence.js";
import { single } from "../directors/single.js";
import { stateMachine } from "../directors/stateMachine.js";
import { aimAssist } from "../nodes/aimAssist.js";
import { attach } from "../nodes/attach.js";
import { avoid } from "../nodes/avoid.js";
import { boomArm } from "../nodes/boomArm.js";
import { confine } from "../nodes/confine.js";
import { frameNode } from "../nodes/frame.js";
import { groupFrame } from "../nodes/groupFrame.js";
import { hint } from "../nodes/hint.js";
import { holdGround } from "../nodes/holdGround.js";
import { lag } from "../nodes/lag.js";
import { lens } from "../nodes/lens.js";
import { lockOn } from "../nodes/lockOn.js";
import { lookAhead } from "../nodes/lookAhead.js";
import { lookAt } from "../nodes/lookAt.js";
import { mix } from "../nodes/mix.js";
import { occlusion } from "../nodes/occlusion.js";
import { offset } from "../nodes/offset.js";
import { pan } from "../nodes/pan.js";
import { postProcess } from "../nodes/postProcess.js";
import { recenter } from "../nodes/recenter.js";
import { rig } from "../nodes/rig.js";
import { rotate } from "../nodes/rotate.js";
import { set } from "../nodes/set.js";
import { shake } from "../nodes/shake.js";
import { spline } from "../nodes/spline.js";
import { twoShot } from "../nodes/twoShot.js";

/** The declarations of the built-in nodes, for editors and other tools. */
export const builtInNodes: readonly NodeDefinition[] = Object.freeze([
  // Place
  attach,
  offset,
  rotate,
  lag,
  lookAhead,
  holdGround,
  spline,
  confine,
  pan,
  // Arm
  boomArm,
  recenter,
  hint,
  avoid,
  occlusion,
  // Picture
  lens,
  lockOn,
  aimAssist,
  groupFrame,
  twoShot,
  lookAt,
  frameNode,
  shake,
  postProcess,
  // Graph
  rig,
  mix,
  set,
]);

/** The declarations of the built-in directors. */
export const builtInDirectors: readonly DirectorDefinition[] = Object.freeze([
  single,
  priorityQueue,
  stateMachine,
  sequence,
  bestShot,
]);
