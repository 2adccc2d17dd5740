import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Node } from "@babylonjs/core/node.js";
import type { IDisposable } from "@babylonjs/core/scene.js";
import { quote } from "../../../../core/src/support/names.js";
import { checkKeys } from "../../../../core/src/support/options.js";
import { hasInternals } from "../../support/internals.js";
import { refuseSecondCopy } from "../../support/secondCopy.js";
import { type SmoothedScene, smoothing } from "./link.js";
import { CLOCK_NEEDS, isValidClock, SceneSmoother } from "./sceneSmoother.js";
import type { NodeInternals, StepClock } from "./smoothedNode.js";

const CALL = "smoothBetweenSteps";

/**
 * Draws a node that moves in fixed steps between its last two, with all that hangs from it, and lets cameras follow it
 * there. The simulation is not changed. The steps are Babylon's, unless you pass the `clock` of your own loop. It ends
 * when the result or the node is disposed.
 */
export function smoothBetweenSteps(node: TransformNode, options: { clock?: StepClock } = {}): IDisposable {
  checkNode(node);
  checkKeys(CALL, options, ["clock"]);
  const { clock } = options;
  if (clock !== undefined && !isValidClock(clock)) throw new TypeError(`${CALL}: clock ${CLOCK_NEEDS}`);
  const { _currentRenderId: renderId, _children: children } = node as unknown as NodeInternals;
  if (!hasInternals(CALL, { "Node._currentRenderId": renderId, "Node._children": children })) return { dispose() {} };
  const scene: SmoothedScene<SceneSmoother> = node.getScene();
  return { dispose: (scene[smoothing] ?? new SceneSmoother(scene)).add(node, clock) };
}

function checkNode(node: TransformNode): void {
  refuseSecondCopy(CALL, node);
  // Not `instanceof TransformNode`, which would bring that class in. A bone has a `scaling` too.
  if (!(node instanceof Node && "billboardMode" in node)) {
    const given = node as Partial<Node> | null | undefined;
    const what =
      typeof given === "object" && given ? (given.getClassName?.() ?? given.constructor?.name) : quote(given);
    throw new TypeError(`${CALL}: Expected the mesh or TransformNode that the steps move, not ${what}.`);
  }
  if (node.isDisposed()) throw new Error(`${CALL}: "${node.name}" is disposed.`);
  if (node.isWorldMatrixFrozen) throw new Error(`${CALL}: "${node.name}" cannot move, as its world matrix is frozen.`);
  if (node.physicsBody?.numInstances) {
    throw new Error(`${CALL}: the bodies of "${node.name}" are thin instances, which have no node to smooth.`);
  }
}
