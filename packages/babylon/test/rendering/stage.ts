import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Effect } from "@babylonjs/core/Materials/effect.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem } from "babylon-gameplay-cameras";
import { createDrawing } from "../../../../test-support/browser/drawing.fixture.js";

const drawing = await createDrawing({ antialias: false });
export const { engine, read } = drawing;
// Each stage has a scene of its own.
drawing.scene.dispose();
engine.getDeltaTime = () => 250;
// Each scene finds the shaders of those before it.
Effect.PersistentMode = true;

const logged = [];
Logger.Warn = Logger.Error = (message) => logged.push(String(message));
/** Babylon's warnings and errors since the last call. */
export const takeLog = () => logged.splice(0);

/**
 * The middles of red boxes before a blue sky, in pixels right of and above the middle of a 128 by 64 view. Each is
 * 20 pixels wide, and 2 m away. The first three are in the way. The last two are clear of it, and share their geometry.
 */
export const PLACES = {
  mesh: [-12, 12],
  instance: [12, 12],
  "thin instance": [-12, -12],
  "other instance": [44, 12],
  "other thin instance": [-44, -12],
};
const PIXELS_PER_METRE = 16;
const placeOf = ([x, y]) => new Vector3(x / PIXELS_PER_METRE, y / PIXELS_PER_METRE, -2);

export function box(scene, place = [0, 0]) {
  const mesh = CreateBox("box", { width: 1.25, height: 1.25, depth: 0.01 }, scene);
  mesh.position = placeOf(place);
  return mesh;
}

/** With `isClear`, the three boxes in the way are far behind the camera. */
export function createStage({ isClear = false } = {}) {
  // Some effects make their noise with it.
  let seed = 1;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;

  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 1, 1);
  const inTheWay = (kind) => placeOf(PLACES[kind]).addInPlaceFromFloats(0, 0, isClear ? -50 : 0);
  const [mesh, source, thin] = [box(scene), box(scene, PLACES["other instance"]), box(scene)];
  const sources = [mesh, source, thin];
  const paint = (material) => sources.forEach((each) => (each.material = material));
  const red = Object.assign(new StandardMaterial("red", scene), { disableLighting: true, emissiveColor: Color3.Red() });
  paint(red);
  mesh.position = inTheWay("mesh");
  const instance = source.createInstance("instance");
  instance.position = inTheWay("instance");
  thin.position.setAll(0);
  const thinPlaces = [placeOf(PLACES["other thin instance"]), inTheWay("thin instance")];
  thin.thinInstanceAdd(thinPlaces.map(({ x, y, z }) => Matrix.Translation(x, y, z)));
  return { scene, red, paint, sources, meshes: [...sources, instance] };
}

export function addPlainCamera(scene) {
  return Object.assign(new TargetCamera("plain", new Vector3(0, 0, -4), scene), {
    fov: Math.PI / 2,
    minZ: 0.1,
    maxZ: 100,
  });
}

/** The same view through a system. Its look is neutral until the parameters are set. */
export function addSystem(scene, options = {}) {
  const cameras = new CameraSystem(scene, { input: false, collision: false, ...options });
  const parameters = { exposure: 0, vignette: 0, blur: 0, focus: 2, fade: 0 };
  const nodes = [
    { type: "Lens", fov: 90, near: 0.1, far: 100 },
    { type: "BoomArm", length: 4, pitch: 0 },
    { type: "Occlusion" },
    { type: "PostProcess", exposure: "exposure", vignette: "vignette", blur: "blur", focusDistance: "focus" },
    { type: "PostProcess", fade: "fade", fadeColor: [1, 0.2, 0.6] },
  ];
  const player = cameras.push({ parameters, rigs: { main: { nodes } } }, { target: Vector3.Zero() });
  cameras.onErrorObservable.add((event) => console.error(event.error));
  cameras.update(0);
  const setLook = (look) =>
    Object.entries({ ...parameters, ...look }).forEach(([name, value]) => player.set(name, value));
  return { cameras, setLook };
}

let shown;
engine.onBeginFrameObservable.add(() => shown?.render());

export function render(scene) {
  shown = scene;
  drawing.render();
}

/** Draws until every shader has been ready for some frames. */
export async function settle(scene, frames = 3) {
  const deadline = performance.now() + 60_000;
  for (let readyFrames = 0; readyFrames < frames;) {
    if (performance.now() > deadline) throw new Error("The picture never became ready.");
    render(scene);
    const isReady = engine.areAllEffectsReady();
    await new Promise((done) => setTimeout(done, isReady ? 0 : 20));
    readyFrames = isReady && engine.areAllEffectsReady() ? readyFrames + 1 : 0;
  }
  render(scene);
}

export function meanColor(data) {
  const sums = [0, 0, 0, 0];
  data.forEach((value, at) => (sums[at % 4] += value));
  return sums.slice(0, 3).map((sum) => sum / (data.length / 4));
}

const atEachPlace = (measure) =>
  Object.fromEntries(Object.entries(PLACES).map(([kind, [x, y]]) => [kind, meanColor(measure(64 + x, 32 - y))]));

/** The mean colour of the middle of each box. */
export const middles = () => atEachPlace((x, y) => read(x - 4, y - 4, 8, 8));
/** The mean colour just inside each box's outer side edge. */
export const edges = () => atEachPlace((x, y) => read(x < 64 ? x - 10 : x + 9, y - 4, 1, 8));
/** The pixels of each box in the way, with a margin for outlines and glow. Text leaves the page far faster than arrays. */
export const surroundings = () =>
  Object.fromEntries(
    Object.entries(PLACES)
      .slice(0, 3)
      .map(([kind, [x, y]]) => [kind, read(50 + x, 18 - y, 28, 28).join()]),
  );
