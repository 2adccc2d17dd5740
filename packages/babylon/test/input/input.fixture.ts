import "@babylonjs/core/Culling/ray.js";
import "@babylonjs/core/Engines/AbstractEngine/abstractEngine.views.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { PointerDragBehavior } from "@babylonjs/core/Behaviors/Meshes/pointerDragBehavior.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { AdvancedDynamicTexture } from "@babylonjs/gui/2D/advancedDynamicTexture.js";
import { Button } from "@babylonjs/gui/2D/controls/button.js";
import { CameraSystem } from "../../src/index.js";
import { watchInput } from "./inputWatcher.js";

const asset = { rigs: { orbit: { nodes: [{ type: "BoomArm", length: 4, minLength: 1, maxLength: 16, pitch: 0 }] } } };

export const canvas = document.querySelector("canvas");
// Babylon leaves the canvas's touch-action alone and the page can scroll, so only the camera keeps it still.
const engine = new Engine(canvas, false, { doNotHandleTouchAction: true });
document.body.insertAdjacentHTML("beforeend", '<div style="height: 2000px"></div>');
document.documentElement.style.scrollbarWidth = "none";
export const scene = new Scene(engine);
export const systems = [];
const contexts = [];

export function start(options) {
  systems.push(new CameraSystem(scene, options));
  contexts.push(systems.at(-1).push(asset, { target: Vector3.Zero() }));
  step();
}

const watchers = [];

/** Starts a system whose asset has these wishes for the input. */
export function watch({ wishes, aspectRatio, ...options }) {
  systems.push(new CameraSystem(scene, options));
  watchers.push(watchInput(systems.at(-1)));
  watchers.at(-1).push(wishes, { aspectRatio });
  step();
}

/** Draws a frame, and gives the input that each watched system has had since the last call. */
export function inputs() {
  step();
  return watchers.map((watcher) => watcher.take());
}

export function step(dt = 1 / 60) {
  engine.getDeltaTime = () => dt * 1000;
  scene.render();
}

/** Draws a frame, and gives each view's yaw, pitch and length. */
export function views(dt) {
  step(dt);
  return contexts.map((context) => context.getView()).flatMap(({ yaw, pitch, length }) => [yaw, pitch, length]);
}

/** Each control covers the top left 80 pixels square. */
export const addControl = {
  "Babylon GUI"() {
    const button = Object.assign(new Button(), { width: "80px", height: "80px" });
    Object.assign(button, { horizontalAlignment: 0, verticalAlignment: 0 });
    AdvancedDynamicTexture.CreateFullscreenUI("controls").addControl(button);
    step();
  },
  DOM() {
    const style = "position: fixed; left: 0; top: 0; width: 80px; height: 80px; touch-action: none";
    document.body.insertAdjacentHTML("beforeend", `<div style="${style}"></div>`);
  },
};

/** In the middle of the view. */
export function addDraggableBox() {
  const box = CreateBox("box", {}, scene);
  box.addBehavior(new PointerDragBehavior());
  step();
  return box;
}

export function adoptFreeCamera() {
  const camera = new FreeCamera("old", Vector3.Zero(), scene);
  camera.attachControl();
  start({ camera });
}

/** Runs Babylon's own loop over canvases of these sizes, of which the system's camera is in the second. */
export async function playInViews(sizes, frames) {
  const cameras = new CameraSystem(scene);
  cameras.push(asset, { target: Vector3.Zero() });
  const other = new FreeCamera("other", Vector3.Zero(), scene);
  sizes.forEach(([width, height], index) => {
    const view = document.body.appendChild(document.createElement("canvas"));
    view.style.cssText = `width: ${width}px; height: ${height}px`;
    engine.registerView(view, index === 1 ? cameras.camera : other);
  });
  const aspectRatios = [];
  cameras.onPoseUpdatedObservable.add(() => aspectRatios.push(cameras.aspectRatio));
  engine.getDeltaTime = () => 100;
  engine.runRenderLoop(() => scene.render());
  await new Promise((done) => engine.onEndFrameObservable.add(() => --frames || done(engine.stopRenderLoop())));
  return { aspectRatios, time: cameras.inspect().time };
}
