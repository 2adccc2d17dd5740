import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { mapGrid } from "./grid.js";
import type { LevelKit } from "./levelKit.js";

const WIDTH = 300;
const HEIGHT = 7;
/** The middle is level, out to the first of these radii. The hills have their whole height from the second. */
const PLAIN = 10;
const UPLAND = 30;

export function heightOfHills(x: number, z: number): number {
  const share = Math.min(Math.max((Math.hypot(x, z) - PLAIN) / (UPLAND - PLAIN), 0), 1);
  return share * share * (3 - 2 * share) * HEIGHT * (0.5 + Math.sin(x / 12 + 1) * Math.sin(z / 14));
}

export function buildHills(kit: LevelKit): void {
  const ground = CreateGround("hills", { width: WIDTH, height: WIDTH, subdivisions: 100 }, kit.scene);
  mapGrid(ground);
  const points = ground.getVerticesData(VertexBuffer.PositionKind)!;
  for (let at = 0; at < points.length; at += 3) points[at + 1] = heightOfHills(points[at], points[at + 2]);
  ground.setVerticesData(VertexBuffer.PositionKind, points);
  ground.createNormals(false);
  ground.material = kit.material("grass", "grid");
  ground.receiveShadows = true;
  new PhysicsAggregate(ground, PhysicsShapeType.MESH, { mass: 0 }, kit.scene);
}
