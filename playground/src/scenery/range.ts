import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { Stage } from "../levels/level.js";
import type { LevelKit, Point } from "./levelKit.js";
import { PALETTE } from "./palette.js";

export const RANGE_START: Point = [0, 0, -12];

// prettier-ignore
const PLATES: readonly Point[] = [[-4, 1.6, -1], [0.7, 1.5, 3], [6, 2, 6], [-7, 2.4, 12], [3.5, 3, 20], [-2, 2, 24]];
// prettier-ignore
const BARRELS: readonly Point[] = [[3.5, 0, -3], [-3, 0, 7], [8, 0, 14]];
const PLATE_RESET_TIME = 1.5;
const BARREL_RESET_TIME = 4;

/** Something that answers a shot, and is ready again after a while. */
interface Mark {
  mesh: AbstractMesh;
  timeLeft: number;
  hit(): void;
  reset(): void;
}

/** A glowing ball that swells and fades. */
class Flash {
  private readonly mesh: Mesh;
  private age = Infinity;

  constructor(
    { scene }: LevelKit,
    diameter: number,
    private readonly duration: number,
  ) {
    const material = new StandardMaterial("flash", scene);
    material.disableLighting = true;
    material.emissiveColor = Color3.FromHexString(PALETTE.gold);
    this.mesh = CreateSphere("flash", { diameter, segments: 8 }, scene);
    this.mesh.material = material;
    this.update(0);
  }

  start(at: Vector3): void {
    this.mesh.position.copyFrom(at);
    this.age = 0;
  }

  update(dt: number): void {
    const share = Math.min((this.age += dt) / this.duration, 1);
    this.mesh.scaling.setAll(Math.sqrt(share));
    this.mesh.visibility = 1 - share * share;
  }
}

/** A shooting range: cover, plates that light up when hit, and barrels that explode. */
export class Range {
  readonly plates: AbstractMesh[];
  private readonly marks: Mark[];
  private readonly spark: Flash;
  private readonly fireball: Flash;

  constructor(private readonly stage: Stage) {
    const { kit, cameras } = stage;
    kit.landscape();
    kit.box("ground", { at: [0, -1, 5], size: [26, 1, 46], colour: "sand" });
    kit.box("backstop", { at: [0, 0, 27.5], size: [26, 5, 1], colour: "slate" });
    kit.box("back wall", { at: [0, 0, -17.5], size: [26, 2.5, 1], colour: "clay" });
    // Low banks keep the character off the walls, so that the camera has room behind.
    for (const z of [-16.5, 26.5]) kit.box("bank", { at: [0, 0, z], size: [22, 0.5, 1], colour: "grass" });
    for (const side of [-1, 1]) {
      kit.box("bank", { at: [11.5 * side, 0, 5], size: [1, 0.5, 44], colour: "grass" });
      kit.box("side wall", { at: [12.5 * side, 0, 5], size: [1, 2.5, 44], colour: "clay" });
      kit.box("low cover", { at: [3.5 * side, 0, -8], size: [3, 0.9, 0.6], colour: "teal" });
      const cover = kit.box("high cover", { at: [8 * side, 0, -6], size: [2, 3, 1], colour: "chalk" });
      cameras.obstacles.set(cover, { arm: "fade", near: "fade" });
    }
    this.marks = [...PLATES.map((at) => this.plate(at)), ...BARRELS.map((at) => this.barrel(at))];
    this.plates = this.marks.slice(0, PLATES.length).map(({ mesh }) => mesh);
    this.spark = new Flash(kit, 0.35, 0.15);
    this.fireball = new Flash(kit, 5, 0.45);
  }

  /** A bullet lands on a mesh, at a point. */
  strike(mesh: AbstractMesh, point: Vector3): void {
    this.spark.start(point);
    this.marks.find((mark) => mark.mesh === mesh)?.hit();
  }

  update(dt: number): void {
    this.spark.update(dt);
    this.fireball.update(dt);
    for (let index = 0; index < this.marks.length; index++) {
      const mark = this.marks[index];
      if (mark.timeLeft > 0 && (mark.timeLeft -= dt) <= 0) mark.reset();
    }
  }

  private plate([x, y, z]: Point): Mark {
    const { kit, cameras } = this.stage;
    const post = kit.pillar("post", { at: [x, 0, z + 0.12], height: y, radius: 0.06, colour: "navy" });
    const rings = (["coral", "chalk", "coral"] as const).map((colour, index) => {
      const shape = { diameter: 1.2 - 0.43 * index, height: 0.08 + 0.03 * index, tessellation: 32 };
      const ring = CreateCylinder(index === 0 ? "plate" : "ring", shape, kit.scene);
      ring.position.set(x, y, z);
      ring.rotation.x = Math.PI / 2;
      ring.material = kit.material(colour);
      return ring;
    });
    // Under one node, they fade as one.
    const stand = new TransformNode("stand", kit.scene);
    for (const part of [post, ...rings]) part.parent = stand;
    cameras.obstacles.set(stand, { arm: "fade", near: "fade" });
    const [mesh, , eye] = rings;
    new PhysicsAggregate(mesh, PhysicsShapeType.CONVEX_HULL, { mass: 0 }, kit.scene);
    kit.daylight.castShadow(mesh);
    const mark: Mark = {
      mesh,
      timeLeft: 0,
      hit() {
        mesh.material = eye.material = kit.material("leaf");
        mark.timeLeft = PLATE_RESET_TIME;
      },
      reset: () => (mesh.material = eye.material = kit.material("coral")),
    };
    return mark;
  }

  private barrel(at: Point): Mark {
    const { kit, cameras } = this.stage;
    const build = (): Mesh => {
      const barrel = kit.pillar("barrel", { at, height: 1.2, radius: 0.45, colour: "coral" });
      const band = CreateCylinder("band", { diameter: 0.93, height: 0.3, tessellation: 24 }, kit.scene);
      band.material = kit.material("gold");
      band.parent = barrel;
      return barrel;
    };
    const mark: Mark = {
      mesh: build(),
      timeLeft: 0,
      hit: () => {
        const position = Vector3.FromArray(at);
        cameras.impulse({ position, strength: 3, radius: 45, duration: 0.8 });
        this.fireball.start(mark.mesh.position);
        mark.mesh.dispose();
        mark.timeLeft = BARREL_RESET_TIME;
      },
      reset: () => (mark.mesh = build()),
    };
    return mark;
  }
}
