import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";

const wasm = readFileSync(createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm"));
const havok = await HavokPhysics({ wasmBinary: new Uint8Array(wasm).buffer });

const PATH_RADIUS = 2;
const TURN_RATE = 1.5;
const SPACING = 5;

export type Setting = "open" | "walls";
export type Box = readonly [center: Vector3, size: Vector3];

/** A floor and four walls round the origin, and the rest on a grid outside. Close walls are always in the arm's way. */
function layOut(count: number, setting: Setting): Box[] {
  const half = setting === "walls" ? 3.5 : 12;
  const side = Math.ceil(Math.sqrt(count + 49));
  const boxes: Box[] = [[new Vector3(0, -0.5, 0), new Vector3(side * SPACING, 1, side * SPACING)]];
  for (const sign of [-1, 1]) {
    boxes.push([new Vector3(sign * half, 3, 0), new Vector3(1, 6, 2 * half)]);
    boxes.push([new Vector3(0, 3, sign * half), new Vector3(2 * half, 6, 1)]);
  }
  for (let index = 0; boxes.length < count; index++) {
    const center = new Vector3((index % side) - side / 2, 0.3, Math.floor(index / side) - side / 2).scale(SPACING);
    if (Math.max(Math.abs(center.x), Math.abs(center.z)) > 15) boxes.push([center, new Vector3(2, 3, 2)]);
  }
  return boxes;
}

/** The scene and the motion that every contender shares: a hero who runs in a circle at 3 m/s. */
export class Stage {
  readonly scene: Scene = new Scene(new NullEngine());
  readonly plugin: HavokPlugin = new HavokPlugin(true, havok);
  readonly boxes: readonly Box[];
  readonly meshes: Mesh[];
  readonly hero: TransformNode;
  time = 0;

  constructor(count: number, setting: Setting) {
    const { scene } = this;
    scene.enablePhysics(Vector3.Zero(), this.plugin);
    this.boxes = layOut(count, setting);
    this.meshes = this.boxes.map(([center, size]) => {
      const mesh = CreateBox("box", { width: size.x, height: size.y, depth: size.z }, scene);
      mesh.position.copyFrom(center);
      mesh.checkCollisions = true;
      new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 0 }, scene);
      return mesh.freezeWorldMatrix() as Mesh;
    });
    this.hero = new TransformNode("hero", scene);
    // Havok's queries are slower until its first step.
    scene._advancePhysicsEngineStep(1000 / 60);
    this.moveTo(0);
  }

  /** The way that the hero faces, in radians. */
  get heading(): number {
    return this.hero.rotation.y;
  }

  moveTo(time: number): void {
    const angle = (this.time = time) * TURN_RATE;
    this.hero.position.x = -PATH_RADIUS * Math.cos(angle);
    this.hero.position.z = PATH_RADIUS * Math.sin(angle);
    this.hero.rotation.y = angle;
    this.scene.incrementRenderId();
  }

  dispose(): void {
    this.scene.getEngine().dispose();
  }
}
