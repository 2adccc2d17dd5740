import type { Material } from "@babylonjs/core/Materials/material.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Cleanup } from "../../support/cleanup.js";
import { hasInternals } from "../../support/internals.js";
import { materialOf } from "../../support/meshes.js";
import { wrapMethod } from "./passes.js";
import { codeFor, cullingFor, DEFINE, UNIFORMS } from "./shaders.js";

const NAME = "GameplayCameraFade";
/** Known by name, since importing them would put all three in every game. */
const DITHERED = ["StandardMaterial", "PBRBaseMaterial", "OpenPBRMaterial"];

interface ManagerInternals {
  _plugins: unknown[];
  _activePlugins: unknown[];
  _defineNamesFromPlugins?: object;
}

/** Puts the dithering in a material's shader. Its uniforms are set for each draw, by `MeshDraw`. */
class FadePlugin extends MaterialPluginBase {
  constructor(material: Material) {
    super(material, NAME, 200, { [DEFINE]: true }, true, true);
    this.doNotSerialize = true;
  }

  override getClassName(): string {
    return NAME;
  }

  override isCompatible(): boolean {
    return true;
  }

  override getUniforms(): { externalUniforms: string[] } {
    return { externalUniforms: UNIFORMS };
  }

  override getCustomCode(stage: string, language?: number): Record<string, string> {
    const [definitions, main] = codeFor(stage, language);
    if (stage === "vertex") {
      return {
        CUSTOM_VERTEX_DEFINITIONS: definitions,
        CUSTOM_VERTEX_MAIN_BEGIN: main,
        CUSTOM_VERTEX_MAIN_END: cullingFor(language),
      };
    }
    return {
      CUSTOM_FRAGMENT_DEFINITIONS: definitions,
      // Discarding late keeps the derivatives of textures sound, but these two passes return early.
      CUSTOM_FRAGMENT_MAIN_BEGIN: `#if defined(DEPTHPREPASS) || defined(ORDER_INDEPENDENT_TRANSPARENCY)${main}#endif`,
      CUSTOM_FRAGMENT_BEFORE_FRAGCOLOR: main,
    };
  }
}

export function hasPlugin(material: Material | null): boolean {
  return !!material?.pluginManager?.getPlugin(NAME);
}

/** Makes a material able to dither, if it is of a kind that takes plugins, until `cleanup` runs. */
export function addPlugin(material: Material, cleanup: Cleanup): void {
  if (hasPlugin(material) || !takesPlugins(material)) return;
  const wasDrawn = material._uniformBufferLayoutBuilt;
  const before = (material.pluginManager as ManagerInternals | undefined)?._defineNamesFromPlugins;
  if (!material.pluginManager) keepCloneable(material, cleanup);
  const plugin = new FadePlugin(material);
  const manager = material.pluginManager as unknown as ManagerInternals;
  const { _plugins, _activePlugins, _defineNamesFromPlugins: after } = manager;
  if (wasDrawn) recompile(material, cleanup);
  const members = { "MaterialPluginManager._plugins": _plugins && _activePlugins && after };
  if (!hasInternals("Taking fading off a material", members)) return;

  // Babylon keys a shader by the newest plugin alone, so materials with different earlier ones would share theirs.
  const defines = (manager._defineNamesFromPlugins = { ...before, ...after });
  cleanup.add(() => {
    if (!material.pluginManager || material.getScene().isDisposed) return;
    for (const key of ["_plugins", "_activePlugins"] as const) {
      manager[key] = manager[key].filter((other) => other !== plugin);
    }
    if (manager._defineNamesFromPlugins === defines) manager._defineNamesFromPlugins = before;
    else Reflect.deleteProperty(manager._defineNamesFromPlugins ?? {}, DEFINE);
    // A frozen mesh would never get another shader, and this one draws it whole.
    for (const mesh of meshesOf(material))
      if (!isFrozen(mesh)) [mesh, ...(mesh.instances ?? [])].forEach((copy) => copy.resetDrawCache());
  });
}

/** Whether a mesh is drawn from the lists and buffers of an earlier frame. */
export function isFrozen(mesh: Mesh): boolean {
  return mesh._instanceDataStorage?.isFrozen;
}

function meshesOf(material: Material): Mesh[] {
  const meshes = material.getScene().meshes as Mesh[];
  return meshes.filter((mesh) => !mesh.isAnInstance && mesh.subMeshes?.some((part) => materialOf(part) === material));
}

function takesPlugins(material: Material): boolean {
  for (let kind = material; kind?.getClassName; kind = Object.getPrototypeOf(kind) as Material) {
    if (DITHERED.includes(kind.getClassName.call(material))) return true;
  }
  return false;
}

/** Babylon cannot clone a material that has a plugin manager into one that starts without, as OpenPBR does. */
function keepCloneable(material: Material, cleanup: Cleanup): void {
  const wrap =
    (clone: (...given: unknown[]) => Material | null) =>
    (...given: unknown[]): Material | null => {
      const manager = material.pluginManager;
      if ((manager as ManagerInternals | undefined)?._plugins?.length === 1) material.pluginManager = undefined;
      try {
        return clone.apply(material, given);
      } finally {
        material.pluginManager = manager;
      }
    };
  cleanup.add(wrapMethod(material as { clone(...given: unknown[]): Material | null }, "clone", wrap));
}

/** A mesh is not drawn while its shader compiles. One slow frame is better than things that blink out. */
function recompile(material: Material, cleanup: Cleanup): void {
  const caps = material.getScene().getEngine().getCaps();
  const { parallelShaderCompile } = caps;
  caps.parallelShaderCompile = undefined;
  try {
    for (const mesh of meshesOf(material)) {
      mesh.isReady(true);
      if (isFrozen(mesh)) keepChecking(mesh, cleanup);
    }
  } finally {
    caps.parallelShaderCompile = parallelShaderCompile;
  }
}

/** A frozen mesh looks for a new shader only when its material seems to have changed. */
function keepChecking(mesh: Mesh, cleanup: Cleanup): void {
  const data = (mesh as unknown as { _internalMeshDataInfo?: { _effectiveMaterial: unknown } })._internalMeshDataInfo;
  if (!hasInternals("Fading frozen meshes", { "Mesh._internalMeshDataInfo": data }) || !data) return;
  cleanup.observe(mesh.onBeforeRenderObservable, () => (data._effectiveMaterial = null));
}
