import * as B from "@babylonjs/core/index.js";
import { CameraSystem } from "babylon-gameplay-cameras";
import { boomArmNode, createCameraSystem, lensNode } from "babylon-gameplay-cameras/lean";
import { createStage, engine, read, render, settle } from "./rendering/stage.js";

export { FEATURES } from "./rendering/features.js";
export { takeLog } from "./rendering/stage.js";
export { B, engine, read, render, settle };

let last;

/** Red boxes before a blue sky, on a canvas of this size. */
export function start(width = 128, height = 128) {
  last?.dispose();
  engine.setSize(width, height);
  const stage = createStage();
  last = stage.scene;
  return stage;
}

/** A system whose picture has the shape of its `shape` parameter. */
export function view(scene, shape, { isLean = false, lens = {}, nodes = [], ...more } = {}) {
  const options = { ...more, collision: false as const };
  const cameras = isLean
    ? createCameraSystem(scene, { ...options, nodes: [lensNode, boomArmNode] })
    : new CameraSystem(scene, options);
  const all = [
    { type: "Lens", fov: 90, far: 100, aspectRatio: "shape", ...lens },
    { type: "BoomArm", length: 4, pitch: 0 },
    ...nodes,
  ];
  const player = cameras.push(
    { parameters: { shape, height: 0 }, rigs: { main: { nodes: all } } },
    { target: B.Vector3.Zero() },
  );
  cameras.update(0);
  return { cameras, player, camera: cameras.camera };
}

/** The box round the pixels of a colour in some columns, as left, top, width and height, and how many there are. */
export function find(colour: "black" | "red" | "picture", from = 0, to = engine.getRenderWidth()) {
  const data = read(from, 0, to - from);
  const [xs, ys] = [[], []];
  for (let at = 0; at < data.length / 4; at++) {
    const [r, g, b, a] = data.slice(4 * at, 4 * at + 4);
    const isBlack = r + g + b === 0 && a === 255;
    if (!{ black: isBlack, picture: !isBlack, red: r > b }[colour]) continue;
    xs.push(from + (at % (to - from)));
    ys.push(Math.floor(at / (to - from)));
  }
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { box: [left, top, Math.max(...xs) + 1 - left, Math.max(...ys) + 1 - top], count: xs.length };
}
