import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { createPhysicsScene } from "./physicsScene.js";
import { addAsOneMesh } from "./tour/bodies.js";
import { Errands } from "./tour/errands.js";
import { DEGREES } from "./tour/geometry.js";
import { Level } from "./tour/level.js";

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

interface Course {
  /** The level, for a peer that keeps its own copy. */
  readonly boxes: readonly Box[];
  /** A fair sample of the course is a multiple of this many frames, at 60 fps. */
  readonly lap: number;
  build(scene: Scene): void;
  place(hero: TransformNode, time: number): void;
}

/** The scene and the motion that every contender shares. */
export class Stage {
  readonly scene: Scene;
  readonly plugin: HavokPlugin;
  readonly hero: TransformNode;

  constructor(readonly course: Course) {
    ({ scene: this.scene, plugin: this.plugin } = createPhysicsScene(course.build));
    this.hero = new TransformNode("hero", this.scene);
    this.moveTo(0);
  }

  /** The way that the hero faces, in radians. */
  get heading(): number {
    return this.hero.rotation.y;
  }

  moveTo(time: number): void {
    this.course.place(this.hero, time);
    this.scene.incrementRenderId();
  }

  dispose(): void {
    this.scene.getEngine().dispose();
  }
}

/** A hero who runs in a circle at 3 m/s, among boxes. */
export function boxStage(count: number, setting: Setting): Stage {
  const boxes = layOut(count, setting);
  return new Stage({
    boxes,
    lap: 1,
    build(scene): void {
      for (const [center, size] of boxes) {
        const mesh = CreateBox("box", { width: size.x, height: size.y, depth: size.z }, scene);
        mesh.position.copyFrom(center);
        mesh.checkCollisions = true;
        new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 0 }, scene);
        mesh.freezeWorldMatrix();
      }
    },
    place(hero, time): void {
      const angle = time * TURN_RATE;
      hero.position.x = -PATH_RADIUS * Math.cos(angle);
      hero.position.z = PATH_RADIUS * Math.sin(angle);
      hero.rotation.y = angle;
    },
  });
}

/** A hero who runs the same errands again and again, through a level of the tour that is one triangle mesh. */
export function meshStage(): Stage {
  const level = new Level(1);
  const errands = new Errands(level, 1, 20);
  const lap = Math.floor(errands.duration * 60);
  return new Stage({
    boxes: level.blocks.map(({ min, max }) => [Vector3.Center(min, max), max.subtract(min)]),
    lap,
    build: (scene) => addAsOneMesh(level.blocks, scene),
    place(hero, time): void {
      hero.rotation.y = errands.placeAt(time % (lap / 60), hero.position) / DEGREES;
    },
  });
}
