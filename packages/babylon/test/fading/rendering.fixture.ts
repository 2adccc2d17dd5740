import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { _SetStereoscopicRigMode as setStereoscopicRigMode } from "@babylonjs/core/Cameras/RigModes/stereoscopicRigMode.js";
import "@babylonjs/core/Engines/Extensions/engine.multiRender.js";
import "@babylonjs/core/Engines/WebGPU/Extensions/engine.multiRender.js";
import { FrameGraph } from "@babylonjs/core/FrameGraph/frameGraph.js";
import { FrameGraphObjectRendererTask } from "@babylonjs/core/FrameGraph/Tasks/Rendering/objectRendererTask.js";
import { FrameGraphClearTextureTask } from "@babylonjs/core/FrameGraph/Tasks/Texture/clearTextureTask.js";
import {
  backbufferColorTextureHandle,
  backbufferDepthStencilTextureHandle,
} from "@babylonjs/core/FrameGraph/frameGraphTypes.js";
import "@babylonjs/core/Layers/effectLayerSceneComponent.js";
import { GlowLayer } from "@babylonjs/core/Layers/glowLayer.js";
import { HighlightLayer } from "@babylonjs/core/Layers/highlightLayer.js";
import { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { MirrorTexture } from "@babylonjs/core/Materials/Textures/mirrorTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Plane } from "@babylonjs/core/Maths/math.plane.js";
import { PhysicsShapeBox } from "@babylonjs/core/Physics/v2/physicsShape.js";
import "@babylonjs/core/Rendering/depthRendererSceneComponent.js";
import "@babylonjs/core/Rendering/edgesRenderer.js";
import "@babylonjs/core/Rendering/geometryBufferRendererSceneComponent.js";
import "@babylonjs/core/Rendering/outlineRenderer.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { box, follow, Matrix, read, render, scene, Vector3 } from "./fading.fixture.js";

export * from "./fading.fixture.js";
export { Camera, Color3, Color4, GlowLayer, HighlightLayer, MirrorTexture, OpenPBRMaterial, Plane };
export { PhysicsShapeBox, Quaternion, RenderTargetTexture, setStereoscopicRigMode };

const engine = scene.getEngine();
// OpenPBR would fetch its noise from the web.
OpenPBRMaterial._noiseTextures[scene.uniqueId] = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);

export const KINDS = ["mesh", "instance", "thin instance"];

/** Two red boxes of one kind, both marked: one on the arm, and one 1.2 m to its right. All is disposed after `play`. */
export async function withPair(kind, play) {
  const cameras = follow();
  const material = Object.assign(new StandardMaterial("red", scene), {
    disableLighting: true,
    emissiveColor: Color3.Red(),
  });
  const source = Object.assign(box(0, -2), { material });
  const meshes = [source];
  if (kind === "thin instance") source.thinInstanceAdd([Matrix.Translation(1.2, 0, 0), Matrix.Identity()]);
  else meshes.push(kind === "mesh" ? source.clone("copy") : source.createInstance("copy"));
  if (kind !== "thin instance") source.position.x = 1.2;
  meshes.forEach((mesh) => cameras.obstacles.set(mesh, { arm: "fade" }));
  try {
    return await play({ cameras, source, sources: meshes.filter((mesh) => !mesh.isAnInstance), meshes, material });
  } finally {
    cameras.dispose();
    for (const thing of [...(scene.effectLayers ?? []), ...scene.meshes]) thing.dispose();
  }
}

/** Draws until the shaders of every pass have loaded, and the fades are complete. */
export async function settle() {
  engine.getDeltaTime = () => 1000;
  render();
  await scene.whenReadyAsync();
  const isCompiling = () => Object.values(engine._compiledEffects).some((effect) => !effect.isReady());
  for (let calm = 0; calm < 2; calm = isCompiling() ? 0 : calm + 1) {
    render();
    await new Promise((done) => setTimeout(done, isCompiling() ? 20 : 0));
  }
}

/** The mean red, green and blue, to the nearest 0.05, of an 8 by 8 square round where a camera shows a point. */
export function colorAt({ camera }, x, y = 1.5, z = -2) {
  const view = camera.viewport.toGlobal(engine.getRenderWidth(), engine.getRenderHeight());
  const toScreen = camera.getViewMatrix().multiply(camera.getProjectionMatrix());
  const at = Vector3.Project(new Vector3(x, y, z), Matrix.Identity(), toScreen, view);
  const data = read(Math.round(at.x) - 4, Math.round(at.y) - 4, 8, 8);
  const sumOf = (channel) => data.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0);
  return [0, 1, 2].map((channel) => Math.round((sumOf(channel) / 64 / 255) * 20) / 20).join(" ");
}

/** The share of the 8 by 8 texels at the middle of a texture whose red passes a test. */
export async function shareIn(texture, passes) {
  const { width, height } = texture.getSize();
  const data = await texture.readPixels(0, 0, null, true, false, width / 2 - 4, height / 2 - 4, 8, 8);
  return data.filter((value, at) => at % (data.length / 64) === 0 && passes(value)).length / 64;
}

export async function useFrameGraph({ camera }) {
  const graph = new FrameGraph(scene);
  const clear = Object.assign(new FrameGraphClearTextureTask("clear", graph), {
    color: scene.clearColor,
    clearDepth: true,
    targetTexture: backbufferColorTextureHandle,
    depthTexture: backbufferDepthStencilTextureHandle,
  });
  graph.addTask(clear);
  graph.addTask(
    Object.assign(new FrameGraphObjectRendererTask("objects", graph, scene), {
      targetTexture: clear.outputTexture,
      depthTexture: clear.outputDepthTexture,
      objectList: { meshes: scene.meshes, particleSystems: [] },
      camera,
    }),
  );
  await graph.buildAsync();
  scene.frameGraph = graph;
  return () => {
    scene.frameGraph = null;
    graph.dispose();
  };
}
