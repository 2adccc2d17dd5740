import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem, type CameraContext, type CameraInputSettings } from "babylon-gameplay-cameras";
import { parseCameraAsset, type CameraAsset } from "babylon-gameplay-cameras/core";
import { type CameraEditor, showEditor } from "babylon-gameplay-cameras/editor";

export const edit = (cameras: CameraSystem): CameraEditor => showEditor(cameras, { folded: true });

export function follow(scene: Scene, hero: Mesh, text: string): [number, Vector3] {
  const asset: CameraAsset = parseCameraAsset(text);
  const cameras = new CameraSystem(scene, { recoveryTime: 0.5 });
  const player: CameraContext = cameras.push(asset, { target: hero });
  player.set("aiming", true);
  player.setTarget("enemy", hero);
  return [cameras.controlYaw, cameras.pose.position];
}

// A game's settings menu writes out every setting that it knows, so any newer one must be optional.
export const defaultInput: CameraInputSettings = {
  enabled: true,
  pointer: true,
  pointerLock: false,
  gamepad: "any",
  sensitivity: [0.2, 0.2],
  zoomSensitivity: 1,
  stickSpeed: 180,
  deadZone: 0.15,
  invertX: false,
  invertY: false,
};
