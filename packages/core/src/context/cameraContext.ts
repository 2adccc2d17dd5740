import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ADDITIVE_LAYERS, type LayerName } from "../asset/definition.js";
import { describeUnknown, quote } from "../asset/names.js";
import { type CameraAsset, type CameraAssetSource, parseCameraAsset } from "../asset/parse.js";
import type { ParameterValue } from "../fields/parameters.js";
import { checkChange, transitionOf, type TransitionOptions } from "../layers/transitions.js";
import { requireFinite } from "../maths/scalars.js";
import { checkKeys } from "../options.js";
import { referTo } from "../recording/checkpoint.js";
import type { Recorder } from "../recording/recorder.js";
import type { Target } from "../world.js";
import type { ContextState } from "./contextState.js";
import { ParameterSet, valuesOf } from "./parameterSet.js";

/** What a parameter can be set to. */
export type ParameterInput = ParameterValue | Vector3 | readonly number[] | readonly (readonly number[])[];

/** The direction of an arm in the world, and its length. */
export interface CameraView {
  yaw: number;
  pitch: number;
  length: number;
}

const VIEW_KEYS = ["yaw", "pitch", "length"] as const;

export interface AddRigOptions extends TransitionOptions {
  /** The asset that has the rig. By default, the context's. */
  asset?: CameraAssetSource;
  /** Values for this rig alone. Other parameters are the context's, where it has them. */
  parameters?: Readonly<Record<string, ParameterInput>>;
}

export interface RigHandle {
  /** Takes the rig off its layer. A second call does nothing. */
  remove(options?: TransitionOptions): void;
}

/** One asset on the context stack, with its targets and parameters. Left open, `TSource` is checked at run time. */
export class CameraContext<TSource = unknown> {
  /** @internal */
  constructor(
    /** @internal */
    readonly _state: ContextState,
    /** @internal */
    private readonly _toTarget: (source: never) => Target,
  ) {
    _state.handle = this;
  }

  get asset(): CameraAsset {
    return this._state.asset;
  }

  /** Sets a parameter. An unknown name or a wrong value throws, and changes nothing. */
  set(name: string, value: ParameterInput): void {
    const { parameters, id } = this._state;
    const { recorder } = this;
    const isNews = recorder && (!parameters.find(name).isSet || parameters.find(name).goal !== value);
    parameters.set(name, value);
    if (isNews) recorder.note("set", id, name, this.get(name));
  }

  /** A parameter's value as it was last set, before any smoothing. */
  get(name: string): ParameterValue {
    const { goal } = this._state.parameters.find(name);
    return typeof goal === "object" ? (JSON.parse(JSON.stringify(goal)) as ParameterValue) : goal;
  }

  /** Makes a trigger true for the next update. */
  fire(name: string): void {
    const slot = this._state.parameters.find(name);
    if (slot.info.type !== "trigger") throw new TypeError(`Parameter ${quote(name)} is no trigger: use set().`);
    slot.goal = true;
    this.recorder?.note("fire", this._state.id, name);
  }

  /** Sets a named target. Changing "target", the main one, is a transition, which the options describe. */
  setTarget(name: string, target: TSource | null, options: TransitionOptions = {}): void {
    if (typeof name !== "string") throw new TypeError('setTarget takes a name first. The main target is "target".');
    const change = checkChange("setTarget", options);
    const state = this._state;
    const source = target === null || target === undefined ? null : this._toTarget(target as never);
    if (state.setTarget(name, source)) state.engine.request(state, change);
    this.recorder?.note("setTarget", state.id, name, this.recorder.idOf(source), transitionOf(options));
  }

  /** Puts a rig, or a combination of rigs, on a layer. On "main" it overrides the director. */
  addRig(name: string | readonly string[], layer: LayerName, options: AddRigOptions = {}): RigHandle {
    const state = this.live("addRig");
    if (layer !== "main" && !ADDITIVE_LAYERS.includes(layer)) {
      throw new RangeError(describeUnknown("layer", layer, ["main", ...ADDITIVE_LAYERS]));
    }
    const change = checkChange("addRig", options, "asset", "parameters");
    const { _definition: definition } = parseCameraAsset(options.asset ?? state.asset, state.asset._options);
    const choice = definition.choose(name);
    const isPlain = definition === state.definition && !options.parameters;
    const { slots } = isPlain ? state.parameters : new ParameterSet(definition, options.parameters, state.parameters);

    const id = ++state.engine.lastId;
    if (layer === "main") {
      state.overrides.push({ choice, parameters: slots, age: 0, id });
      state.engine.request(state, change);
    } else {
      state.layers[layer].add(state, { choice, parameters: slots }, change.blend).id = id;
    }
    const asset = options.asset ? referTo(definition) : null;
    const values = options.parameters ? valuesOf(options.parameters) : null;
    this.recorder?.note("addRig", state.id, id, choice.names, layer, asset, values, transitionOf(options));
    return { remove: (removal = {}) => this._removeRig(id, removal) };
  }

  /** @internal */
  _removeRig(id: number, options: TransitionOptions): void {
    const state = this._state;
    const change = checkChange("remove", options);
    const index = state.overrides.findIndex((override) => override.id === id);
    if (index >= 0) state.overrides.splice(index, 1);
    if (index === state.overrides.length) state.engine.request(state, change);
    for (const { entries } of Object.values(state.layers)) {
      entries.find((entry) => entry.id === id && !entry.isLeaving)?.turn(true, change.blend);
    }
    this.recorder?.note("removeRig", state.id, id, transitionOf(options));
  }

  /** The newest arm of this context, as of the last update. All zeros before there has been one. */
  getView(): CameraView {
    return { ...this._state.view, ...this._state.pendingView };
  }

  /** Turns and zooms the arm in the next update, within its limits. What is left out stays. */
  setView(view: Partial<CameraView>): void {
    checkKeys("setView", view, VIEW_KEYS);
    const pending = { ...this._state.pendingView };
    for (const key of VIEW_KEYS) {
      if (view[key] !== undefined) pending[key] = requireFinite(view[key], `The view's ${key}`);
    }
    this._state.pendingView = pending;
    this.recorder?.note("setView", this._state.id, pending);
  }

  /** Swaps the asset, and keeps parameters, state, direction and zoom. A bad asset throws, and the old one runs on. */
  reload(asset: CameraAssetSource): void {
    const state = this.live("reload");
    state.reload(parseCameraAsset(asset, state.asset._options));
    this.recorder?.note("reload", state.id, referTo(state.definition));
  }

  /** Moves this context to the top of the stack. */
  activate(options: TransitionOptions = {}): void {
    const state = this.live("activate");
    state.engine.raise(state, checkChange("activate", options));
    this.recorder?.note("activate", state.id, transitionOf(options));
  }

  /** Leaves the stack, and blends back to the context below. A second call does nothing. */
  remove(options: TransitionOptions = {}): void {
    const state = this._state;
    const change = checkChange("remove", options);
    // A target or a node may call this, and the frame that it is part of still needs the context.
    if (state.engine.isUpdating) return state.shared.events.defer(() => this.remove(options));
    state.engine.remove(state, change);
    this.recorder?.note("remove", state.id, transitionOf(options));
  }

  private get recorder(): Recorder | undefined {
    return this._state.shared.recorder;
  }

  private live(method: string): ContextState {
    if (this._state.isRemoved) throw new Error(`Cannot call ${method} on a camera context that was removed.`);
    return this._state;
  }
}
