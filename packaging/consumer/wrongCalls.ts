import type { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem } from "babylon-gameplay-cameras";
import { parseCameraAsset } from "babylon-gameplay-cameras/core";

export function misuse(scene: Scene, text: string): void {
  new CameraSystem("scene"); // refused
  const cameras = new CameraSystem(scene);
  cameras.zoom("closer"); // refused
  cameras.push(text, { target: 42 }); // refused
  cameras.push(text, { target: scene.meshes[0] }).addRig("aim", "sideways"); // refused
  cameras.pose.position.toUpperCase(); // refused
  parseCameraAsset(text).toYAML(); // refused
}
