import "@babylonjs/core/Meshes/instancedMesh.js";
import type { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateIcoSphere } from "@babylonjs/core/Meshes/Builders/icoSphereBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { Stage } from "../levels/level.js";
import type { Point } from "./levelKit.js";

const TRUNK_HEIGHT = 2.2;

/** Trees that stop a character, and fade instead of stopping the camera. All but the first are instances. */
export function plantTrees(
  { scene, kit, cameras }: Stage,
  places: readonly Point[],
  tilts: readonly Quaternion[] = [],
): void {
  const shape = { height: TRUNK_HEIGHT, diameterTop: 0.4, diameterBottom: 0.55, tessellation: 10 };
  const firstTrunk = CreateCylinder("trunk", shape, scene);
  const firstCrown = CreateIcoSphere("crown", { radius: 1.35, subdivisions: 2, flat: true }, scene);
  firstTrunk.material = kit.material("bark");
  firstCrown.material = kit.material("leaf");

  places.forEach((place, index) => {
    const tree = new TransformNode("tree", scene);
    tree.position.fromArray(place);
    tree.rotationQuaternion = tilts[index] ?? null;
    const [trunk, crown] = [firstTrunk, firstCrown].map((mesh) => (index ? mesh.createInstance(mesh.name) : mesh));
    trunk.parent = crown.parent = tree;
    trunk.position.y = TRUNK_HEIGHT / 2;
    crown.position.y = TRUNK_HEIGHT + 0.9;
    crown.rotation.y = index;
    kit.daylight.castShadow(trunk);
    kit.daylight.castShadow(crown);
    new PhysicsAggregate(trunk, PhysicsShapeType.CYLINDER, { mass: 0 }, scene);
    cameras.obstacles.set(tree, { arm: "fade", near: "fade" });
  });
}
