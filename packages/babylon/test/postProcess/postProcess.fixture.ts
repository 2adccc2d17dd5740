import { EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import { createDrawing } from "../../../../test-support/browser/drawing.fixture.js";
import { CameraSystem } from "../../src/index.js";

const drawing = await createDrawing({ antialias: true });
export const { engine, scene, render } = drawing;
scene.clearColor.set(0.4, 0.4, 0.4, 1);

const white = new StandardMaterial("white", scene);
white.disableLighting = true;
white.emissiveColor = Color3.White();

/** A white card, which with a fov of 90 covers the same share of the view at any depth. `y` is in half heights. */
export function card(depth, y, roll = 0) {
  const mesh = CreateBox("card", { width: 0.5 * depth, height: 0.4 * depth, depth: 0.001 }, scene);
  mesh.position.set(0, y * depth, depth);
  mesh.rotation.z = roll;
  mesh.material = white;
  return mesh;
}

/** A view from the origin. Its `on` parameter blends from no look to this one in a second. */
export function view(look, { viewport, targets } = {}) {
  const cameras = new CameraSystem(scene, { viewport, autoUpdate: false, input: false, collision: false });
  const lens = { type: "Lens", fov: 90 };
  const asset = {
    parameters: { on: false },
    director: { type: "PriorityQueue", entries: [{ rig: "plain" }, { rig: "look", priority: 1, when: "on" }] },
    transitions: [{ blend: { type: "Linear", duration: 1 } }],
    rigs: { plain: { nodes: [lens] }, look: { nodes: [lens, { type: "PostProcess", ...look }] } },
  };
  const player = cameras.push(asset, { target: Vector3.Zero(), targets });
  cameras.onErrorObservable.add((event) => console.error(event.error));
  cameras.update(0);
  const turn = (isOn, seconds = 1) => {
    player.set("on", isOn);
    cameras.update(seconds);
  };
  return { cameras, player, turn };
}

export function pipeline({ camera }) {
  const made = new DefaultRenderingPipeline("user", true, scene, [camera]);
  made.imageProcessing.exposure = 2;
  return made;
}

/** Draws until the shaders are ready and every system given has attached its pass, calling `each` on every frame. */
export async function settle(systems = [], each?) {
  const isAttached = ({ camera }) => camera._postProcesses.some((pass) => pass?.name === "gameplayCameraLook");
  const deadline = performance.now() + 45_000;
  for (let readyFrames = 0; readyFrames < 2;) {
    if (performance.now() > deadline) throw new Error("The picture never became ready.");
    render();
    each?.();
    await new Promise((done) => setTimeout(done, 40));
    const passes = scene.cameras.flatMap((camera) => camera._postProcesses);
    const isReady = scene.isReady(true) && passes.every((pass) => pass?.isReady() ?? true);
    readyFrames = isReady && systems.every(isAttached) ? readyFrames + 1 : 0;
  }
  render();
}

// The shader of a look that has yet to change the picture is in none of the engine's lists.
const wrappers = [];
const { updateEffect } = EffectWrapper.prototype;
EffectWrapper.prototype.updateEffect = function (...given) {
  wrappers.push(this);
  return updateEffect.apply(this, given);
};

export async function untilCompiled() {
  const deadline = performance.now() + 45_000;
  while (!wrappers.some((wrapper) => wrapper.name === "gameplayCameraLook" && wrapper.isReady())) {
    if (performance.now() > deadline) throw new Error("The look's shader never compiled.");
    await new Promise((done) => setTimeout(done, 40));
  }
}

const read = (x, y, width, height) => drawing.read(x, engine.getRenderHeight() - y - height, width, height);

/** Places are in pixels from the bottom left. */
export const rgb = (x, y) => [...read(x, y, 1, 1).slice(0, 3)];
export const picture = () => read(0, 0, engine.getRenderWidth(), engine.getRenderHeight());
export const largestChange = (before) =>
  picture().reduce((most, byte, at) => Math.max(most, Math.abs(byte - before[at])), 0);

/** How many pixels along part of a row are neither card nor background. */
export const softPixels = (y, from = 0, to = engine.getRenderWidth()) =>
  read(from, y, to - from, 1).filter((byte, at) => at % 4 === 0 && byte > 104 && byte < 253).length;

export const census = () => ({
  passes: engine.postProcesses.length,
  textures: scene.textures.length,
  gpuTextures: engine.getLoadedTexturesCache().length,
  renderTargets: engine._renderTargetWrapperCache.length,
  observers:
    scene.onBeforeCameraRenderObservable.observers.length + engine.onContextRestoredObservable.observers.length,
  isGammaDeferred: scene.imageProcessingConfiguration.applyByPostProcess,
});
