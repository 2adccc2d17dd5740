import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { CameraSnapshot } from "babylon-gameplay-cameras";
import type { Game } from "../game.js";

/**
 * Draws the character, or the vehicle that it sits in, where a snapshot's main target is, and clockwork where it was.
 * They are moved only while a frame is drawn, so physics and the live camera never notice. Returns the way to stop.
 */
export function drawAtTarget({ scene, play }: Game, snapshot: () => CameraSnapshot): () => void {
  let putBack: (() => void) | undefined;

  // The camera system's own observer is older, so it has sampled its targets by now.
  const before = scene.onBeforeRenderTargetsRenderObservable.add(() => {
    const { contexts, time } = snapshot();
    const target = contexts.at(-1)?.targets.target;
    let node = play.model ?? play.character?.figure.root;
    if (putBack || !target || !node) return;
    while (node.parent) node = node.parent as TransformNode;
    const moves = [move(node, Vector3.FromArray(target.position), Quaternion.FromArray(target.rotation))];
    for (const piece of play.clockwork ?? []) {
      const [position, rotation] = [new Vector3(), new Quaternion()];
      piece.poseAt(time, position, rotation);
      moves.push(move(piece.root, position, rotation));
    }
    putBack = () => moves.forEach((undo) => undo());
  });
  const restore = (): void => {
    putBack?.();
    putBack = undefined;
  };
  const after = scene.onAfterRenderObservable.add(restore, undefined, true);

  return () => {
    before.remove();
    after.remove();
  };
}

function move(node: TransformNode, to: Vector3, turn: Quaternion): () => void {
  const { position, rotation, rotationQuaternion } = node;
  const angles = rotation.clone();
  const refresh = (): void => [node, ...node.getDescendants()].forEach((each) => each.computeWorldMatrix(true));
  node.position = to;
  node.rotationQuaternion = turn;
  refresh();
  return () => {
    node.position = position;
    node.rotationQuaternion = rotationQuaternion;
    // Babylon zeroes the angles when it is given a quaternion.
    rotation.copyFrom(angles);
    refresh();
  };
}
