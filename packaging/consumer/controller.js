// A user's script in plain Node: a character controller walks, followed as itself and through the mesh that it moves.
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { readFileSync } from "node:fs";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import { CameraSystem } from "babylon-gameplay-cameras";

const messages = [];
Logger.Warn = Logger.Error = (message) => messages.push(message);
const engine = new NullEngine();
engine.getDeltaTime = () => 1000 / 60;
const scene = new Scene(engine);
const wasmBinary = readFileSync(new URL(import.meta.resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm")));
scene.enablePhysics(Vector3.Zero(), new HavokPlugin(true, await HavokPhysics({ wasmBinary })));

const controller = new PhysicsCharacterController(
  new Vector3(0, 1, 0),
  { capsuleHeight: 2, capsuleRadius: 0.4 },
  scene,
);
const hero = new TransformNode("hero", scene);
const nodes = [{ type: "Offset", offset: [0, 1.5, 0] }, { type: "BoomArm", pitch: 0 }, { type: "Occlusion" }];
const systems = [{ controller }, hero].map((target) => {
  const cameras = new CameraSystem(scene);
  cameras.push({ rigs: { follow: { nodes } } }, { target });
  return cameras;
});

for (let frame = 1; frame <= 30; frame++) {
  hero.position.z = frame / 20;
  controller.setPosition(hero.position.add(Vector3.Up()));
  scene.render();
}
const offsetOf = ({ pose }) => pose.position.subtract(hero.position).asArray();
const offsets = systems.map((cameras) => offsetOf(cameras).map((value) => Math.round(value * 100) / 100));
engine.dispose();
console.log(JSON.stringify({ offsets, messages }));
