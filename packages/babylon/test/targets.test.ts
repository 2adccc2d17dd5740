import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { describe, expect, test } from "@jest/globals";
import {
  assetOf,
  createScene,
  expectNear,
  follow,
  renderFrame,
  standardAsset,
  viewOf,
} from "../../../test-support/havokScene.js";

const quarterTurn = () => Quaternion.FromEulerAngles(0, Math.PI / 2, 0);
const spot = () => new Vector3(10, 2, 30);
const asset = standardAsset({ space: "target", shoulder: [0.5, 0] });

function meshAt(scene, position, rotationQuaternion = Quaternion.Identity()) {
  return Object.assign(CreateBox("mesh", {}, scene), { position, rotationQuaternion });
}

function controllerOnSpot(scene) {
  return new PhysicsCharacterController(spot().add(Vector3.Up()), { capsuleHeight: 2, capsuleRadius: 0.4 }, scene);
}

function boneOnSpot(scene) {
  const mesh = meshAt(scene, new Vector3(10, 0, 30));
  mesh.scaling.setAll(2);
  mesh.skeleton = new Skeleton("skeleton", "skeleton", scene);
  const hips = new Bone("hips", mesh.skeleton, null, Matrix.Translation(0, 0.5, 0));
  const bone = new Bone("head", mesh.skeleton, hips, Matrix.Identity());
  const link = new TransformNode("head", scene);
  bone.linkTransformNode(link);
  link.position.y = 0.5;
  link.rotationQuaternion = quarterTurn();
  return { bone, mesh, link };
}

/** Each stands on the spot and faces +X. */
const targets = {
  "a mesh": (scene) => meshAt(scene, spot(), quarterTurn()),
  "a mesh under a yawed parent scaled 0.01": (scene) => {
    const parent = meshAt(scene, new Vector3(10, 0, 30), quarterTurn());
    parent.scaling.setAll(0.01);
    return Object.assign(meshAt(scene, new Vector3(0, 200, 0)), { parent });
  },
  "a mesh under a mirrored glTF root": (scene) => {
    const parent = meshAt(scene, spot(), new Quaternion(0, 1, 0, 0));
    parent.scaling.z = -1;
    return Object.assign(meshAt(scene, Vector3.Zero(), quarterTurn().invert()), { parent });
  },
  "a node with its own front": (scene) => ({ node: meshAt(scene, spot()), forward: new Vector3(3, 0, 0) }),
  "a linked bone": boneOnSpot,
  "a controller that faces as a node": (scene) => ({
    controller: controllerOnSpot(scene),
    facing: meshAt(scene, Vector3.Zero(), quarterTurn()),
  }),
  "a controller that faces a direction": (scene) => ({ controller: controllerOnSpot(scene), facing: Vector3.Right() }),
  "a controller with a rotation": (scene) => ({ controller: controllerOnSpot(scene), facing: quarterTurn() }),
  "a camera": (scene) => {
    const camera = new FreeCamera("shot", spot(), scene);
    camera.rotation.y = scene.useRightHandedSystem ? -Math.PI / 2 : Math.PI / 2;
    expectNear(viewOf(camera).forward, [1, 0, 0]);
    return camera;
  },
  "a Target of the user's": () => ({
    sample(position, rotation) {
      position.copyFrom(spot());
      rotation.copyFrom(quarterTurn());
      return true;
    },
  }),
};

describe.each([
  ["left", false],
  ["right", true],
])("in a %s-handed scene, the camera is 4 m behind, upright and on the right shoulder of", (_, rightHanded) => {
  test.each(Object.keys(targets))("%s", (kind) => {
    const scene = createScene({ rightHanded });
    const { cameras } = follow(scene, { asset, target: targets[kind](scene) });
    renderFrame(scene);
    const view = viewOf(cameras.camera);
    expectNear(view.position, [6, 3.5, rightHanded ? 30.5 : 29.5]);
    expectNear(view.forward, [1, 0, 0]);
    expectNear(view.up, [0, 1, 0]);
  });
});

const movingTargets = {
  "a Vector3": () => {
    const point = spot();
    return [point, () => point.y++];
  },
  "a bone": (scene) => {
    const { link, ...target } = boneOnSpot(scene);
    return [target, () => (link.position.y += 0.5)];
  },
  "a controller": (scene) => {
    const controller = controllerOnSpot(scene);
    return [{ controller }, () => controller.setPosition(controller.getPosition().add(Vector3.Up()))];
  },
  "a camera on a mesh": (scene) => {
    const parent = meshAt(scene, spot());
    return [Object.assign(new FreeCamera("shot", Vector3.Zero(), scene), { parent }), () => parent.position.y++];
  },
};

test.each(Object.keys(movingTargets))("%s is followed in the frame in which it moves", (kind) => {
  const scene = createScene();
  const [target, rise] = movingTargets[kind](scene);
  const { cameras } = follow(scene, { target });
  scene.onBeforeRenderObservable.add(rise);
  for (let frame = 1; frame <= 3; frame++) {
    renderFrame(scene);
    expectNear(cameras.pose.pivot, [10, 3.5 + frame, 30]);
  }
});

test.each([
  ["a mesh", (target) => target],
  ["a linked bone", (target) => target.mesh],
  ["a controller with a rotation", (target) => target.controller],
  ["a camera", (target) => target],
])("%s that is disposed keeps its last place, and is no longer had", (kind, disposable) => {
  const scene = createScene();
  const target = targets[kind](scene);
  const { cameras } = follow(scene, { target, asset: assetOf({ type: "Lens", fov: "has('target') ? 50 : 70" }) });
  renderFrame(scene);
  expectNear(cameras.pose.fov, 50);
  disposable(target).dispose();
  renderFrame(scene);
  expectNear(cameras.pose.fov, 70);
  expectNear(cameras.pose.position, spot());
});

test("a target scaled to nothing keeps its last facing", () => {
  const scene = createScene();
  const { cameras, target } = follow(scene, { asset, target: targets["a mesh"](scene) });
  renderFrame(scene);
  target.scaling.setAll(0);
  renderFrame(scene);
  expectNear(viewOf(cameras.camera).forward, [1, 0, 0]);
});

test.each(["a node with its own front", "a linked bone", "a controller that faces as a node"])(
  "%s, described a second time, is the same target",
  (kind) => {
    const scene = createScene();
    const { cameras, context, target } = follow(scene, { target: targets[kind](scene) });
    let starts = 0;
    cameras.onRigStartedObservable.add(() => starts++);
    renderFrame(scene);
    context.setTarget("target", { ...target });
    renderFrame(scene);
    expect(starts).toBe(1);
  },
);

test.each([
  [() => "hero", /expected a node/],
  [() => ({ node: null }), /node must be a Babylon node, not null/],
  [(scene) => ({ node: meshAt(scene, spot()), forward: Vector3.Zero() }), /forward must be/],
  [(scene) => boneOnSpot(scene).bone, /bone "head" needs its mesh/],
  [(scene) => ({ bone: boneOnSpot(scene).bone }), /needs a Bone and its mesh/],
  [(scene) => controllerOnSpot(scene), /{ controller, facing }/],
  [(scene) => ({ controller: controllerOnSpot(scene), facing: 90 }), /facing must be/],
])("what is no target is refused, and the camera goes on (%#)", (create, message) => {
  const scene = createScene();
  const { cameras, context } = follow(scene);
  expect(() => context.setTarget("target", create(scene))).toThrow(message);
  renderFrame(scene);
  expectNear(cameras.pose.position, [0, 1.5, -4]);
});

test("a node's whole rotation is followed, however it is turned and scaled", () => {
  const scene = createScene({ physics: false });
  const target = new TransformNode("ship", scene);
  target.scaling.set(0.01, 2, 300);
  const { cameras } = follow(scene, { target, asset: assetOf({ type: "Offset", offset: [1, 2, 3], space: "target" }) });
  const turns = [0, 0.4, Math.PI / 2, 2.7, Math.PI, 4];
  for (const angles of turns.flatMap((x) => turns.flatMap((y) => turns.map((z) => [x, y, z])))) {
    target.rotation.fromArray(angles);
    cameras.update(1 / 60);
    expectNear(
      cameras.pose.position,
      new Vector3(1, 2, 3).applyRotationQuaternion(target.rotation.toQuaternion()),
      1e-5,
    );
  }
});
