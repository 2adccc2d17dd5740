import * as B from "@babylonjs/core/index.js";
import { CameraReplay, CameraSystem } from "babylon-gameplay-cameras";
import { metaQuest3, XRDevice } from "iwer";

export { B, CameraReplay };

export const device = new XRDevice(metaQuest3, { stereoEnabled: true });
device.installRuntime({ forceInstall: true });
export const engine = new B.Engine(document.querySelector("canvas"), false, { preserveDrawingBuffer: true });
engine.getDeltaTime = () => 100;

/** Far and plain, or near and heavy with effects. */
const asset = {
  parameters: { isNear: false },
  director: { type: "PriorityQueue", entries: [{ rig: "near", when: "isNear" }, { rig: "far" }] },
  transitions: [{ blend: { type: "Linear", duration: 0.2 } }],
  rigs: {
    far: {
      nodes: [
        { type: "Lag", time: 5 },
        { type: "BoomArm", length: 8, pitch: 0 },
      ],
    },
    near: {
      nodes: [
        { type: "Lens", fov: 20, near: 1, aspectRatio: 4 },
        { type: "Lag", time: 5 },
        { type: "BoomArm", length: 4, pitch: 0 },
        { type: "Set", name: "fog", value: 3 },
        { type: "PostProcess", exposure: -10 },
      ],
    },
  },
};

/** An empty blue scene, with Babylon's own WebXR helper. */
export async function start() {
  engine.stopRenderLoop();
  engine.scenes[0]?.dispose();
  device.position.set(0, 1.6, 0);
  const scene = new B.Scene(engine);
  scene.clearColor.set(0, 0, 1, 1);
  const first = new B.FreeCamera("first", B.Vector3.Zero(), scene);
  const xr = await B.WebXRExperienceHelper.CreateAsync(scene);
  const hero = B.Vector3.Zero();
  engine.runRenderLoop(() => scene.render());

  const frames = async (count) => {
    while (count-- > 0) await new Promise((done) => engine.onEndFrameObservable.addOnce(done));
  };
  const drive = (options = {}) => {
    const cameras = new CameraSystem(scene, { collision: false, ...options });
    return { cameras, player: cameras.push(asset, { target: hero }) };
  };
  const enter = async () => {
    await xr.enterXRAsync("immersive-vr", "local-floor");
    await frames(3);
  };
  const exit = async () => {
    await xr.exitXRAsync();
    await frames(2);
  };
  return { scene, first, xr, hero, frames, drive, enter, exit };
}

/** The colours that are on the canvas, which the emulator draws both eyes to. */
export function colours() {
  const canvas = engine.getRenderingCanvas();
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  return [...new Set(pixels)].map((pixel) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255]);
}

export const stateOf = (camera) => [
  ...camera.position.asArray(),
  ...camera.absoluteRotation.asArray(),
  ...[camera.fov, camera.minZ, camera.maxZ],
];
