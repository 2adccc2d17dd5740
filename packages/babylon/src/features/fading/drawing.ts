import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { EdgesRenderer } from "@babylonjs/core/Rendering/edgesRenderer.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Cleanup } from "../../support/cleanup.js";
import { hasInternals } from "../../support/internals.js";
import { materialOf, sourceOf } from "../../support/meshes.js";
import { MeshDraw } from "./meshDraw.js";
import { ditherPasses, isBehindPicture, wrapMethod } from "./passes.js";
import { addPlugin } from "./plugin.js";
import { DEFINE, SLOTS, STATE } from "./shaders.js";
import type { FadeView } from "./view.js";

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
    const edges = ((mesh._edgesRenderer ?? source._edgesRenderer) as EdgesRenderer | null)?.lineShader;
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
    // A frame graph has no draw phase. It runs between these two.
    cleanup.observe(scene.onAfterRenderTargetsRenderObservable, () => (this._isDrawPhase = !!scene.frameGraph));
    cleanup.observe(scene.onAfterRenderObservable, () => (this._isDrawPhase = false), undefined, true);
    cleanup.add(() => this._prepared.forEach((undo) => undo.run()));
  }

  /** The view whose picture a pass is part of, if anything is faded in it. */
  private readonly _viewFor = (effect: Effect): FadeView | undefined => {
    const { _scene: scene, _views: views } = this;
    for (let index = 0; index < views.length; index++) {
      const view = views[index];
      if (view.count === 0 || !view.isDrawnBy(scene.activeCamera)) continue;
      // A frame graph draws its shadow maps among its other tasks.
      const isPicture = this._isDrawPhase && !(scene.frameGraph && effect.defines.includes("SM_FLOAT"));
      return isPicture || isBehindPicture(effect, scene) ? view : undefined;
    }
    return undefined;
  };

  private _prepareEdges(shader: ShaderMaterial): void {
    const cleanup = this._track(shader);
    // Another define has it compiled again.
    shader.setDefine(DEFINE, true);
    cleanup.add(() => shader.setDefine(DEFINE, false));
    cleanup.add(() => shader.getEffect()?.isReady() && shader.getEffect().setFloat4(STATE, 0, 0, 0, 0));
    cleanup.observe(shader.onBindObservable, (mesh) => {
      const effect = shader.getEffect();
      const view = this._viewFor(effect);
      const count = view?.listCopies(mesh, effect) ?? 0;
      if (count > SLOTS)
        view?.warn(mesh, "too many of its instances are faded at once, so the edges of some stay whole");
      effect.setFloat4(STATE, view?.fadeOf(mesh) ?? 0, Math.min(count, SLOTS), 0, 0);
    });
  }

  private _takeOver(level: Mesh, source: Mesh): void {
    const cleanup = this._track(level);
    if (!hasInternals("Fading", { "Mesh._processRendering": (level as Partial<Mesh>)._processRendering })) return;
    cleanup.add(
      wrapMethod(level, "_processRendering", (draw) => new MeshDraw(level, source, draw, this._viewFor).draw),
    );
  }
}
