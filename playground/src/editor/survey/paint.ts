import "@babylonjs/core/Culling/ray.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { FAULT_LOOKS } from "../../../../packages/survey/src/faultLooks.js";
import { FAULTS, type Survey } from "../../../../packages/survey/src/result.js";
import { CHARACTER_GROUP } from "../../character/motor.js";
import { castAtScenery } from "../../physics.js";

/** In metres, over the floor. */
const LIFT = 0.04;
/** How far from a cell's own height its floor is looked for. */
const FLOOR_REACH = 0.5;
const FARTHEST_CLICK = 500;
const FAINTEST = 0.45;
const DOT_COLOUR = "#1b2430";
// prettier-ignore
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]];

/** A survey on the ground: a dot where a player passed, and a tile where the camera went wrong. */
export class Paint {
  private readonly meshes: Mesh[];

  constructor(
    private readonly scene: Scene,
    private readonly survey: Survey,
  ) {
    this.meshes = [this.createDots()];
    if (survey.findings[0].trouble.some((amount) => amount > 0)) this.meshes.push(this.createTiles());
  }

  /** The index of the place that shows at a point of the canvas, or -1. */
  placeAt(x: number, y: number): number {
    const { scene, survey } = this;
    const { origin, direction } = scene.createPickingRay(x, y, null, scene.activeCamera);
    const hit = castAtScenery(scene, origin, direction.scale(FARTHEST_CLICK));
    const { cellSize } = survey.ground;
    const isUnder = ([x, y, z]: number[]): boolean =>
      Math.hypot(x - hit!.x, z - hit!.z) < 0.75 * cellSize && Math.abs(y - hit!.y) < FLOOR_REACH;
    return hit ? survey.findings[0].places.findIndex(({ cells }) => cells.some(isUnder)) : -1;
  }

  dim(isDim: boolean): void {
    for (const mesh of this.meshes) mesh.visibility = isDim ? 0.4 : 1;
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.dispose(false, true);
  }

  private createDots(): Mesh {
    const { cells, passed } = this.survey.ground;
    const positions = cells.filter((_, at) => passed[Math.floor(at / 3)]);
    for (let at = 1; at < positions.length; at += 3) positions[at] += LIFT;
    const [mesh, material] = this.createMesh("survey dots", positions);
    material.emissiveColor = Color3.FromHexString(DOT_COLOUR);
    material.pointsCloud = true;
    material.pointSize = 2;
    material.alpha = 0.45;
    return mesh;
  }

  private createTiles(): Mesh {
    const { ground, findings } = this.survey;
    const [{ trouble, troubleFaults }] = findings;
    const palette = FAULTS.map((fault) => Color3.FromHexString(FAULT_LOOKS[fault].colour).asArray());
    const [positions, colours]: number[][] = [[], []];
    trouble.forEach((amount, cell) => {
      if (amount === 0) return;
      const { point, normal } = this.floorAt(Vector3.FromArray(ground.cells, 3 * cell));
      for (const corner of CORNERS) {
        const [x, z] = corner.map((side) => 0.46 * ground.cellSize * side);
        positions.push(point.x + x, point.y + LIFT - (normal.x * x + normal.z * z) / normal.y, point.z + z);
        colours.push(...palette[troubleFaults[cell]], FAINTEST + (0.95 - FAINTEST) * amount);
      }
    });
    const [mesh, material] = this.createMesh("survey tiles", new Float32Array(positions));
    mesh.setVerticesData("color", colours, false, 4);
    mesh.hasVertexAlpha = true;
    material.emissiveColor = Color3.White();
    return mesh;
  }

  /** A tile lies on the floor itself, so that it follows a slope. */
  private floorAt(middle: Vector3): { point: Vector3; normal: Vector3 } {
    const [from, to] = [FLOOR_REACH, -FLOOR_REACH].map((rise) => middle.add(new Vector3(0, rise, 0)));
    const hit = this.scene.getPhysicsEngine()!.raycast(from, to, { collideWith: ~CHARACTER_GROUP });
    const isFloor = hit.hasHit && hit.hitNormalWorld.y > 0.4;
    return isFloor ? { point: hit.hitPointWorld, normal: hit.hitNormalWorld } : { point: middle, normal: Vector3.Up() };
  }

  private createMesh(name: string, positions: Float32Array): [Mesh, StandardMaterial] {
    const mesh = new Mesh(name, this.scene);
    mesh.isUnIndexed = true;
    mesh.setVerticesData("position", positions);
    mesh.isPickable = false;
    const material = (mesh.material = new StandardMaterial(name, this.scene));
    material.disableLighting = true;
    material.backFaceCulling = false;
    return [mesh, material];
  }
}
