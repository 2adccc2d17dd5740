import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { isMask } from "./passes.js";
import { hasPlugin, isFrozen } from "./plugin.js";
import { RANGE, SLOTS, STATE } from "./shaders.js";
import type { FadeView } from "./view.js";

type Draw = Mesh["_processRendering"];

/** Faded further than this, a mesh that cannot dither is left out. */
const HIDDEN_BEYOND = 0.5;
/** The stencil value of a mesh that no highlight layer holds. Those that one does have a higher one. */
const UNHIGHLIGHTED = 1;
/** Beyond any place in a scene. */
const FAR = 1e30;
/** Instances that are heaped on one spot cannot be told apart by halving. */
const MOST_HALVINGS = 8;

const shown: InstancedMesh[] = [];

/** Stands in for the method through which every pass draws a mesh, or one of its levels of detail. */
export class MeshDraw {
  /** The arguments of the draw under way. */
  private readonly _call = [] as unknown as Parameters<Draw>;

  constructor(
    private readonly _level: Mesh,
    private readonly _source: Mesh,
    private readonly _original: Draw,
    private readonly _viewFor: (effect: Effect) => FadeView | undefined,
  ) {}

  readonly draw: Draw = (mesh, part, effect, fillMode, batch, isInstanced, onBeforeDraw, material) => {
    const { _level: level, _source: source, _call: call } = this;
    const view = this._viewFor(effect);
    // A mirrored instance is drawn by itself.
    const fade = view?.fadeOf(part.getMesh().isAnInstance ? part.getMesh() : source) ?? 0;
    const count = view && isInstanced ? view.listCopies(source, effect) : 0;
    if (!view || (isInstanced ? count : fade) === 0) {
      return this._original.call(level, mesh, part, effect, fillMode, batch, isInstanced, onBeforeDraw, material);
    }
    call[0] = mesh;
    call[1] = part;
    call[2] = effect;
    call[3] = fillMode;
    call[4] = batch;
    call[5] = isInstanced;
    call[6] = onBeforeDraw;
    call[7] = material;
    if (!hasPlugin(part.getMaterial())) {
      this._drawOrHide(view, fade);
      return level;
    }
    if (count <= SLOTS) this._dither(fade, count);
    else this._ditherInHalves(view, -FAR, FAR, 0);
    // Other meshes share the shader.
    effect.setFloat4(STATE, 0, 0, 0, 0);
    return level;
  };

  private _dither(fade: number, count: number): void {
    const { _level: level, _call: call } = this;
    const effect = call[2];
    const engine = level.getEngine();
    const pattern = call[1].getMaterial()?.pluginManager?.getPlugin("DitheredTileFade") ? 1 : 0;
    const stencil = engine.getStencilFunctionReference();
    // What is faded is left out of a highlight's mask, so it must be left out of its stencil too.
    const isHighlighted = !!call[7] && engine.getStencilBuffer() && stencil > UNHIGHLIGHTED;
    effect.setFloat4(STATE, fade, count, pattern, isHighlighted || isMask(effect) ? 1 : 0);
    this._original.apply(level, call);
    if (!isHighlighted) return;
    engine.setStencilFunctionReference(UNHIGHLIGHTED);
    effect.setFloat4(STATE, fade, count, pattern, -1);
    this._original.apply(level, call);
    engine.setStencilFunctionReference(stencil);
  }

  /** With more faded instances than slots, as in grass, each draw takes those in one slice of space. */
  private _ditherInHalves(view: FadeView, low: number, high: number, depth: number): void {
    const effect = this._call[2];
    const count = view.listCopies(this._source, effect, low, high);
    const { middle } = view;
    if (count > SLOTS && depth < MOST_HALVINGS) {
      this._ditherInHalves(view, low, middle, depth + 1);
      return this._ditherInHalves(view, middle, high, depth + 1);
    }
    if (count > SLOTS) view.warn(this._source, "too many of its instances are faded at once, so some stay whole");
    effect.setFloat2(RANGE, low, high);
    this._dither(0, Math.min(count, SLOTS));
    effect.setFloat2(RANGE, 0, 0);
  }

  private _drawOrHide(view: FadeView, fade: number): void {
    const { _level: level, _source: source, _call: call } = this;
    if (call[5] && (source.hasThinInstances || isFrozen(level))) {
      view.warn(source, "its material takes no plugins, so its thin or frozen instances stay whole");
      return void this._original.apply(level, call);
    }
    view.warn(source, "its material takes no plugins, so it is hidden once it has faded by half");
    const { visibleInstances, renderSelf } = call[4];
    const id = call[1]._id;
    const instances = visibleInstances[id];
    const isSelfDrawn = renderSelf[id];
    let count = 0;
    for (let index = 0; instances && index < instances.length; index++) {
      if (view.fadeOf(instances[index]) <= HIDDEN_BEYOND) shown[count++] = instances[index];
    }
    shown.length = count;
    visibleInstances[id] = instances && shown;
    renderSelf[id] &&= fade <= HIDDEN_BEYOND;
    if (renderSelf[id] || count > 0) this._original.apply(level, call);
    visibleInstances[id] = instances;
    renderSelf[id] = isSelfDrawn;
  }
}
