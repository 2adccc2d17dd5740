import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeMesh } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { MESH_NUMBER, type LevelMesh } from "../../../../packages/level/src/index.js";

/** Gives each of the level's meshes a static body, under the node that Babylon's loader made for it. */
export function addColliders(root: Node, meshes: readonly LevelMesh[]): void {
  const nodes = new Map(root.getDescendants().map((node) => [node.metadata?.gltf?.extras?.[MESH_NUMBER], node]));
  meshes.forEach((mesh, index) => addBody(nodes.get(index) ?? root, mesh));
}

/** A body cannot be mirrored or sheared as a node can, so its shape is made in scene coordinates. */
function addBody(node: Node, { name, triangles }: LevelMesh): void {
  const scene = node.getScene();
  const model = new Mesh("collider", scene);
  model.setVerticesData("position", triangles);
  model.setIndices(Uint32Array.from({ length: triangles.length / 3 }, (_, index) => index));
  const shape = new PhysicsShapeMesh(model, scene);
  model.dispose();

  const holder = new TransformNode(`${name} collider`, scene);
  const body = new PhysicsBody(holder, PhysicsMotionType.STATIC, false, scene);
  body.shape = shape;
  body.disableSync = true;
  // Under the node, the body takes on the camera markup of the node and its ancestors.
  holder.parent = node;
  holder.freezeWorldMatrix(Matrix.Identity());
}
