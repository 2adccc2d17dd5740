import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { PhysicsMotionType, PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox, PhysicsShapeContainer } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { Ragdoll } from "@babylonjs/core/Physics/v2/ragdoll.js";
import { describe, expect, test } from "@jest/globals";
import {
  addBox,
  addWall,
  armLength,
  createScene,
  expectNear,
  follow,
  renderFrame,
} from "../../../test-support/havokScene.js";

const WALK = new Vector3(3, 0, 0);

/** With its origin at its feet. */
function createModel(scene, parent = null, y = 0) {
  const model = CreateBox("model", { width: 0.5, height: 1.8, depth: 0.3 }, scene);
  model.bakeTransformIntoVertices(Matrix.Translation(0, 0.9, 0));
  return Object.assign(model, { parent, position: new Vector3(0, y, 0) });
}

function createCapsule(scene, type = PhysicsShapeType.CAPSULE) {
  const capsule = CreateCapsule("capsule", { height: 1.8, radius: 0.4 }, scene);
  capsule.position.y = 0.9;
  new PhysicsAggregate(capsule, type, { mass: 1 }, scene).body.setLinearVelocity(WALK);
  return capsule;
}

function withController(scene, place) {
  const controller = new PhysicsCharacterController(new Vector3(0, 0.9, 0), { capsuleRadius: 0.4 }, scene);
  scene.onBeforeRenderObservable.add(() => {
    controller.setVelocity(WALK);
    controller.integrate(1 / 60, controller.checkSupport(1 / 60, Vector3.Down()), Vector3.Zero());
    place(controller.getPosition().add(new Vector3(0, -0.9, 0)));
  });
}

const heroes = {
  "a mesh that a character controller moves": (scene) => {
    const model = createModel(scene);
    withController(scene, (feet) => model.position.copyFrom(feet));
    return model;
  },
  "a mesh that trails its controller smoothly": (scene) => {
    const model = createModel(scene);
    withController(scene, (feet) => Vector3.LerpToRef(model.position, feet, 0.07, model.position));
    return model;
  },
  "a bare node under a root that a controller moves": (scene) => {
    const root = new TransformNode("root", scene);
    withController(scene, (feet) => root.position.copyFrom(feet));
    return Object.assign(new TransformNode("anchor", scene), { parent: root });
  },
  "a model under its capsule, which has a shield": (scene) => {
    const capsule = createCapsule(scene);
    const shield = addBox(scene, [0, 0.6, -0.8], [1, 1, 0.1]);
    shield.parent = capsule;
    shield.physicsBody.disablePreStep = false;
    return createModel(scene, capsule, -0.9);
  },
  "a model under a capsule of triangles": (scene) =>
    createModel(scene, createCapsule(scene, PhysicsShapeType.MESH), -0.9),
  "a model that copies the place of a capsule": (scene) => {
    const [capsule, model] = [createCapsule(scene), createModel(scene)];
    scene.onBeforeRenderObservable.add(() => (model.position.x = capsule.position.x));
    return model;
  },
  "a bare node inside a lorry's box": (scene) => {
    const lorry = addBox(scene, [0, 1.2, 0], [2.5, 3, 3], { mass: 1 });
    lorry.physicsBody.setLinearVelocity(WALK);
    return Object.assign(new TransformNode("seat", scene), { parent: lorry, position: new Vector3(0, -1.2, 0) });
  },
  "a model with a ragdoll": (scene) => {
    const model = createModel(scene);
    model.skeleton = new Skeleton("skeleton", "skeleton", scene);
    const hips = new Bone("hips", model.skeleton, null, Matrix.Translation(0, 0.9, 0));
    new Bone("head", model.skeleton, hips, Matrix.Translation(0, 0.6, 0));
    new Ragdoll(model.skeleton, model, [{ bones: ["hips", "head"], size: 0.4 }]);
    scene.onBeforeAnimationsObservable.add(() => model.position.addInPlace(WALK.scale(1 / 60)));
    return model;
  },
};

describe.each([false, true])("right-handed: %s", (rightHanded) => {
  test.each(Object.keys(heroes))("%s is not in its own way, and a wall is", (kind) => {
    const scene = createScene({ rightHanded });
    const { cameras, target } = follow(scene, { target: heroes[kind](scene) });
    for (let frame = 0; frame < 90; frame++) {
      renderFrame(scene);
      expectNear(cameras.pose.position.subtract(target.absolutePosition), [0, 1.5, -4]);
    }
    expect(target.absolutePosition.x).toBeGreaterThan(3);
    addWall(scene);
    renderFrame(scene);
    expectNear(armLength(cameras), 1.75, 0.02);
  });
});

test.each([PhysicsMotionType.ANIMATED, PhysicsMotionType.DYNAMIC])(
  "a ship of motion type %i blocks a hero who stands in it, as its child or not",
  (motionType) => {
    for (const isChild of [true, false]) {
      const scene = createScene();
      const ship = new TransformNode("ship", scene);
      const hull = new PhysicsShapeContainer(scene);
      const addSlab = (center, size) =>
        hull.addChild(new PhysicsShapeBox(new Vector3(...center), Quaternion.Identity(), new Vector3(...size), scene));
      addSlab([0, -0.1, 0], [4, 0.2, 4]);
      addSlab([0, 1.5, -2.1], [4, 3, 0.2]);
      new PhysicsBody(ship, motionType, false, scene).shape = hull;
      const { cameras } = follow(scene, { target: createModel(scene, isChild ? ship : null) });
      renderFrame(scene);
      expectNear(armLength(cameras), 1.75, 0.02);
    }
  },
);

test("a platform that the hero is parented to still holds the camera up", () => {
  const scene = createScene();
  const platform = addBox(scene, [0, -0.5, 0], [10, 1, 10], { mass: 1 });
  const { cameras } = follow(scene, { target: createModel(scene, platform, 0.5) });
  cameras.look(0, -60);
  renderFrame(scene);
  expectNear(cameras.pose.position.y, 0.25, 0.02);
});

test("somebody who walks through the hero blocks again behind them", () => {
  const scene = createScene();
  const { cameras } = follow(scene, { target: createModel(scene) });
  const other = new PhysicsCharacterController(new Vector3(0, 1.05, 0), { capsuleRadius: 0.4 }, scene);
  renderFrame(scene);
  other.setPosition(new Vector3(0, 1.05, -2.4));
  renderFrame(scene);
  renderFrame(scene);
  expectNear(armLength(cameras), 1.75, 0.02);
});

test.each([true, false])("a collider on the proxy that moves the hero does not block (its parent: %s)", (isParent) => {
  const scene = createScene();
  const proxy = CreateCapsule("proxy", { height: 1.8, radius: 0.4 }, scene);
  const wall = CreateBox("wall", { width: 20, height: 20, depth: 1 }, scene);
  [proxy.position.y, wall.position.z] = [0.9, -2.5];
  const { cameras } = follow(scene, { target: isParent ? createModel(scene, proxy, -0.9) : createModel(scene) });
  for (const mesh of [proxy, wall]) cameras.obstacles.set(mesh, { collider: "mesh" });
  renderFrame(scene);
  expectNear(cameras.pose.position, [0, 1.5, -1.75], 0.02);
});
