import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { PhysicsMotionType, PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox, PhysicsShapeContainer } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { expect, test } from "@jest/globals";
import {
  addBox,
  addWall,
  armLength,
  createScene,
  expectNear,
  follow,
  renderFrame,
} from "../../../../test-support/havokScene.js";

/** A slab across the arm, 0.2 m thick. */
const slab = (scene, z = 0) =>
  new PhysicsShapeBox(new Vector3(0, 0, z), Quaternion.Identity(), new Vector3(1, 4, 0.2), scene);

function withBody(node, shape) {
  new PhysicsBody(node, PhysicsMotionType.STATIC, false, node.getScene()).shape = shape;
  return node;
}

function bodyAt(scene, z, shape, parent = null) {
  return withBody(Object.assign(new TransformNode("part", scene), { position: new Vector3(0, 0, z), parent }), shape);
}

const torso = (scene) => addBox(scene, [0, 0, 0], [1, 4, 1]);
const controllerAt = (scene, z, options) => new PhysicsCharacterController(new Vector3(0, 0.9, z), options, scene);

const targets = {
  "one body": torso,
  "a shield and a trigger": (scene) => {
    const hero = torso(scene);
    bodyAt(scene, -0.9, slab(scene), hero);
    bodyAt(scene, -1.4, Object.assign(slab(scene), { isTrigger: true }));
    return hero;
  },
  "many overlapping parts, some of triangles": (scene) => {
    const hero = torso(scene);
    for (let i = 0; i < 80; i++) {
      const type = i % 2 ? PhysicsShapeType.MESH : PhysicsShapeType.BOX;
      addBox(scene, [0, 1.5, -i * 0.04], [0.5, 0.5, 0.5], { type }).parent = hero;
    }
    return hero;
  },
  "a container shape": (scene) => {
    const container = new PhysicsShapeContainer(scene);
    for (const z of [0, -0.5, -1]) container.addChild(slab(scene, z));
    return bodyAt(scene, 0, container);
  },
  "thin instances": (scene) => {
    const chain = CreateBox("chain", {}, scene);
    const matrices = [0, -0.2, -0.4, -1.2].flatMap((z) => [...Matrix.Translation(0, 0, z).asArray()]);
    chain.thinInstanceSetBuffer("matrix", new Float32Array(matrices), 16, false);
    return withBody(chain, slab(scene));
  },
  "a character controller, and a shield on its model": (scene) => {
    const facing = new TransformNode("model", scene);
    bodyAt(scene, -0.9, slab(scene), facing);
    return { controller: controllerAt(scene, 0, {}), facing };
  },
};

test.each(Object.keys(targets))("a target with %s does not block its own camera, and the wall does", (kind) => {
  const scene = createScene();
  const { cameras } = follow(scene, { target: targets[kind](scene) });
  renderFrame(scene);
  expectNear(cameras.pose.position, [0, 1.5, -4]);
  addWall(scene);
  for (let frame = 0; frame < 3; frame++) {
    renderFrame(scene);
    expectNear(cameras.pose.position, [0, 1.5, -1.75], 0.02);
  }
});

test.each([
  ["body", (scene, z, shape) => bodyAt(scene, z, shape)],
  ["character controller", (scene, z, shape) => ({ controller: controllerAt(scene, z, { shape }) })],
])("another %s with the target's very shape still blocks", (_, create) => {
  const scene = createScene();
  const shape = slab(scene);
  const { cameras } = follow(scene, { target: create(scene, 0, shape) });
  create(scene, -2.1, shape);
  renderFrame(scene);
  expectNear(armLength(cameras), 1.75, 0.02);
});

test("a body blocks from the frame in which it is no longer the target's", () => {
  const scene = createScene();
  const { cameras, target } = follow(scene);
  const shield = bodyAt(scene, -2.1, slab(scene), target);
  renderFrame(scene);
  expectNear(armLength(cameras), 4);
  shield.parent = null;
  renderFrame(scene);
  expectNear(armLength(cameras), 1.75, 0.02);
});

test("a wall that replaces the target's disposed body blocks", () => {
  const scene = createScene();
  const { cameras, target } = follow(scene, { target: torso(scene) });
  renderFrame(scene);
  target.physicsBody.dispose();
  addWall(scene);
  renderFrame(scene);
  expectNear(armLength(cameras), 1.75, 0.02);
});

test("the simulation is bit for bit the same with and without the camera's queries", () => {
  const simulate = (collision) => {
    const scene = createScene();
    scene.getPhysicsEngine().setGravity(new Vector3(0, -9.81, 0));
    addBox(scene, [0, -1, 0], [30, 1, 30]);
    const boxes = [0, 1, 2, 3, 4].map((i) => addBox(scene, [0.1 * i, 1.1 * i, -0.4 * i], [1, 1, 1], { mass: 1 }));
    follow(scene, { target: boxes[0], collision });
    for (let frame = 0; frame < 90; frame++) renderFrame(scene);
    return boxes.map((box) => [...box.position.asArray(), ...box.rotationQuaternion.asArray()]);
  };
  expect(simulate(undefined)).toEqual(simulate(false));
});
