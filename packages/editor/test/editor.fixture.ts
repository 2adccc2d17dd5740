import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem, defineNode, field } from "babylon-gameplay-cameras";
import { boomArmNode, createCameraSystem } from "babylon-gameplay-cameras/lean";

export { showEditor } from "babylon-gameplay-cameras/editor";

const hoist = defineNode({
  type: "Hoist",
  description: "Lifts the <b>camera</b>.",
  fields: { height: field.number("How far.", { default: 1, min: 0, max: 10, unit: "m" }) },
  update: (pose, { height }) => void (pose.position.y += height),
});

/** A small game, with a hero at the origin. A lean one has no features, and only `BoomArm` and its own `Hoist`. */
export async function start(isLean, isRightHanded = false) {
  const engine = new Engine(document.querySelector("canvas"), false);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = isRightHanded;
  scene.clearColor = new Color4(0.6, 0.76, 0.9, 1);
  new HemisphericLight("sky", new Vector3(0.4, 1, -0.6), scene);
  const box = (size, [x, y, z], colour) => {
    const mesh = CreateBox("box", { size }, scene);
    mesh.position.set(x, y, z);
    mesh.material = Object.assign(new StandardMaterial("", scene), { diffuseColor: Color3.FromHexString(colour) });
    return mesh;
  };
  const hero = box(1, [0, 0, 0], "#e8643c");
  box(80, [0, -40.5, 0], "#6c9a5b");
  for (const x of [-9, -4, 5]) box(3, [x, 1, 12 + x], "#c9bda5");
  const cameras = isLean ? createCameraSystem(scene, { nodes: [boomArmNode, hoist] }) : new CameraSystem(scene);
  await scene.whenReadyAsync();

  const step = (dt = 1 / 60) => {
    engine.getDeltaTime = () => dt * 1000;
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    return cameras.camera.position.asArray();
  };
  Object.assign(window, { engine, scene, hero, cameras, step });
}

/** What the editor could leave behind, but for listeners, which a page cannot list. */
export async function traces() {
  // Babylon removes an observer in a later task.
  await new Promise((resume) => setTimeout(resume, 20));
  const { engine, scene, cameras } = window;
  const observers = [engine, scene, cameras, cameras.camera].flatMap((owner) =>
    Object.entries(owner).flatMap(([name, value]) =>
      value?.observers?.length ? `${name} ${value.observers.length}` : [],
    ),
  );
  return {
    observers,
    page: document.documentElement.outerHTML,
    sheets: document.adoptedStyleSheets.length,
    globals: Object.keys(window),
    cameras: scene.cameras.length,
  };
}
