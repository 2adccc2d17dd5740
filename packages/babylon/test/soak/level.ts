import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { Block } from "./geometry.js";

export const LEVEL_RADIUS = 11;

/** Fills a scene with thin walls, pillars, low ceilings and tumbled boxes. Half of them are triangle meshes. */
export function buildLevel(scene, random) {
  const blocks = [];
  const add = (count, describe) => {
    for (let index = 0; index < count; index++) {
      const { size, y, tilt = 0, spread = LEVEL_RADIUS } = describe();
      const box = CreateBox("block", { width: size[0], height: size[1], depth: size[2] }, scene);
      box.position.set(random(-spread, spread), y, random(-spread, spread));
      box.rotationQuaternion = Quaternion.FromEulerAngles(random(-tilt, tilt), random(0, 7), random(-tilt, tilt));
      new PhysicsAggregate(box, random() < 0.5 ? PhysicsShapeType.BOX : PhysicsShapeType.MESH, { mass: 0 }, scene);
      const half = size.map((side) => side / 2);
      blocks.push(new Block(box.position, half, box.rotationQuaternion));
    }
  };
  add(1, () => ({ size: [60, 1, 60], y: -0.5, spread: 0 }));
  add(14, () => ({ size: [random(2, 8), 5, random(0.01, 0.15)], y: 2.5, tilt: random() < 0.3 ? 0.4 : 0 }));
  add(14, () => ({ size: [random(0.05, 0.8), 6, random(0.05, 0.8)], y: 3 }));
  add(6, () => ({ size: [random(3, 8), random(0.02, 0.3), random(3, 8)], y: random(1.95, 2.6), tilt: 0.03 }));
  add(10, () => ({ size: [random(0.5, 3), random(0.5, 3), random(0.5, 3)], y: random(0, 2.5), tilt: 1 }));
  return blocks;
}

/** Runs about, as near as 3 cm to the walls, and keeps its spine, from 0.5 m to 1.7 m up, outside every block. */
export class Runner {
  position = new Vector3();
  heading = 0;
  speed = 0;

  constructor(blocks, random) {
    Object.assign(this, { blocks, random });
    do this.position.set(random(-LEVEL_RADIUS, LEVEL_RADIUS), 0, random(-LEVEL_RADIUS, LEVEL_RADIUS));
    while (!this.fits(this.position));
  }

  sample(position, rotation) {
    position.copyFrom(this.position);
    Quaternion.FromEulerAnglesToRef(0, this.heading, 0, rotation);
    return true;
  }

  fits({ x, z }) {
    const spine = Array.from({ length: 25 }, (_, at) => new Vector3(x, 0.5 + at / 20, z));
    const near = this.blocks.filter((block) => !block.isBeyond(spine[12], 0.7));
    return Math.hypot(x, z) < LEVEL_RADIUS && near.every((block) => spine.every((at) => block.distanceTo(at) > 0.03));
  }

  /** Returns whether it ran into something. It then slides along it if it can. */
  run(dt) {
    for (const swerve of [0, 0.6, -0.6, 1.2, -1.2]) {
      const angle = this.heading + swerve;
      const step = new Vector3(Math.sin(angle), 0, Math.cos(angle)).scale(this.speed * dt * Math.cos(swerve));
      const next = this.position.add(step);
      const way = [this.position, next].map(({ x, z }) => new Vector3(x, 1.5, z));
      if (!this.fits(next) || this.blocks.some((block) => !block.isBeyond(next, 4) && block.touches(way))) continue;
      this.position.copyFrom(next);
      return swerve !== 0;
    }
    return true;
  }
}
