import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { markupOf } from "../../../../packages/editor/src/internals.js";
import type { Level, LevelMesh, Triangles } from "../../../../packages/level/src/index.js";
import type { Game } from "../../game.js";

/** The scene's static solids as they are now, with their camera markup. It has no spawn. */
export function levelOf({ scene, cameras, play: { solids, clockwork } }: Game): Level {
  const built = scene.meshes
    .filter((mesh) => mesh.physicsBody?.getMotionType() === PhysicsMotionType.STATIC)
    .map((mesh): LevelMesh => {
      const markup = markupOf(cameras, mesh);
      return { name: mesh.name, triangles: trianglesOf(mesh), copies: 1, markup, colliderGroup: undefined };
    });
  const [min, max] = solids ? [solids.min, solids.max].map((end) => Vector3.FromArray(end)) : emptyBounds();
  const corner = new Vector3();
  for (const { triangles } of built) {
    for (let at = 0; at < triangles.length; at += 3) Vector3.CheckExtends(corner.fromArray(triangles, at), min, max);
  }
  return {
    meshes: [...(solids?.meshes ?? []), ...built],
    min: min.asArray(),
    max: max.asArray(),
    spawn: undefined,
    notes: clockwork?.map(({ root }) => `The ${root.name} moves, so it is left out.`) ?? [],
  };
}

function emptyBounds(): Vector3[] {
  return [Infinity, -Infinity].map((end) => new Vector3(end, end, end));
}

function trianglesOf(mesh: AbstractMesh): Triangles {
  const [positions, indices] = [mesh.getVerticesData("position")!, mesh.getIndices()!];
  const toScene = mesh.computeWorldMatrix(true);
  const triangles = new Float32Array(3 * indices.length);
  const corner = new Vector3();
  // Backwards, since Babylon's builders wind a face the other way.
  indices.forEach((vertex, index) => {
    Vector3.TransformCoordinatesToRef(corner.fromArray(positions, 3 * vertex), toScene, corner);
    corner.toArray(triangles, 3 * (indices.length - 1 - index));
  });
  return triangles;
}
