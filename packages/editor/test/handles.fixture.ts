import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { dockEditor } from "../src/dock/dockEditor.js";
import { Workspace } from "../src/model/workspace.js";
import { start, traces } from "./editor.fixture.js";

let seen;
let mount;
let added;

/** Babylon lets go of a shader at the end of a later frame. */
async function settledObservers() {
  await traces();
  step();
  return (await traces()).observers;
}

const leftovers = async () => ({
  observers: await settledObservers(),
  scenes: engine._virtualScenes.length,
  things: [scene.meshes, scene.materials, scene.cameras, scene.lights].map(({ length }) => length),
});

export async function open(text, isRightHanded) {
  // Clear of the dock.
  document.querySelector("canvas").style.width = "500px";
  await start(false, isRightHanded);
  const cart = new TransformNode("cart", scene);
  cart.position.x = 1;
  cart.rotation.y = Math.PI / 2;
  window.player = cameras.push(text, { target: hero });
  player.setTarget("cart", cart);
  scene.onAfterRenderCameraObservable.add((camera) => {
    seen = { view: camera.getViewMatrix().clone(), projection: camera.getProjectionMatrix().clone() };
  });
  step();
  window.untouched = await leftovers();

  // The workspace is no part of the API, and this is the one way to meet it.
  const { watchGame } = Workspace.prototype;
  Workspace.prototype.watchGame = function () {
    window.workspace = this;
    return watchGame.call(this);
  };
  ({ mount } = dockEditor(cameras, "camera.json"));
}

export function select(path) {
  workspace.select(path);
  step();
}

/** Runs a rig where it cannot move the picture, or with no name stops it. */
export function runAlso(rig) {
  added?.remove();
  added = rig && player.addRig(rig, "base");
  step();
}

export function pixelOf(point) {
  const { x, y } = Vector3.TransformCoordinates(Vector3.FromArray(point), seen.view.multiply(seen.projection));
  const { left, top, width, height } = engine.getRenderingCanvas().getBoundingClientRect();
  return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
}

/** In metres. The ring is 43 pixels in radius. */
export function ringRadius(centre) {
  const depth = Math.abs(Vector3.TransformCoordinates(Vector3.FromArray(centre), seen.view).z);
  return (43 * 2 * depth) / seen.projection.m[5] / engine.getRenderingCanvas().clientHeight;
}

/** The axes and place of the camera that last drew. */
export const lastView = () => [...Matrix.Invert(seen.view).m];

export function close() {
  mount.dispose();
  step();
  return leftovers();
}
