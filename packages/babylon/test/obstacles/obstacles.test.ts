import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox, PhysicsShapeContainer, PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { describe, expect, jest, test } from "@jest/globals";
import { createGlb } from "../../../../test-support/glb.js";
import {
  addBox,
  addWall,
  armLength,
  createScene,
  enableHavok,
  expectNear,
  follow,
  havok,
  renderFrame,
} from "../../../../test-support/havokScene.js";
import { addModel, setUp } from "./level.fixture.js";

describe("arm", () => {
  test.each(["fade", "ignore"])("%s lets the arm through a node's descendants, until it is removed", (arm) => {
    const { scene, obstacles, expectArm } = setUp();
    const root = new TransformNode("root", scene);
    addBox(scene, [0, 0, -1], [9, 9, 0.2]).parent = root;
    addWall(scene);
    expectArm(0.65);
    obstacles.set(root, { arm });
    expectArm(1.75);
    obstacles.remove(root);
    expectArm(0.65);
  });

  test("the nearest node's option wins, and later calls add to earlier ones", () => {
    const { scene, obstacles, expectArm } = setUp();
    const wall = addWall(scene);
    wall.parent = new TransformNode("root", scene);
    obstacles.set(wall, { arm: "block" });
    obstacles.set(wall.parent, { arm: "ignore" });
    obstacles.set(wall, { near: "none" });
    expectArm(1.75);
  });

  test("of two bodies that share a shape, one can be ignored", () => {
    const { scene, obstacles, expectArm } = setUp();
    const shape = new PhysicsShapeBox(Vector3.Zero(), Quaternion.Identity(), new Vector3(9, 9, 0.2), scene);
    const [near] = [-1, -2.1].map((z) => {
      const node = Object.assign(new TransformNode("wall", scene), { position: new Vector3(0, 0, z) });
      new PhysicsBody(node, PhysicsMotionType.STATIC, false, scene).shape = shape;
      return node;
    });
    obstacles.set(near, { arm: "ignore" });
    expectArm(1.75);
  });
});

test("collideWith picks bodies, and a container's children, by their membership, live", () => {
  const { scene, obstacles, expectArm } = setUp();
  const container = new PhysicsShapeContainer(scene);
  [-1, -2.1].forEach((z, index) => {
    const shape = new PhysicsShapeBox(new Vector3(0, 0, z), Quaternion.Identity(), new Vector3(9, 9, 0.2), scene);
    shape.filterMembershipMask = index ? 1 << 31 : 1;
    container.addChild(shape);
  });
  new PhysicsBody(new TransformNode("walls", scene), PhysicsMotionType.STATIC, false, scene).shape = container;
  expectArm(0.65);
  obstacles.collideWith = ~1;
  expectArm(1.75);
  obstacles.collideWith = 2;
  expectArm(4);
});

describe.each(["box", "hull", "mesh"])("a %s collider", (collider) => {
  test("blocks, follows its node, and goes with it", () => {
    const { scene, obstacles, expectArm } = setUp();
    const model = addModel(scene);
    obstacles.set(model, { collider });
    expectArm(1.75);
    model.position.z = -3.5;
    expectArm(2.75);
    model.scaling.z = 3;
    expectArm(1.75);
    model.setEnabled(false);
    expectArm(4);
    model.setEnabled(true);
    expectArm(1.75);
    model.dispose();
    expectArm(4);
  });

  test("is made from the children of a mirrored, turned and scaled root", () => {
    const { scene, obstacles, expectArm } = setUp();
    const root = new TransformNode("root", scene);
    root.scaling.set(2, 2, -2);
    root.rotation.y = Math.PI;
    addModel(scene, -1.5).parent = root;
    obstacles.set(root, { collider });
    expectArm(1.75);
  });

  test("is made for each instance and thin instance", () => {
    const { scene, obstacles, expectArm } = setUp();
    const source = addModel(scene, 30);
    obstacles.set(source, { collider });
    expectArm(4);
    source.createInstance("copy").position.z = -3.5;
    expectArm(2.75);
    const row = addModel(scene, 0);
    row.thinInstanceSetBuffer("matrix", new Float32Array([9, -2.5].flatMap((z) => [...Matrix.Translation(0, 0, z).m])));
    obstacles.set(row, { collider });
    expectArm(1.75);
  });
});

describe("colliders", () => {
  test("can be changed: an arch blocks as a box, and not as a mesh", () => {
    const { scene, obstacles, expectArm } = setUp();
    const posts = [-5, 5].map((x) => Object.assign(addModel(scene), { position: new Vector3(x, 0, -2.5) }));
    const arch = Mesh.MergeMeshes(posts);
    obstacles.set(arch, { collider: "box" });
    expectArm(1.75);
    obstacles.set(arch, { collider: "mesh" });
    expectArm(4);
  });

  test("stand in place of the node's own body, which the game still sees", () => {
    const { scene, obstacles, expectArm } = setUp();
    const wall = addBox(scene, [0, 1.5, -3], [9, 9, 4]);
    obstacles.set(wall, { collider: new PhysicsShapeSphere(Vector3.Zero(), 0.5, scene) });
    expectArm(2.25);
    const { hitPointWorld } = scene.getPhysicsEngine().raycast(new Vector3(0, 1.5, 0), new Vector3(0, 1.5, -4));
    expectNear(hitPointWorld.z, -1);
    obstacles.remove(wall);
    expectArm(0.75);
  });

  test("stop no ball and no ray of the game's, and block behind the target's own body", () => {
    const scene = createScene();
    const { cameras } = follow(scene, { target: addBox(scene, [0, 0, 0], [1, 4, 1]) });
    cameras.obstacles.set(addModel(scene), { collider: "box" });
    const ball = addBox(scene, [2, 0, 0], [0.2, 0.2, 0.2], { mass: 1 });
    ball.physicsBody.setLinearVelocity(new Vector3(0, 0, -10));
    for (let frame = 0; frame < 40; frame++) renderFrame(scene);
    expect(ball.position.z).toBeLessThan(-5);
    expect(scene.getPhysicsEngine().raycast(new Vector3(0, 0, -1), new Vector3(0, 0, -4)).hasHit).toBe(false);
    expectNear(armLength(cameras), 1.75, 0.02);
  });

  test("on the target do not block", () => {
    const { scene, obstacles, target, expectArm } = setUp();
    addModel(scene).parent = target;
    obstacles.set(target, { collider: "hull" });
    expectArm(4);
  });

  test("work when set before physics is enabled, a thousand kilometres out", () => {
    const { scene, obstacles, target, expectArm } = setUp({ physics: false, largeWorld: true });
    const model = addModel(scene);
    model.position.x = target.position.x = 1e6;
    obstacles.set(model, { collider: "box" });
    enableHavok(scene);
    expectArm(1.75);
  });

  test("are all freed with the system", () => {
    const scene = createScene();
    const model = addModel(scene);
    const before = havok.HP_GetStatistics()[1];
    const { cameras } = follow(scene);
    cameras.obstacles.set(model, { collider: "mesh" });
    cameras.update(0);
    expect(havok.HP_GetStatistics()[1]).not.toEqual(before);
    cameras.dispose();
    expect(havok.HP_GetStatistics()[1]).toEqual(before);
  });
});

describe("markup", () => {
  test.each([
    ["metadata", { gameplayCamera: { collider: "box" } }],
    ["JSON text", { gameplayCamera: '{"collider": "Box"}' }],
    ["flat keys", { "gameplayCamera.collider": "box", "gameplayCamera.opacity": "0.5" }],
  ])("is read from %s, on a node that comes later, and a call wins over it", (_, metadata) => {
    const { scene, obstacles, expectArm } = setUp();
    expectArm(4);
    const model = Object.assign(addModel(scene), { metadata });
    expectArm(1.75);
    obstacles.set(model, { arm: "ignore" });
    expectArm(4);
    obstacles.remove(model);
    expectArm(1.75);
  });

  test("is read from glTF extras, each node's for itself", async () => {
    const { scene, expectArm } = setUp();
    expectArm(4);
    const wall = (z, extras) => ({ translation: [0, 0, z], scale: [9, 9, 1], extras });
    const glb = createGlb([wall(-2.5, { gameplayCamera: { collider: "mesh" } }), wall(-1.5)]);
    await ImportMeshAsync(glb, scene, { pluginExtension: ".glb" });
    expectArm(1.75);
  });

  test("that is faulty is warned of by the node's name", () => {
    const { scene, expectArm } = setUp();
    const warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {});
    addWall(scene).metadata = { gameplayCamera: { arm: "ignor" } };
    expectArm(1.75);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/"box".*Did you mean "ignore"/)]]);
    warn.mockRestore();
  });
});

test.each([
  [{ arm: "faid" }, /"model".*Did you mean "fade"/],
  [{ opacty: 1 }, /Did you mean "opacity"/],
  [{ opacity: 2 }, /from 0 to 1/],
  [{ fadeTime: NaN }, /0 or more/],
  [{ fadeStart: 1, fadeEnd: 2 }, /beyond fadeStart/],
  [null, /Expected options/],
])("set refuses %j", (options, message) => {
  const { scene, obstacles } = setUp();
  expect(() => obstacles.set(addModel(scene), options)).toThrow(message);
});
