import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { EdgesRenderer } from "@babylonjs/core/Rendering/edgesRenderer.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Cleanup } from "../cleanup.js";
import { hasInternals } from "../internals.js";
import { materialOf, sourceOf } from "../meshes.js";
import { ditherPasses, isBehindPicture, isMask, wrapMethod } from "./passes.js";
import { addPlugin, hasPlugin, isFrozen } from "./plugin.js";
import { DEFINE, STATE } from "./shaders.js";
import type { FadeView } from "./view.js";

/** Faded further than this, a mesh that cannot dither is left out. */
const HIDDEN_BEYOND = 0.5;
/** The stencil value of a mesh that no highlight layer holds. Those that one does have a higher one. */
const UNHIGHLIGHTED = 1;

const drawings = /* @__PURE__ */ new WeakMap<Scene, FadeDrawing>();

/**
 * Draws a scene's fades, for all of its camera systems. Every pass draws a mesh through one method, so the fade is set there,
 * for that draw alone. Nothing is kept on the mesh, and whatever is not a camera's own picture sees it whole.
 */
export class FadeDrawing {
  private readonly _views: FadeView[] = [];
  private readonly _cleanup = new Cleanup();
  /** The meshes and materials that have been prepared, each with how to undo that. */
  private readonly _prepared = new Map<AbstractMesh | Material, Cleanup>();
  private readonly _shownInstances: InstancedMesh[] = [];
  private _isDrawPhase = false;
  private _hasStarted = false;

  /** Shows a view's fades until `cleanup` runs. */
  static show(view: FadeView, cleanup: Cleanup): FadeDrawing {
    const scene = view.camera.getScene();
    const drawing = drawings.get(scene) ?? new FadeDrawing(scene);
    const views = drawing._views;
    drawings.set(scene, drawing);
    views.push(view);
    cleanup.add(() => {
      views.splice(views.indexOf(view), 1);
      if (views.length === 0 && drawings.delete(scene)) drawing._cleanup.run();
    });
    return drawing;
  }

  private constructor(private readonly _scene: Scene) {}

  /** Makes a mesh ready to fade as it is now, with its levels of detail and its edges. Cheap if it already is. */
  prepare(mesh: AbstractMesh): void {
    const source = sourceOf(mesh);
    const levels = source.getLODLevels?.();
    this._prepareLevel(source, source);
    for (let index = 0; index < levels?.length; index++) this._prepareLevel(levels[index].mesh, source);
    const edges = ((mesh.edgesRenderer ?? source.edgesRenderer) as EdgesRenderer | null)?.lineShader;
    if (edges && !this._prepared.has(edges)) this._prepareEdges(edges);
  }

  private _prepareLevel(level: Mesh | null, source: Mesh): void {
    if (!level?.subMeshes || level.isDisposed()) return;
    if (!this._prepared.has(level)) this._takeOver(level, source);
    for (let index = 0; index < level.subMeshes.length; index++) {
      const material = materialOf(level.subMeshes[index]);
      if (material && !this._prepared.has(material)) addPlugin(material, this._track(material));
    }
  }

  private _track(thing: AbstractMesh | Material): Cleanup {
    if (!this._hasStarted) this._start();
    const cleanup = new Cleanup();
    this._prepared.set(thing, cleanup);
    cleanup.add(() => this._prepared.delete(thing));
    cleanup.observe((thing as Material).onDisposeObservable, () => cleanup.run());
    return cleanup;
  }

  private _start(): void {
    const { _scene: scene, _cleanup: cleanup } = this;
    this._hasStarted = true;
    ditherPasses(scene.getEngine(), cleanup);
    cleanup.observe(scene.onBeforeDrawPhaseObservable, () => (this._isDrawPhase = true));
    cleanup.observe(scene.onAfterDrawPhaseObservable, () => (this._isDrawPhase = false));
    cleanup.add(() => this._prepared.forEach((undo) => undo.run()));
  }

  /** The view whose picture a pass is part of, if anything is faded in it. */
  private _viewFor(effect: Effect): FadeView | undefined {
    const { _scene: scene, _views: views } = this;
    const camera = scene.activeCamera;
    for (let index = 0; index < views.length; index++) {
      const view = views[index];
      if (view.count === 0 || (view.camera !== camera && view.camera !== camera?.rigParent)) continue;
      // A frame graph has no draw phase, and draws its shadow maps among its other tasks.
      const isPicture = scene.frameGraph
        ? !scene._isInIntermediateRendering() && !effect.defines.includes("SM_FLOAT")
        : this._isDrawPhase;
      return view.isRunning() && (isPicture || isBehindPicture(effect, scene)) ? view : undefined;
    }
    return undefined;
  }

  private _prepareEdges(shader: ShaderMaterial): void {
    const cleanup = this._track(shader);
    // Another define has it compiled again.
    shader.setDefine(DEFINE, true);
    cleanup.add(() => shader.setDefine(DEFINE, false));
    cleanup.add(() => shader.getEffect()?.isReady() && shader.getEffect().setFloat4(STATE, 0, 0, 0, 0));
    cleanup.observe(shader.onBindObservable, (mesh) => {
      const effect = shader.getEffect();
      const view = this._viewFor(effect);
      effect.setFloat4(STATE, view?.fadeOf(mesh) ?? 0, view?.listCopies(mesh, effect) ?? 0, 0, 0);
    });
  }

  private _takeOver(level: Mesh, source: Mesh): void {
    const cleanup = this._track(level);
    const members = {
      "Mesh._processRendering": typeof level._processRendering === "function" || undefined,
      "Scene._isInIntermediateRendering": typeof this._scene._isInIntermediateRendering === "function" || undefined,
    };
    if (!hasInternals("Fading", members)) return;
    const engine = this._scene.getEngine();
    const wrap =
      (draw: Mesh["_processRendering"]): Mesh["_processRendering"] =>
      (mesh, part, effect, fillMode, batch, isInstanced, onBeforeDraw, effectiveMaterial) => {
        const material = part.getMaterial();
        const view = this._viewFor(effect);
        // A mirrored instance is drawn by itself.
        const fade = view?.fadeOf(part.getMesh().isAnInstance ? part.getMesh() : source) ?? 0;
        const count = view && isInstanced ? view.listCopies(source, effect) : 0;
        if (!view || (isInstanced ? count : fade) === 0) {
          return draw.call(level, mesh, part, effect, fillMode, batch, isInstanced, onBeforeDraw, effectiveMaterial);
        }

        if (!hasPlugin(material)) {
          const { visibleInstances, renderSelf } = batch;
          const instances = visibleInstances[part._id];
          const isSelfDrawn = renderSelf[part._id];
          if (isInstanced && (source.hasThinInstances || isFrozen(level))) {
            view.warn(source, "its material takes no plugins, so its thin or frozen instances stay whole");
          } else {
            view.warn(source, "its material takes no plugins, so it is hidden once it has faded by half");
            renderSelf[part._id] &&= fade <= HIDDEN_BEYOND;
            visibleInstances[part._id] = instances && this._shownOf(instances, view);
          }
          if (renderSelf[part._id] || visibleInstances[part._id]?.length || source.hasThinInstances) {
            draw.call(level, mesh, part, effect, fillMode, batch, isInstanced, onBeforeDraw, effectiveMaterial);
          }
          visibleInstances[part._id] = instances;
          renderSelf[part._id] = isSelfDrawn;
          return level;
        }

        const pattern = material?.pluginManager?.getPlugin("DitheredTileFade") ? 1 : 0;
        const stencil = engine.getStencilFunctionReference();
        // What is faded is left out of a highlight's mask, so it must be left out of its stencil too.
        const isHighlighted = !!effectiveMaterial && engine.getStencilBuffer() && stencil > UNHIGHLIGHTED;
        effect.setFloat4(STATE, fade, count, pattern, isHighlighted || isMask(effect) ? 1 : 0);
        draw.call(level, mesh, part, effect, fillMode, batch, isInstanced, onBeforeDraw, effectiveMaterial);
        if (isHighlighted) {
          engine.setStencilFunctionReference(UNHIGHLIGHTED);
          effect.setFloat4(STATE, fade, count, pattern, -1);
          draw.call(level, mesh, part, effect, fillMode, batch, isInstanced, onBeforeDraw, effectiveMaterial);
          engine.setStencilFunctionReference(stencil);
        }
        // Other meshes share the shader.
        effect.setFloat4(STATE, 0, 0, 0, 0);
        return level;
      };
    cleanup.add(wrapMethod(level, "_processRendering", wrap));
  }

  private _shownOf(instances: InstancedMesh[], view: FadeView): InstancedMesh[] {
    const shown = this._shownInstances;
    let count = 0;
    for (let index = 0; index < instances.length; index++) {
      if (view.fadeOf(instances[index]) <= HIDDEN_BEYOND) shown[count++] = instances[index];
    }
    shown.length = count;
    return shown;
  }
}
