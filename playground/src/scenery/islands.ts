import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { GOLDEN_ANGLE, scatterClouds } from "./clouds.js";
import { mapGrid } from "./grid.js";
import type { LevelKit, Point } from "./levelKit.js";
import type { Colour } from "./palette.js";

export const RING_RADIUS = 9;
const SEA_SIZE = 4000;
const SEA_SQUARE = 25;
const ISLANDS = 26;
/** The middle of the course, which is a circle that starts at the origin, along +Z. */
const COURSE_RADIUS = 170;
const RINGS = 10;

/** A sea with islands, an arch, a lighthouse and a town. Returns a course of rings to fly through. */
export function buildIslands(kit: LevelKit): Mesh[] {
  kit.daylight.seeAsFarAs(900);
  const sea = CreateGround(
    "sea",
    { width: SEA_SIZE / SEA_SQUARE, height: SEA_SIZE / SEA_SQUARE, subdivisions: 16 },
    kit.scene,
  );
  mapGrid(sea);
  sea.scaling.set(SEA_SQUARE, 1, SEA_SQUARE);
  sea.material = kit.material("teal", "grid");
  sea.receiveShadows = true;
  new PhysicsAggregate(sea, PhysicsShapeType.BOX, { mass: 0 }, kit.scene);
  scatterClouds(kit, { count: 50, distances: [60, 800], heights: [130, 220], size: 20 });

  for (let index = 0; index < ISLANDS; index++) {
    const distance = 290 + 14 * index;
    const [x, z] = [
      COURSE_RADIUS + distance * Math.sin(index * GOLDEN_ANGLE),
      distance * Math.cos(index * GOLDEN_ANGLE),
    ];
    const height = 60 + 35 * Math.sin(index * 1.9);
    cone(kit, [x, 0, z], 1.1 * height, 3, 0.93, "sand");
    cone(kit, [x, 0, z], 0.9 * height, height, 0.08, index % 3 ? "grass" : "slate");
  }

  cone(kit, [COURSE_RADIUS, 0, 0], 110, 4, 0.93, "sand");
  for (let storey = 0; storey < 6; storey++) {
    const colour = storey % 2 ? "coral" : "chalk";
    kit.pillar("lighthouse", { at: [COURSE_RADIUS, 4 + 14 * storey, 0], height: 14, radius: 9 - 0.7 * storey, colour });
  }
  for (let index = 0; index < 14; index++) {
    const [distance, angle] = [35 + 4 * index, index * GOLDEN_ANGLE];
    const at: Point = [COURSE_RADIUS + distance * Math.sin(angle), 4, distance * Math.cos(angle)];
    const colour = (["clay", "chalk", "gold"] as const)[index % 3];
    kit.box("house", { at, size: [14, 12 + 7 * (index % 4), 14], colour, yaw: 40 * index });
  }
  for (const x of [-26, 26]) kit.box("arch", { at: [x, 0, 0], size: [10, 62, 12], colour: "clay" });
  kit.box("arch", { at: [0, 62, 0], size: [68, 9, 14], colour: "clay" });

  return Array.from({ length: RINGS }, (_, index) => {
    const angle = (2 * Math.PI * index) / RINGS;
    const ring = CreateTorus("ring", { diameter: 2 * RING_RADIUS, thickness: 1.2, tessellation: 28 }, kit.scene);
    ring.position.set(
      COURSE_RADIUS * (1 - Math.cos(angle)),
      40 + 14 * Math.sin(2 * angle),
      COURSE_RADIUS * Math.sin(angle),
    );
    ring.rotation.set(Math.PI / 2, angle, 0);
    ring.material = kit.material("gold");
    return ring;
  });
}

/** `taper` is the top's width, as a share of the foot's. */
function cone(kit: LevelKit, [x, y, z]: Point, radius: number, height: number, taper: number, colour: Colour): void {
  const shape = { height, diameterTop: 2 * radius * taper, diameterBottom: 2 * radius, tessellation: 9 };
  const mesh = CreateCylinder("island", shape, kit.scene).convertToFlatShadedMesh();
  mesh.position.set(x, y + height / 2, z);
  mesh.material = kit.material(colour);
  mesh.receiveShadows = true;
  new PhysicsAggregate(mesh, PhysicsShapeType.CONVEX_HULL, { mass: 0 }, kit.scene);
}
