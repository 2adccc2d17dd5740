import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import { DitheredTileFadeMaterialPlugin } from "@babylonjs/core/Materials/ditheredTileFadeMaterialPlugin.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { bayerDitherFunctions } from "@babylonjs/core/Shaders/ShadersInclude/bayerDitherFunctions.js";

/** How many camera systems use a plugin that one of them added. */
const users = /* @__PURE__ */ Symbol("users");
type Plugin = DitheredTileFadeMaterialPlugin & { [users]?: number };
type Ditherable = Parameters<typeof DitheredTileFadeMaterialPlugin.GetOrCreate>[0];

const bounds = { lowerBound: 0, upperBound: 1 };

/** Keeps Babylon's dither plugin on the materials that may fade, and takes it off again at the end. */
export class DitherPlugins {
  private readonly _plugins = new Map<Material, Plugin | null>();

  /** The plugins for a mesh's materials, or none if any of them cannot take one. */
  for(mesh: AbstractMesh): Plugin[] {
    const material = mesh.material ?? defaultMaterialFor(mesh);
    const plugins = ((material as MultiMaterial | null)?.subMaterials ?? [material]).map(
      (part) => part && this._get(part),
    );
    return plugins.every((plugin) => plugin !== null) ? plugins : [];
  }

  dispose(): void {
    for (const [material, plugin] of this._plugins) {
      if (plugin?.[users] && --plugin[users] === 0) removePlugin(material, plugin);
    }
    this._plugins.clear();
  }

  private _get(material: Material): Plugin | null {
    let plugin = this._plugins.get(material);
    if (plugin !== undefined) return plugin;
    try {
      const wasDrawn = material._uniformBufferLayoutBuilt;
      const isNew = !material.pluginManager?.getPlugin(DitheredTileFadeMaterialPlugin.Name);
      plugin = DitheredTileFadeMaterialPlugin.GetOrCreate(material as Ditherable) as Plugin;
      if (isNew) adopt(material, plugin, wasDrawn);
      if (isNew || plugin[users]) plugin[users] = (plugin[users] ?? 0) + 1;
    } catch {
      // It takes Standard and PBR materials only.
      plugin = null;
    }
    this._plugins.set(material, plugin);
    return plugin;
  }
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
  const engine = material.getScene().getEngine();
  if (engine.isWebGPU) return;

  // A mesh is not drawn while its shader loads or compiles. One slow frame is better than things that blink out.
  if (bayerDitherFunctions) ShaderStore.IncludesShadersStore[bayerDitherFunctions.name] ??= bayerDitherFunctions.shader;
  Object.assign(plugin, { _shaderIncludeReady: "bayerDitherFunctions" in ShaderStore.IncludesShadersStore });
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

export function dither(plugin: Plugin, mesh: AbstractMesh, thinIndex: number, visibility: number): void {
  if (thinIndex >= 0) return plugin.setThinInstanceFadeBounds(mesh as Mesh, thinIndex, 0, visibility);
  plugin.setFadeBounds(mesh as Mesh, 0, visibility);
  // An instance with no bounds of its own would fade along with its source.
  const { instances } = mesh as { instances?: Mesh["instances"] };
  for (let index = 0; visibility < 1 && instances && index < instances.length; index++) {
    if (!plugin.getFadeBoundsToRef(instances[index], bounds)) plugin.setFadeBounds(instances[index], 0, 1);
  }
}
