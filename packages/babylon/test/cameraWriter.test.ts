import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { FollowCamera } from "@babylonjs/core/Cameras/followCamera.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { describe, expect, test } from "@jest/globals";
import {
  assetOf,
  createScene,
  expectNear,
  follow,
  onScreen,
  renderFrame,
  standardAsset,
  viewOf,
} from "../../../test-support/havokScene.js";

const radians = (degrees) => (degrees * Math.PI) / 180;

function onScaledParent(camera) {
  const parent = CreateBox("mount", {}, camera.getScene());
  parent.position.set(3, 4, 5);
  parent.rotation.set(0.3, 1, 0.2);
  parent.scaling.set(0.5, 2, 3);
  parent.computeWorldMatrix(true);
  camera.parent = parent;
  return camera;
}

function freeCamera(scene) {
  const camera = new FreeCamera("free", new Vector3(1, 2, 3), scene);
  camera.rotation.set(0.2, 0.7, 0);
  camera.attachControl(true);
  return Object.assign(camera, { fovMode: Camera.FOVMODE_HORIZONTAL_FIXED, minZ: 2 });
}

function orbitCamera(scene) {
  const camera = new ArcRotateCamera("orbit", 1, 1, 12, Vector3.Zero(), scene);
  camera.setTarget(CreateBox("centre", {}, scene));
  camera.targetScreenOffset.set(1, 2);
  camera.attachControl(true);
  return Object.assign(camera, { lowerRadiusLimit: 10, upperBetaLimit: 1.2, lowerAlphaLimit: 0.5, upperAlphaLimit: 2 });
}

const userCameras = {
  "a FreeCamera": freeCamera,
  "a FreeCamera with a quaternion": (scene) =>
    Object.assign(freeCamera(scene), { rotationQuaternion: Quaternion.FromEulerAngles(0.1, 0.2, 0.3) }),
  "a FreeCamera with a locked target": (scene) => Object.assign(freeCamera(scene), { lockedTarget: Vector3.One() }),
  "a FreeCamera on a scaled parent": (scene) => onScaledParent(freeCamera(scene)),
  "a FollowCamera": (scene) => new FollowCamera("follow", new Vector3(0, 5, 9), scene, CreateBox("prey", {}, scene)),
  "an ArcRotateCamera": orbitCamera,
  "an ArcRotateCamera on a scaled parent": (scene) => onScaledParent(orbitCamera(scene)),
};
const allCameras = { "its own camera": () => undefined, ...userCameras };

function expectViewOfPose({ camera, pose }) {
  const view = viewOf(camera);
  expectNear(view.position, pose.position);
  expectNear(view.forward, Vector3.Forward().applyRotationQuaternion(pose.rotation));
  expectNear(view.up, Vector3.Up().applyRotationQuaternion(pose.rotation));
}

describe.each([
  ["left", false],
  ["right", true],
])("in a %s-handed scene", (_, rightHanded) => {
  describe.each(Object.keys(allCameras))("the view matrix of %s agrees with the pose", (kind) => {
    test("after a pitch, then pure yaws", () => {
      const scene = createScene({ rightHanded });
      const { cameras } = follow(scene, { camera: allCameras[kind](scene) });
      renderFrame(scene);
      for (const look of [
        [0, 50],
        [90, 0],
        [90, 0],
        [0, -50],
        [45, 0],
        [0, -80],
      ]) {
        cameras.look(...look);
        renderFrame(scene);
        expectViewOfPose(cameras);
      }
    });

    test("over both poles, and through a roll", () => {
      const scene = createScene({ rightHanded });
      const asset = assetOf({ type: "BoomArm", space: "target", pitch: 0 });
      const { cameras, target } = follow(scene, { asset, camera: allCameras[kind](scene) });
      for (const axis of ["x", "z"]) {
        for (let angle = 0; angle <= 360; angle += 15) {
          target.rotation[axis] = radians(angle);
          renderFrame(scene);
          expectNear(viewOf(cameras.camera).up, target.up);
          expectViewOfPose(cameras);
        }
      }
    });
  });

  test.each(Object.keys(userCameras))("%s is as it was after dispose", (kind) => {
    const scene = createScene({ rightHanded });
    const camera = userCameras[kind](scene);
    const keys = `fov fovMode minZ maxZ mode orthoTop orthoLeft updateUpVectorFromRotation alpha beta radius
      lowerRadiusLimit upperBetaLimit lowerAlphaLimit upperAlphaLimit`.split(/\s+/);
    const settings = () => ({
      plain: keys.map((key) => camera[key]),
      nodes: [camera.parent?.name, camera.lockedTarget?.toString(), camera.targetHost?.name],
      vectors: [camera.position, camera.rotationQuaternion, camera.upVector, camera.targetScreenOffset].map(String),
      controls: [camera.inputs.attachedToElement, camera.inputs.noPreventDefault],
      views: [{ ...camera.viewport }, scene.activeCameras.length],
    });
    const view = camera.getViewMatrix(true).clone();
    const before = settings();

    const asset = standardAsset({ space: "target" }, { type: "Lens", fov: 30, far: 50, orthoHeight: 6 });
    const { cameras, target } = follow(scene, { asset, camera, viewport: { x: 0, y: 0, width: 0.5, height: 1 } });
    target.rotation.set(0.4, 2, 0.6);
    cameras.update(0);
    renderFrame(scene);
    expect(camera.inputs.attachedToElement).toBe(false);
    cameras.dispose();

    expect(camera.isDisposed()).toBe(false);
    expect(settings()).toEqual(before);
    expectNear(camera.getViewMatrix(), view);
  });

  test("a right shoulder puts the target left of centre, and positive yaw turns right", () => {
    const scene = createScene({ rightHanded });
    const { cameras } = follow(scene, { asset: standardAsset({ shoulder: [0.5, 0] }) });
    renderFrame(scene);
    const halfHeight = 4 * Math.tan(radians(30));
    expectNear(onScreen(cameras.camera, Vector3.Zero()), [-0.5 / (halfHeight * (16 / 9)), -1.5 / halfHeight]);

    cameras.look(10, 0);
    renderFrame(scene);
    const farAhead = new Vector3(0, 1.5, 9000);
    expectNear(onScreen(cameras.camera, farAhead), [-Math.tan(radians(10)) / Math.tan(radians(30)) / (16 / 9), 0]);
  });

  test("an orthographic lens shows its height at the view's aspect ratio, until it is switched off", () => {
    const scene = createScene({ rightHanded });
    const asset = { parameters: { flat: true }, ...standardAsset({}, { type: "Lens", orthoHeight: 6, when: "flat" }) };
    const { cameras, context } = follow(scene, { asset });
    renderFrame(scene);
    const topRight = new Vector3((rightHanded ? -3 : 3) * (16 / 9), 4.5, 20);
    expectNear(onScreen(cameras.camera, topRight), [1, 1]);

    context.set("flat", false);
    renderFrame(scene);
    expect(cameras.camera.mode).toBe(Camera.PERSPECTIVE_CAMERA);
  });
});

test.each([
  ["vertical", Camera.FOVMODE_VERTICAL_FIXED, 1, 500],
  ["horizontal", Camera.FOVMODE_HORIZONTAL_FIXED, 2 * Math.atan(Math.tan(0.5) * (9 / 16)), 500],
  ["endless", Camera.FOVMODE_VERTICAL_FIXED, 1, 0],
])("the user's %s lens is where the rig's lens starts", (_, fovMode, verticalFov, maxZ) => {
  const scene = createScene();
  const camera = Object.assign(new FreeCamera("mine", Vector3.Zero(), scene), { fov: 1, fovMode, maxZ });
  follow(scene, { camera });
  renderFrame(scene);
  expectNear([camera.fov, camera.minZ, camera.maxZ], [verticalFov, 0.1, maxZ]);
});
