// A user's script in plain Node: the example asset, with a Havok wall 2 m behind the target.
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { readFileSync } from "node:fs";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import { CameraSystem, parseCameraAsset } from "babylon-gameplay-cameras";
import * as core from "babylon-gameplay-cameras/core";

const read = (specifier) => readFileSync(new URL(import.meta.resolve(specifier)));

const engine = new NullEngine();
engine.getDeltaTime = () => 1000 / 60;
const scene = new Scene(engine);
const havok = await HavokPhysics({ wasmBinary: read("@babylonjs/havok/lib/esm/HavokPhysics.wasm") });
scene.enablePhysics(Vector3.Zero(), new HavokPlugin(true, havok));

const cameras = new CameraSystem(scene);
const asset = read("./node_modules/babylon-gameplay-cameras/examples/third-person.json").toString();
cameras.push(asset, { target: CreateBox("hero", {}, scene) });
scene.render();
const openZ = scene.activeCamera.position.z;

const wall = CreateBox("wall", { width: 20, height: 20, depth: 1 }, scene);
wall.position.z = -2.5;
new PhysicsAggregate(wall, PhysicsShapeType.BOX, { mass: 0 }, scene);
scene.render();
const blockedZ = scene.activeCamera.position.z;

engine.dispose();
console.log(JSON.stringify({ openZ, blockedZ, entriesShareCode: core.parseCameraAsset === parseCameraAsset }));
