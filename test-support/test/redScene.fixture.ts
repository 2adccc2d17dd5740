import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import { enableHavok } from "../../playground/src/physics.js";

export const scene = new Scene(new Engine(document.querySelector("canvas")));
await enableHavok(scene);
new TargetCamera("camera", Vector3.Zero(), scene);
scene.clearColor.set(1, 0, 0, 1);
scene.render();
