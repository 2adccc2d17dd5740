import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateIcoSphere } from "@babylonjs/core/Meshes/Builders/icoSphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { Stage } from "../levels/level.js";
import { GOLDEN_ANGLE } from "./clouds.js";
import { plantTrees } from "./trees.js";

const LANDMARKS = 46;
const HUT_COLOURS = ["clay", "chalk", "slate", "gold"] as const;
/** The width of the free way round, over both poles and along X. */
const LANE = 5;
const FLAGSTONES = 48;

/** A ball to walk on, with huts and trees all over it, and a paved way round. */
export function buildPlanet(stage: Stage, centre: Vector3, radius: number): Mesh {
  const { scene, kit } = stage;
  const planet = CreateIcoSphere("planet", { radius, subdivisions: 14, flat: true }, scene);
  planet.position.copyFrom(centre);
  planet.material = kit.material("grass");
  planet.receiveShadows = true;
  new PhysicsAggregate(planet, PhysicsShapeType.SPHERE, { mass: 0, radius }, scene);

  const upright = (up: Vector3): Quaternion => Quaternion.FromUnitVectorsToRef(Vector3.Up(), up, new Quaternion());
  const trees: Vector3[] = [];
  for (let index = 0; index < LANDMARKS; index++) {
    const y = 1 - (2 * index + 1) / LANDMARKS;
    const ring = Math.sqrt(1 - y * y);
    const up = new Vector3(ring * Math.cos(index * GOLDEN_ANGLE), y, ring * Math.sin(index * GOLDEN_ANGLE));
    const isByPier = y > 0.5 && up.z < 0;
    if (isByPier || Math.abs(up.z) * radius < LANE / 2 + 1) continue;
    if (index % 3) trees.push(up);
    else {
      const at = up.scale(radius - 0.2).add(centre);
      const colour = HUT_COLOURS[index % HUT_COLOURS.length];
      kit.box("hut", { at: at.asArray(), size: [2.4, 2.6, 2.4], colour, tilt: upright(up) });
    }
  }
  const places = trees.map((up) =>
    up
      .scale(radius - 0.1)
      .add(centre)
      .asArray(),
  );
  plantTrees(stage, places, trees.map(upright));

  for (let index = 0; index < FLAGSTONES; index++) {
    const angle = (2 * Math.PI * index) / FLAGSTONES;
    const stone = CreateBox("flagstone", { width: 1.1, height: 0.1, depth: 1.8 }, scene);
    stone.position
      .set(Math.sin(angle), Math.cos(angle), 0)
      .scaleInPlace(radius - 0.03)
      .addInPlace(centre);
    stone.rotation.z = -angle;
    stone.material = kit.material(index % 4 ? "sand" : "clay");
    stone.receiveShadows = true;
  }
  return planet;
}
