import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { DitheredTileFadeMaterialPlugin } from "@babylonjs/core/Materials/ditheredTileFadeMaterialPlugin.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { bayerDitherFunctions } from "@babylonjs/core/Shaders/ShadersInclude/bayerDitherFunctions.js";
import { bayerDitherFunctionsWGSL } from "@babylonjs/core/ShadersWGSL/ShadersInclude/bayerDitherFunctions.js";
import { Dither } from "./dither.js";

/** How many camera systems use a plugin that one of them added. */
const users = /* @__PURE__ */ Symbol("users");
type Plugin = DitheredTileFadeMaterialPlugin & { [users]?: number };
type Ditherable = Parameters<typeof DitheredTileFadeMaterialPlugin.GetOrCreate>[0];

/** Keeps Babylon's dither plugin on the materials that may fade, and takes it off again at the end. */
export class DitherPlugins {
  private readonly _plugins = new Map<Material, Plugin | null>();

  /** One for each of a mesh's materials, or none if any of them cannot take the plugin. */
  for(mesh: AbstractMesh): Dither[] {
    const material = mesh.material ?? defaultMaterialFor(mesh);
    const plugins = ((material as MultiMaterial | null)?.subMaterials ?? [material]).map(
      (part) => part && this._get(part),
    );
    return plugins.every((plugin) => plugin !== null)
      ? [...new Set(plugins)].map((plugin) => new Dither(plugin, mesh as Mesh))
      : [];
  }

  dispose(): void {
    for (const [material, plugin] of this._plugins) {
      if (plugin?.[users] && --plugin[users] === 0) removePlugin(material, plugin);
    }
    this._plugins.clear();
  }

  private _get(material: Material): Plugin | null {
    if (!this._plugins.has(material)) this._plugins.set(material, usePlugin(material));
    return this._plugins.get(material) ?? null;
  }
}

function usePlugin(material: Material): Plugin | null {
  const wasDrawn = material._uniformBufferLayoutBuilt;
  const isNew = !material.pluginManager?.getPlugin(DitheredTileFadeMaterialPlugin.Name);
  if (isNew && lacksVertexBuffer(material)) return null;
  try {
    const plugin = DitheredTileFadeMaterialPlugin.GetOrCreate(material as Ditherable) as Plugin;
    if (isNew) adopt(material, plugin, wasDrawn);
    if (isNew || plugin[users]) plugin[users] = (plugin[users] ?? 0) + 1;
    return plugin;
  } catch {
    // It takes Standard and PBR materials only.
    return null;
  }
}

/** The plugin gives each instanced mesh one more vertex buffer. One over WebGPU's limit would blank the whole picture. */
function lacksVertexBuffer(material: Material): boolean {
  const scene = material.getScene();
  const limit = (scene.getEngine() as Partial<Pick<WebGPUEngine, "currentLimits">>).currentLimits?.maxVertexBuffers;
  if (limit === undefined) return false;
  return scene.meshes.some((mesh) => {
    if (!(mesh.hasInstances || mesh.hasThinInstances)) return false;
    if (!mesh.subMeshes?.some((part) => part.getMaterial() === material)) return false;
    const kinds = new Set([...(mesh as Mesh).getVerticesDataKinds(), ...Object.keys(mesh.instancedBuffers ?? {})]);
    // The rows of the instances' matrices share one buffer.
    return 1 + [...kinds].filter((kind) => !/^world\d$/.test(kind)).length >= limit;
  });
}

/** `visibility` does for the default material, which the whole scene shares, except on instances. */
function defaultMaterialFor(mesh: AbstractMesh): Material | null {
  try {
    return mesh.isAnInstance || mesh.hasThinInstances ? mesh.getScene().defaultMaterial : null;
  } catch {
    // A scene that is never drawn may have none.
    return null;
  }
}

function adopt(material: Material, plugin: Plugin, wasDrawn: boolean): void {
  // Babylon names this attribute after the material, yet materials that are alike share one compiled shader.
  Object.assign(plugin, { _getInstanceAttributeName: () => "gameplayCameraFade" });

  // A mesh is not drawn while its shader loads or compiles. One slow frame is better than things that blink out.
  const includes = ShaderStore.GetIncludesShadersStore(material.shaderLanguage);
  const include = includes === ShaderStore.IncludesShadersStore ? bayerDitherFunctions : bayerDitherFunctionsWGSL;
  if (include) includes[include.name] ??= include.shader;
  Object.assign(plugin, { _shaderIncludeReady: "bayerDitherFunctions" in includes });
  if (wasDrawn) compileAtOnce(material);
}

function compileAtOnce(material: Material): void {
  const caps = material.getScene().getEngine().getCaps();
  const { parallelShaderCompile } = caps;
  caps.parallelShaderCompile = undefined;
  try {
    for (const mesh of material.getBindedMeshes()) mesh.isReady(true);
  } finally {
    caps.parallelShaderCompile = parallelShaderCompile;
  }
}

/** Babylon has no call for this. */
function removePlugin(material: Material, plugin: Plugin): void {
  const manager = material.pluginManager as unknown as Record<string, unknown[] | undefined>;
  for (const key of ["_plugins", "_activePlugins", "_activePluginsForExtraEvents"]) {
    manager[key] = manager[key]?.filter((other) => other !== plugin);
  }
  const defines = manager._defineNamesFromPlugins as unknown as Record<string, unknown>;
  const names = (manager.constructor as unknown as Record<string, Record<string, string>>)
    ._MaterialPluginClassToMainDefine;
  delete defines[names[plugin.getClassName()]];
  plugin.dispose();
  if (!material.getScene().isDisposed) material.resetDrawCache();
}
