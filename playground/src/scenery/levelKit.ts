import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Daylight } from "./daylight.js";
import { createGridTexture, mapGrid } from "./grid.js";
import { PALETTE, type Colour } from "./palette.js";

export type Point = readonly [x: number, y: number, z: number];

interface Piece {
  /** The middle of its underside. */
  at: Point;
  colour: Colour;
  /** Degrees, positive to the right. */
  yaw?: number;
  /** Turns it about `at`, in place of `yaw`. */
  tilt?: Quaternion;
}

interface Block extends Piece {
  size: Point;
}

interface Pillar extends Piece {
  height: number;
  radius: number;
}

const HILL_COUNT = 18;

/** Builds a level from solid pieces, each with a static Havok body and a shadow. */
export class LevelKit {
  private readonly materials = new Map<string, StandardMaterial>();
  private readonly grid: Texture;

  constructor(
    readonly scene: Scene,
    readonly daylight: Daylight,
  ) {
    this.grid = createGridTexture(scene);
  }

  /** A matt material, shared by everything of its colour and pattern. */
  material(colour: Colour, pattern: "plain" | "grid" = "plain"): StandardMaterial {
    const name = `${colour} ${pattern}`;
    let material = this.materials.get(name);
    if (!material) {
      material = new StandardMaterial(name, this.scene);
      material.diffuseColor = Color3.FromHexString(PALETTE[colour]);
      material.specularColor = Color3.Black();
      if (pattern === "grid") material.diffuseTexture = this.grid;
      this.materials.set(name, material);
    }
    return material;
  }

  box(name: string, block: Block): Mesh {
    return this.placeBlock(this.createBox(name, block.size), block, PhysicsShapeType.BOX);
  }

  /** A wedge that rises along its own +Z. */
  slope(name: string, block: Block): Mesh {
    const mesh = this.createBox(name, block.size);
    const positions = mesh.getVerticesData(VertexBuffer.PositionKind)!;
    for (let vertex = 0; vertex < positions.length; vertex += 3) {
      if (positions[vertex + 2] < 0) positions[vertex + 1] = -block.size[1] / 2;
    }
    mesh.setVerticesData(VertexBuffer.PositionKind, positions);
    mesh.createNormals(false);
    return this.placeBlock(mesh, block, PhysicsShapeType.CONVEX_HULL);
  }

  pillar(name: string, pillar: Pillar): Mesh {
    const { height, radius, colour } = pillar;
    const mesh = CreateCylinder(name, { height, diameter: 2 * radius, tessellation: 24 }, this.scene);
    mesh.material = this.material(colour);
    return this.place(mesh, pillar, height, PhysicsShapeType.CYLINDER);
  }

  /** Far hills to steer by. They are only a backdrop, with no bodies. */
  landscape(radius: number = 125): void {
    for (let index = 0; index < HILL_COUNT; index++) {
      const height = 48 + 12 * Math.sin(index * 2.4);
      const shape = { height, diameterTop: 0, diameterBottom: 110, tessellation: 6 };
      const hill = CreateCylinder("hill", shape, this.scene).convertToFlatShadedMesh();
      const angle = (2 * Math.PI * index) / HILL_COUNT;
      const distance = radius + 20 * Math.cos(index * 1.7);
      hill.position.set(distance * Math.sin(angle), height / 2 - 22, distance * Math.cos(angle));
      hill.rotation.y = index;
      hill.material = this.material("grass");
      hill.freezeWorldMatrix();
    }
  }

  private createBox(name: string, [width, height, depth]: Point): Mesh {
    return CreateBox(name, { width, height, depth }, this.scene);
  }

  private placeBlock(mesh: Mesh, block: Block, shape: PhysicsShapeType): Mesh {
    mapGrid(mesh);
    mesh.material = this.material(block.colour, "grid");
    return this.place(mesh, block, block.size[1], shape);
  }

  private place(mesh: Mesh, { at: [x, y, z], yaw = 0, tilt }: Piece, height: number, shape: PhysicsShapeType): Mesh {
    mesh.position.y = height / 2;
    mesh.rotation.y = (yaw * Math.PI) / 180;
    if (tilt) mesh.position.applyRotationQuaternionInPlace((mesh.rotationQuaternion = tilt));
    mesh.position.addInPlaceFromFloats(x, y, z);
    new PhysicsAggregate(mesh, shape, { mass: 0 }, this.scene);
    this.daylight.addShadow(mesh);
    return mesh;
  }
}
