import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { CameraSnapshot } from "babylon-gameplay-cameras";
import type { Game } from "../game.js";
import type { Play } from "../levels/level.js";

/**
 * Draws the characters and vehicles where a snapshot's main targets are, and clockwork where it was.
 * They are moved only while a frame is drawn, so physics and the live camera never notice. Returns the way to stop.
 */
export function drawAtTarget({ scene, play }: Game, snapshot: () => CameraSnapshot): () => void {
  let putBack: (() => void) | undefined;

  // The camera system's own observer is older, so it has sampled its targets by now.
  const before = scene.onBeforeRenderTargetsRenderObservable.add(() => {
    const { contexts, time } = snapshot();
    const cast = castOf(play, contexts);
    if (putBack || cast.length === 0) return;
    const undoRole = play.actors?.length === cast.length ? play.showAs?.(cast.at(-1)!.node) : undefined;
    const moves = cast.flatMap(({ node, target: { position, rotation } }) =>
      node.parent ? [] : [move(node, Vector3.FromArray(position), Quaternion.FromArray(rotation))],
    );
    for (const piece of play.clockwork ?? []) {
      const [position, rotation] = [new Vector3(), new Quaternion()];
      piece.poseAt(time, position, rotation);
      moves.push(move(piece.root, position, rotation));
    }
    putBack = () => {
      for (const undo of moves) undo();
      undoRole?.();
      for (const { node } of cast) refresh(node);
    };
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

type Context = CameraSnapshot["contexts"][number];

/** What to draw at each context's target, with the player last. In another scene's recording, that is the present player. */
function castOf(play: Play, contexts: Context[]): { node: TransformNode; target: Context["targets"][string] }[] {
  const { actors } = play;
  if (actors?.length === contexts.length) {
    const asPushed = [...contexts].sort((a, b) => a.id - b.id);
    return contexts.map((context) => ({ node: actors[asPushed.indexOf(context)], target: context.targets.target }));
  }
  let node = play.model ?? play.character?.figure.root;
  while (node?.parent) node = node.parent as TransformNode;
  const target = contexts.at(-1)?.targets.target;
  return node && target ? [{ node, target }] : [];
}

function refresh(node: TransformNode): void {
  for (const each of [node, ...node.getDescendants()]) each.computeWorldMatrix(true);
}

function move(node: TransformNode, to: Vector3, turn: Quaternion): () => void {
  const { position, rotation, rotationQuaternion } = node;
  const angles = rotation.clone();
  node.position = to;
  node.rotationQuaternion = turn;
  refresh(node);
  return () => {
    node.position = position;
    node.rotationQuaternion = rotationQuaternion;
    // Babylon zeroes the angles when it is given a quaternion.
    rotation.copyFrom(angles);
    refresh(node);
  };
}
