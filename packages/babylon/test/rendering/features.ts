import * as B from "@babylonjs/core/index.js";
import { box, engine } from "./stage.js";

const green = (level) => new B.Color3(0, level, 0);
const whenFrozen = (scene, skipsEvaluation) => new Promise((done) => scene.freezeActiveMeshes(skipsEvaluation, done));
const unlitPbr = (scene) =>
  Object.assign(new B.PBRMaterial("pbr", scene), { unlit: true, albedoColor: B.Color3.Red() });

/** It forgets the past in a few frames, where by default it takes seventy. */
const taa = (scene, camera) => Object.assign(new B.TAARenderingPipeline("taa", scene, [camera]), { factor: 0.6 });

/** A plate in the free corner of the view. */
function plate(scene, settings) {
  const material = Object.assign(new B.StandardMaterial("plate", scene), settings);
  return Object.assign(box(scene, [44, -16]), { material });
}

function shadows({ scene, meshes }, create) {
  const light = new B.DirectionalLight("sun", new B.Vector3(0, 0, 1), scene);
  light.position = new B.Vector3(0, 0, -10);
  const generator = create(light);
  meshes.forEach((mesh) => generator.addShadowCaster(mesh));
  plate(scene, {}).receiveShadows = true;
  return generator.getShadowMap();
}

export async function frameGraph({ scene, camera }, { isDirect = false, addTask = undefined } = {}) {
  const graph = new B.FrameGraph(scene);
  const texture = (name, format, type) =>
    graph.textureManager.createRenderTargetTexture(name, {
      size: { width: 100, height: 100 },
      sizeIsPercentage: true,
      options: { createMipMaps: false, samples: 1, types: [type], formats: [format], labels: [name] },
    });
  const add = (task, settings) => (graph.addTask(Object.assign(task, settings)), task);
  const clear = add(new B.FrameGraphClearTextureTask("clear", graph), {
    color: scene.clearColor,
    clearDepth: true,
    targetTexture: isDirect ? B.backbufferColorTextureHandle : texture("color", B.Constants.TEXTUREFORMAT_RGBA, 0),
    depthTexture: isDirect
      ? B.backbufferDepthStencilTextureHandle
      : texture("depth", B.Constants.TEXTUREFORMAT_DEPTH32_FLOAT, 0),
  });
  let last = add(new B.FrameGraphObjectRendererTask("draw", graph, scene), {
    targetTexture: clear.outputTexture,
    depthTexture: clear.outputDepthTexture,
    objectList: { meshes: scene.meshes, particleSystems: [] },
    camera,
  });
  if (addTask) last = add(addTask(graph), { sourceTexture: last.outputTexture });
  if (!isDirect) add(new B.FrameGraphCopyToBackbufferColorTask("copy", graph), { sourceTexture: last.outputTexture });
  scene.frameGraph = graph;
  await graph.buildAsync();
}

/** What a camera's picture passes through. Each can be disposed. */
export const PIPELINES = {
  SSAO2: ({ scene, camera }) => new B.SSAO2RenderingPipeline("ssao", scene, 1, [camera]),
  "SSAO2 on the geometry buffer": ({ scene, camera }) => new B.SSAO2RenderingPipeline("ssao", scene, 1, [camera], true),
  SSAO: ({ scene, camera }) => new B.SSAORenderingPipeline("ssao", scene, 1, [camera]),
  SSR: ({ scene, camera }) => new B.SSRRenderingPipeline("ssr", scene, [camera]),
  "SSR on the geometry buffer": ({ scene, camera }) => new B.SSRRenderingPipeline("ssr", scene, [camera], true),
  "motion blur": ({ scene, camera }) => new B.MotionBlurPostProcess("motion", scene, 1, camera),
  "screen-based motion blur": ({ scene, camera }) =>
    Object.assign(new B.MotionBlurPostProcess("motion", scene, 1, camera), { isObjectBased: false }),
  curvature: ({ scene, camera }) => new B.ScreenSpaceCurvaturePostProcess("curvature", scene, 1, camera),
  DefaultRenderingPipeline: ({ scene, camera }) =>
    Object.assign(new B.DefaultRenderingPipeline("default", true, scene, [camera]), {
      samples: 4,
      sharpenEnabled: true,
    }),
  bloom: ({ scene, camera }) =>
    Object.assign(new B.DefaultRenderingPipeline("default", false, scene, [camera]), { bloomEnabled: true }),
  "depth of field"({ scene, camera }) {
    const pipeline = new B.DefaultRenderingPipeline("default", false, scene, [camera]);
    pipeline.depthOfFieldEnabled = true;
    pipeline.depthOfField.focusDistance = 2000;
    return pipeline;
  },
  LensRenderingPipeline: ({ scene, camera }) =>
    new B.LensRenderingPipeline("lens", { chromatic_aberration: 0.1 }, scene, 1, [camera]),
  FSR: ({ scene, camera }) => Object.assign(new B.FSR1RenderingPipeline("fsr", scene, [camera]), { scaleFactor: 1.3 }),
  "light scattering": ({ scene, camera }) =>
    new B.VolumetricLightScatteringPostProcess(
      "rays",
      1,
      camera,
      box(scene, [44, -16]),
      8,
      undefined,
      engine,
      false,
      scene,
    ),
  FXAA: ({ camera }) => new B.FxaaPostProcess("fxaa", 1, camera),
  TAA: ({ scene, camera }) => taa(scene, camera),
  "TAA with reprojection": ({ scene, camera }) => Object.assign(taa(scene, camera), { reprojectHistory: true }),
};

/**
 * Each sets a feature up on a stage, as a game would. It may return `texture`, which must see the boxes whole, and
 * `afterReady`, to run once the scene has been drawn.
 */
export const FEATURES = {
  StandardMaterial() {},
  PBRMaterial: ({ scene, paint }) => paint(unlitPbr(scene)),
  OpenPBRMaterial({ scene, paint }) {
    // It would fetch a noise texture from the internet.
    B.Tools.GetAssetUrl = () => document.createElement("canvas").toDataURL();
    paint(Object.assign(new B.OpenPBRMaterial("open", scene), { emissionColor: B.Color3.Red(), emissionLuminance: 1 }));
  },
  ...Object.fromEntries(Object.entries(PIPELINES).map(([name, create]) => [name, (stage) => void create(stage)])),
  "subsurface scattering"({ scene, paint }) {
    const skin = Object.assign(new B.PBRMaterial("skin", scene), { emissiveColor: B.Color3.Red(), metallic: 0 });
    scene.enableSubSurfaceForPrePass().metersPerUnit = 1;
    skin.subSurface.isScatteringEnabled = true;
    paint(skin);
  },
  "alpha blending"({ red }) {
    red.alpha = 0.9;
  },
  "order-independent transparency"({ scene, red }) {
    scene.useOrderIndependentTransparency = true;
    red.alpha = 0.9;
  },
  "depth pre-pass"({ red }) {
    red.needDepthPrePass = true;
  },
  "depth renderer": ({ scene, camera }) => void scene.enableDepthRenderer(camera),
  GlowLayer({ scene }) {
    const glow = new B.GlowLayer("glow", scene, { blurKernelSize: 4, mainTextureRatio: 1 });
    glow.customEmissiveColorSelector = (mesh, subMesh, material, color) => color.set(0, 0.4, 0, 1);
  },
  HighlightLayer({ scene, sources }) {
    const layer = new B.HighlightLayer("highlight", scene, { mainTextureRatio: 1, blurTextureSizeRatio: 1 });
    sources.forEach((mesh) => layer.addMesh(mesh, green(1)));
  },
  SelectionOutlineLayer({ scene, meshes }) {
    new B.SelectionOutlineLayer("selection", scene).addSelection(meshes);
  },
  "edge rendering": ({ meshes }) =>
    meshes.forEach((mesh) =>
      Object.assign(mesh.enableEdgesRendering(), { edgesWidth: 6, edgesColor: green(1).toColor4() }),
    ),
  renderOutline({ sources }) {
    sources.forEach((mesh) => Object.assign(mesh, { renderOutline: true, outlineColor: green(1) }));
  },
  renderOverlay({ sources }) {
    sources.forEach((mesh) => Object.assign(mesh, { renderOverlay: true, overlayColor: green(1), overlayAlpha: 0.3 }));
  },
  "LOD levels"({ scene, sources, red }) {
    const far = Object.assign(red.clone("far"), { emissiveColor: new B.Color3(1, 0.5, 0) });
    // Babylon draws a level with its master's thin instances only if it has the same.
    for (const mesh of sources) {
      const level = Object.assign(box(scene), { material: far });
      if (mesh.hasThinInstances) level.thinInstanceAdd(mesh.thinInstanceGetWorldMatrices());
      mesh.addLODLevel(0.5, level);
    }
  },
  shadows: (stage) => ({ texture: shadows(stage, (light) => new B.ShadowGenerator(64, light)) }),
  "cascaded shadows": (stage) => ({
    texture: shadows(stage, (light) =>
      Object.assign(new B.CascadedShadowGenerator(64, light), { numCascades: 2, filter: 0, shadowMaxZ: 10 }),
    ),
  }),
  MirrorTexture({ scene, meshes }) {
    const texture = new B.MirrorTexture("mirror", 64, scene);
    Object.assign(texture, { mirrorPlane: new B.Plane(0, 0, 1, 1), renderList: [...meshes] });
    plate(scene, { reflectionTexture: texture }).position.z = -1;
    return { texture };
  },
  ReflectionProbe({ scene, meshes }) {
    const probe = new B.ReflectionProbe("probe", 32, scene);
    probe.position.z = -5;
    probe.renderList.push(...meshes);
    plate(scene, { reflectionTexture: probe.cubeTexture });
    return { texture: probe.cubeTexture, face: 4 };
  },
  "frame graph": (stage) => frameGraph(stage),
  "frame graph with post-processes": (stage) =>
    frameGraph(stage, {
      addTask(graph) {
        const task = new B.FrameGraphBlackAndWhiteTask("grey", graph);
        task.postProcess.degree = 0.2;
        return task;
      },
    }),
  "frame graph that draws straight to the screen": (stage) => frameGraph(stage, { isDirect: true }),
  async "node render graph"({ scene }) {
    const graph = await B.NodeRenderGraph.CreateDefaultAsync("nodes", scene);
    graph.getBlockByName("Clear").color = scene.clearColor;
    await graph.buildAsync();
    scene.frameGraph = graph.frameGraph;
  },
  "frozen world matrices": ({ meshes }) => meshes.forEach((mesh) => mesh.freezeWorldMatrix()),
  "frozen materials": ({ scene }) => ({ afterReady: () => scene.freezeMaterials() }),
  "frozen active meshes": ({ scene }) => ({ afterReady: () => whenFrozen(scene, false) }),
  "frozen active meshes that are not evaluated": ({ scene }) => ({ afterReady: () => whenFrozen(scene, true) }),
  "aggressive performance priority"({ scene }) {
    scene.performancePriority = B.ScenePerformancePriority.Aggressive;
    scene.autoClear = true;
  },
  "reverse depth buffer"({ scene }) {
    engine.useReverseDepthBuffer = true;
    scene.onDisposeObservable.add(() => (engine.useReverseDepthBuffer = false));
  },
};
