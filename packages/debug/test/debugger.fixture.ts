import { Engine } from "@babylonjs/core/Engines/engine.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem } from "babylon-gameplay-cameras";
import { boomArmNode, createCameraSystem, offsetNode } from "babylon-gameplay-cameras/lean";
import { enableHavok } from "../../../playground/src/physics.js";

export { ImageProcessingPostProcess } from "@babylonjs/core/PostProcesses/imageProcessingPostProcess.js";
export { showDebugger } from "babylon-gameplay-cameras/debug";
export { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
export { CameraSystem };

/** A green hero, 1 m across, on black. The wall is unseen, with its face at z = -2. */
export async function start(
  asset,
  { rightHanded = false, viewport = undefined, hasWall = false, isLean = false } = {},
) {
  const engine = new Engine(document.querySelector("canvas"), false, { preserveDrawingBuffer: true });
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  scene.clearColor = new Color4(0, 0, 0, 1);
  const hero = CreateBox("hero", { size: 1 }, scene);
  hero.material = Object.assign(new StandardMaterial("green", scene), {
    disableLighting: true,
    emissiveColor: new Color3(0, 0.6, 0),
  });
  if (hasWall) {
    await enableHavok(scene);
    const wall = CreateBox("wall", { width: 20, height: 20, depth: 1 }, scene);
    wall.position.z = -2.5;
    wall.isVisible = false;
    new PhysicsAggregate(wall, PhysicsShapeType.BOX, { mass: 0 }, scene);
  }
  const cameras = isLean
    ? createCameraSystem(scene, { nodes: [offsetNode, boomArmNode] })
    : new CameraSystem(scene, { viewport });
  const player = cameras.push(asset, { target: hero });
  await scene.whenReadyAsync();

  const step = (dt = 0) => {
    engine.getDeltaTime = () => dt * 1000;
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };
  /** Draws a frame, and gives the pixel at which Babylon's own matrices put each point in it. */
  const project = (points) => {
    let pixels;
    scene.onAfterCameraRenderObservable.addOnce((camera) => {
      const area = camera.viewport.toGlobal(engine.getRenderWidth(), engine.getRenderHeight());
      pixels = points.map((point) => {
        const { x, y } = Vector3.TransformCoordinates(Vector3.FromArray(point), scene.getTransformMatrix());
        return [((1 + x) / 2) * area.width, ((1 - y) / 2) * area.height];
      });
    });
    step();
    return pixels;
  };
  /** The overlay's own colour at a pixel, with its alpha. */
  const drawn = ([x, y]) => {
    const surface = document.querySelector("camera-debugger").shadowRoot.querySelector(".surface");
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(surface, -Math.floor(x), -Math.floor(y));
    return [...pen.getImageData(0, 0, 1, 1).data];
  };
  step();
  Object.assign(window, { engine, scene, hero, cameras, player, step, project, drawn });
}
