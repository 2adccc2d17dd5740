import * as B from "@babylonjs/core/index.js";
import { addSystem, createStage, engine, read, render, settle, takeLog } from "../rendering/stage.js";

export { frameGraph, PIPELINES } from "../rendering/features.js";
export { edges, middles } from "../rendering/stage.js";
export { B, engine, read, takeLog };

let last;

/** A new stage, seen through a system whose look has loaded and is neutral. */
export async function start({ createCamera = undefined, viewport = undefined } = {}) {
  last?.dispose();
  const stage = createStage();
  const scene = (last = stage.scene);
  const { cameras, setLook } = addSystem(scene, { camera: createCamera?.(scene), viewport });
  await settle(scene);
  return {
    ...stage,
    cameras,
    camera: cameras.camera,
    setLook,
    /** The next frame's pixels. */
    next: () => (render(scene), read()),
    /** The pixels once every shader is ready. */
    settled: async (frames?) => (await settle(scene, frames), read()),
  };
}

/** How far a picture is from another that is one stop brighter, at its worst pixel. */
export const missOfOneStop = (dark, plain) => largestMiss(dark, plain, 2 ** (-1 / 2.2));

export const largestMiss = (seen, plain, gain = 1) =>
  seen.reduce((most, byte, at) => (at % 4 === 3 ? most : Math.max(most, Math.abs(byte - gain * plain[at]))), 0);

export const pixel = (picture, x, y, width = 128) => [...picture.slice(4 * (y * width + x)).slice(0, 3)];
