// A user's page: an instance of a red box stands between the camera and its target.
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem } from "babylon-gameplay-cameras";

const SIZE = 32;
const canvas = Object.assign(globalThis.document.createElement("canvas"), { width: SIZE, height: SIZE });
const engine = new Engine(canvas, false);
engine.getDeltaTime = () => 100;
const scene = new Scene(engine);
scene.clearColor.set(0, 0, 1, 1);
const box = CreateBox("box", { width: 9, height: 9, depth: 0.2 }, scene);
box.position.y = 100;
box.material = Object.assign(new StandardMaterial("red", scene), { disableLighting: true });
box.material.emissiveColor.set(1, 0, 0);
box.createInstance("copy").position.set(0, 0, -2);

const cameras = new CameraSystem(scene);
cameras.push({ rigs: { follow: { nodes: [{ type: "BoomArm", pitch: 0 }] } } }, { target: Vector3.Zero() });
cameras.obstacles.set(box, { arm: "fade" });
for (let frame = 0; frame < 5; frame++) {
  await scene.whenReadyAsync();
  scene.render();
}
const pixels = await engine.readPixels(0, 0, SIZE, SIZE);
const meanOf = (channel) => pixels.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0) / SIZE ** 2;
globalThis.result = { colour: [0, 1, 2].map(meanOf) };
