import { Engine } from "@babylonjs/core/Engines/engine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import { AdvancedDynamicTexture } from "@babylonjs/gui/2D/advancedDynamicTexture.js";
import { Button } from "@babylonjs/gui/2D/controls/button.js";
import { CameraSystem } from "../../src/index.js";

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
