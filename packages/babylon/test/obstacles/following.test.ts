import { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox, CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { afterEach, describe, expect, jest, test } from "@jest/globals";
import { addWall, armLength, expectNear, havok, renderFrame } from "../../../../test-support/havokScene.js";
import { addModel, cast, setUp } from "./level.fixture.js";

afterEach(() => jest.restoreAllMocks());

function setUpLevel(collider, options) {
  const all = setUp(options);
  const root = new TransformNode("level", all.scene);
  all.obstacles.set(root, { collider });
  return { ...all, root, add: (z) => Object.assign(addModel(all.scene, z), { parent: root }) };
}

/** Instances of a crate, 3 m apart, from 50 m to the right. */
function addCrates(root, count) {
  const crate = CreateBox("crate", {}, root.getScene());
  return Array.from({ length: count }, (_, index) => {
    const position = new Vector3(50 + 3 * (index % 40), 0, 3 * Math.floor(index / 40));
    return Object.assign(index ? crate.createInstance("crate") : crate, { position, parent: root });
  });
}

describe.each(["box", "hull", "mesh"])("under a root with a %s collider", (collider) => {
  test("a part is added, moved, scaled, disabled, taken out and disposed", () => {
    const { root, add, expectArm } = setUpLevel(collider);
    add(-9);
    expectArm(4);
    const door = add(-2.5);
    expectArm(1.75);
    door.position.z = -3.5;
    expectArm(2.75);
    door.scaling.z = 3;
    expectArm(1.75);
    door.setEnabled(false);
    expectArm(4);
    door.setEnabled(true);
    expectArm(1.75);
    door.parent = null;
    expectArm(4);
    door.parent = root;
    expectArm(1.75);
    door.dispose();
    expectArm(4);
  });

  test("a container's meshes block only while they are in the scene", () => {
    const { scene, root, add, expectArm } = setUpLevel(collider);
    const container = new AssetContainer(scene);
    container.transformNodes.push(root);
    container.meshes.push(add(-2.5));
    expectArm(1.75);
    container.removeAllFromScene();
    expectArm(4);
    container.addAllToScene();
    expectArm(1.75);
  });

  test("thin instances are added, moved and removed", () => {
    const { add, expectArm } = setUpLevel(collider);
    const row = add(0);
    row.thinInstanceAdd(Matrix.Translation(0, 0, 9));
    expectArm(4);
    row.thinInstanceAdd(Matrix.Translation(0, 0, -2.5));
    expectArm(1.75);
    row.thinInstanceSetMatrixAt(1, Matrix.Translation(0, 0, -3.5));
    expectArm(2.75);
    row.thinInstanceCount = 1;
    expectArm(4);
    row.thinInstanceSetBuffer("matrix", new Float32Array(Matrix.Translation(0, 0, -2.5).m));
    expectArm(1.75);
  });

  test("geometry comes late, is replaced and is edited in place, and the game's own callback still hears", () => {
    const { scene, cameras, root, expectArm } = setUpLevel(collider);
    const wall = Object.assign(new Mesh("wall", scene), { parent: root, position: new Vector3(0, 0, -3) });
    expectArm(4);
    CreateBoxVertexData({ size: 6, depth: 1 }).applyToMesh(wall, true);
    const heard = (wall.geometry.onGeometryUpdated = jest.fn());
    expectArm(2.25);
    CreateBoxVertexData({ size: 6, depth: 2 }).applyToMesh(wall, true);
    expectArm(1.75);
    heard.mockClear();
    wall.updateMeshPositions((positions) => positions.forEach((part, at) => (positions[at] = part * 2)), false);
    expectArm(0.75);
    expect(heard).toHaveBeenCalledTimes(1);
    cameras.dispose();
    expect(wall.geometry.onGeometryUpdated).toBe(heard);
  });

  test.each([false, true])("a sheared wall blocks where it is drawn (mirrored: %s)", (isMirrored) => {
    const { scene, cameras, obstacles } = setUp();
    const wall = addModel(scene, -20);
    wall.parent = new TransformNode("stretched", scene);
    wall.parent.scaling.x = isMirrored ? -2 : 2;
    wall.rotation.y = Math.PI / 4;
    obstacles.set(wall, { collider });
    cameras.update(0);
    // Its face is the plane x / 2 + z = -20 + √½, whose normal is (1, 0, 2) / √5.
    for (const x of [-1, 0, 2]) {
      const side = isMirrored ? -x : x;
      expectNear(cast(cameras, [side, 0, 0], [side, 0, -30]), 20 - Math.SQRT1_2 + x / 2 - Math.sqrt(5) / 8, 0.01);
    }
  });

  test.each([
    [17_000, false],
    [1e6, true],
  ])("a wall %d m from the root blocks", (x, largeWorld) => {
    const { add, target, expectArm } = setUpLevel(collider, { largeWorld });
    const wall = add(-2.5);
    wall.position.x = target.position.x = x;
    expectArm(1.75);
    wall.position.x = target.position.x = -x;
    expectArm(1.75);
  });

  test("a wall 50 km long blocks at its end", () => {
    const { add, target, expectArm } = setUpLevel(collider);
    add(-2.5).scaling.set(50_000 / 6, 100, 1);
    target.position.x = 24_000;
    expectArm(1.75);
  });

  test("a plane blocks, and a part scaled to nothing does not, with no warning", () => {
    const warn = jest.spyOn(Logger, "Warn");
    const { scene, root, expectArm } = setUpLevel(collider);
    const plane = Object.assign(CreatePlane("plane", { size: 6 }, scene), { parent: root });
    plane.position.z = -2;
    expectArm(1.75);
    plane.scaling.setAll(0);
    expectArm(4);
    expect(warn).not.toHaveBeenCalled();
  });

  test("a part that is nowhere is warned of once, and blocks when it is back", () => {
    const warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {});
    const { add, expectArm } = setUpLevel(collider);
    const wall = add(NaN);
    expectArm(4);
    expectArm(4);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/collider of "(level|model)" is left out.*finite/)]]);
    wall.position.z = -2.5;
    expectArm(1.75);
  });

  test("turning and carrying the level makes no new shape", () => {
    const { cameras, root, add } = setUpLevel(collider);
    add(-5).rotation.y = 0.5;
    add(5);
    root.scaling.x = 1.2;
    cameras.update(0);
    const made = ["Box", "ConvexHull", "Mesh"].map((kind) => jest.spyOn(havok, `HP_Shape_Create${kind}`));
    for (let frame = 0; frame < 50; frame++) {
      root.rotation.addInPlaceFromFloats(0.03, 0.1, 0.02);
      root.position.x += 100;
      cameras.update(1 / 60);
    }
    for (const spy of made) expect(spy).not.toHaveBeenCalled();
  });
});

test.each([
  ["box", 1.75],
  ["hull", 1.75],
  ["mesh", 4],
])("a %s on the root of two posts leaves an arm of %d between them", (collider, length) => {
  const { add, expectArm } = setUpLevel(collider);
  for (const x of [-5, 5]) add(-2.5).position.x = x;
  expectArm(length);
});

test("a change to one of 200 meshes touches that one alone", () => {
  const { cameras, root } = setUpLevel("mesh");
  const crates = addCrates(root, 200);
  cameras.update(0);
  const spies = ["Shape_CreateMesh", "Body_SetQTransform", "Body_Release"].map((name) =>
    jest.spyOn(havok, `HP_${name}`),
  );
  const callsAfter = (change) => {
    jest.clearAllMocks();
    change();
    for (let frame = 0; frame < 26; frame++) cameras.update(1 / 60);
    return spies.map((spy) => spy.mock.calls.length);
  };
  expect(callsAfter(() => crates[7].dispose())).toEqual([0, 0, 1]);
  expect(callsAfter(() => (crates[8].position.y = 1))).toEqual([0, 1, 0]);
  expect(callsAfter(() => (crates[9].scaling.y = 2))).toEqual([1, 1, 1]);
  expect(callsAfter(() => (crates[10].createInstance("more").parent = root))).toEqual([0, 1, 0]);
});

test("what Havok refuses is told of, by the node's name", () => {
  const warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {});
  const { add, expectArm } = setUpLevel("mesh");
  expectArm(4);
  jest.spyOn(havok, "HP_Body_SetQTransform").mockReturnValue(havok.Result.RESULT_INVALIDARGS);
  add(-2.5);
  expectArm(4);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/"model" is left out. Havok answers \w*INVALIDARGS/)]]);
});

test("a shape of the game's own that is disposed stops blocking, with a warning", () => {
  const warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {});
  const { scene, obstacles, expectArm } = setUp();
  const shape = new PhysicsShapeSphere(new Vector3(0, 1.5, 0), 0.5, scene);
  obstacles.set(addModel(scene), { collider: shape });
  expectArm(1.75);
  shape.dispose();
  expectArm(4);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/"model".*shape is disposed/)]]);
});

test("an option follows a node to its new parent", () => {
  const { scene, obstacles, expectArm } = setUp();
  const [wall, group] = [addWall(scene), new TransformNode("group", scene)];
  obstacles.set(group, { arm: "ignore" });
  expectArm(1.75);
  wall.parent = group;
  expectArm(4);
});

describe("is seen where it is drawn, in the frame in which it first moves:", () => {
  function expectArmInFrame({ scene, cameras }, move, length, observable = scene.onBeforeRenderObservable) {
    for (let frame = 0; frame < 10; frame++) renderFrame(scene, 1 / 30);
    observable.addOnce(move);
    renderFrame(scene, 1 / 30);
    expectNear(armLength(cameras), length, 0.02);
  }

  test("a wall near the camera, among 2,000 colliders", () => {
    const level = setUpLevel("mesh");
    addCrates(level.root, 2000);
    const hinge = Object.assign(new TransformNode("hinge", level.scene), { parent: level.root });
    level.add(-5.5).parent = hinge;
    expectArmInFrame(level, () => (hinge.position.z = 3), 1.75);
  });

  test("a thin instance near the camera, among 2,000", () => {
    const level = setUpLevel("box");
    const row = level.add(0);
    row.thinInstanceAdd(Array.from({ length: 2000 }, (_, index) => Matrix.Translation(10 * index, 0, -5.5)));
    expectArmInFrame(level, () => row.thinInstanceSetMatrixAt(0, Matrix.Translation(0, 0, -2.5)), 1.75);
  });

  test("a wall that jumps in from afar, if the game calls set", () => {
    const level = setUpLevel("mesh");
    const wall = level.add(-500);
    addCrates(level.root, 1000);
    const jump = () => {
      wall.position.z = -2.5;
      level.obstacles.set(wall, {});
    };
    expectArmInFrame(level, jump, 1.75);
  });

  test.each(["has a collider", "is moved before physics"])("a kinematic wall that %s", (remedy) => {
    const level = setUp();
    const wall = addWall(level.scene, { face: -3 });
    wall.physicsBody.setMotionType(PhysicsMotionType.ANIMATED);
    wall.physicsBody.disablePreStep = false;
    const hasCollider = remedy === "has a collider";
    if (hasCollider) level.obstacles.set(wall, { collider: "box" });
    const observable = hasCollider ? undefined : level.scene.onBeforePhysicsObservable;
    expectArmInFrame(level, () => (wall.position.z += 8 / 30), 2.75 - 8 / 30, observable);
  });
});
