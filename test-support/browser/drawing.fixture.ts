import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { Scene } from "@babylonjs/core/scene.js";

/** A scene on the engine that the page's address asks for. `read` gives pixels of the last `render`, top row first. */
export async function createDrawing({ antialias = false }) {
  const canvas = document.querySelector("canvas")!;
  const engine =
    location.search === "?WebGPU" ? new WebGPUEngine(canvas, { antialias }) : new Engine(canvas, antialias);
  if (engine instanceof WebGPUEngine) await engine.initAsync();
  const scene = new Scene(engine);
  const copy = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  return {
    engine,
    scene,
    render() {
      engine.beginFrame();
      scene.render();
      engine.endFrame();
      // A canvas holds its picture only until the task ends. Copying also keeps a software renderer's frames from piling up.
      Object.assign(copy.canvas, { width: canvas.width, height: canvas.height });
      copy.drawImage(canvas, 0, 0);
    },
    read: (x = 0, y = 0, width = copy.canvas.width, height = copy.canvas.height) =>
      copy.getImageData(x, y, width, height).data,
  };
}
