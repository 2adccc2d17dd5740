import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem } from "babylon-gameplay-cameras";
import asset from "./hero.camera.json";

const engine = new Engine(document.querySelector("canvas"));
const scene = new Scene(engine);
new HemisphericLight("sky", new Vector3(0.4, 1, -0.6), scene);
const cameras = new CameraSystem(scene);
const player = cameras.push(asset, { target: CreateBox("hero") });
player.set("aiming", false);
engine.runRenderLoop(() => scene.render());

if (import.meta.env.DEV) import("babylon-gameplay-cameras/editor").then(({ showEditor }) => showEditor(cameras));

Object.assign(window, { distance: () => Math.round(cameras.camera.position.length() * 100) / 100 });
// @ts-expect-error The generated declaration knows the asset's names.
export const misspelt = () => player.set("aimng", true);
