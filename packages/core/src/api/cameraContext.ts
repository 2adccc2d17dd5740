import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { page } from "../asset/assetWatcher.js";
import { type CameraAsset, type CameraAssetSource, compileAsset } from "../asset/cameraAsset.js";
import { checkChange, transitionOf } from "../asset/transitions.js";
import type { CameraView } from "../contracts/arm.js";
import { ADDITIVE_LAYERS, type LayerName } from "../contracts/events.js";
import type { ParameterValue } from "../contracts/parameters.js";
import type { SequenceHandle } from "../contracts/sequenceHandle.js";
import type { TransitionOptions } from "../contracts/transitions.js";
import type { Target } from "../contracts/world.js";
import { requireFinite } from "../maths/scalars.js";
import { DEFAULT_BOARDING_TIME } from "../runtime/contexts/contextSpace.js";
import type { ContextState } from "../runtime/contexts/contextState.js";
import { ParameterSet } from "../runtime/contexts/parameterSet.js";
import { describeUnknown, quote } from "../support/names.js";
import { checkKeys } from "../support/options.js";
import { announce, valuesOf } from "./commands.js";
import { resolveTarget, resolveTargets, trackTargets } from "./namedTargets.js";
import type {
  AssetNames,
  IfNamed,
  InputByType,
  NamedOptions,
  ParameterName,
  RigNames,
  ValueByType,
  WithNames,
} from "./typedNames.js";

/** What a parameter can be set to. */
export type ParameterInput = ParameterValue | Vector3 | readonly number[] | readonly (readonly number[])[];

const DEFAULT_UP_TIME = 0.2;
const VIEW_KEYS = ["yaw", "pitch", "length"] as const;

export interface AddRigOptions extends TransitionOptions {
  /** The asset that has the rig. By default, the context's. */
  asset?: CameraAssetSource;
  /** Values for this rig alone. Other parameters are the context's, where it has them. */
  parameters?: Readonly<Record<string, ParameterInput>>;
}

/** Apart from `AddRigOptions`, which goes with a context of any kind of target. */
interface RigTargets<TSource> {
  /** Targets for this rig alone, among which may be "target", the main one. Other names are the context's. */
  targets?: Readonly<Record<string, TSource | readonly TSource[] | null>>;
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
    page.gameplayCameraFiles?.watchContext(this, () => _state.isRemoved);
  }

  get asset(): CameraAsset {
    return this._state.asset;
  }

  /** The stack is ordered by this, and then by recency. For a child, it is also weighed against its parent's pick. */
  get priority(): number {
    return this._state.priority;
  }

  set priority(value: number) {
    const state = this.live("priority");
    if (requireFinite(value, "priority") === state.priority) return;
    state.priority = value;
    state.pipeline.sort({}, state);
    announce(state.frame, "priority", state.id, value);
  }

  /** The asset's `Sequence`, to await, seek or skip. It throws if there is none. */
  get sequence(): SequenceHandle {
    for (const { definition } of this._state.definition.directors)
      if (definition._control) return definition._control(this._state as never);
    throw new Error("This context's asset has no Sequence director.");
  }

  /** Sets a parameter. An unknown name or a wrong value throws, and changes nothing. */
  set(name: string, value: ParameterInput): void {
    const { parameters, id, frame } = this._state;
    const isNews = frame.tap && (!parameters.find(name).isSet || parameters.find(name).goal !== value);
    parameters.set(name, value);
    if (isNews) announce(frame, "set", id, name, this.get(name));
  }

  /** A parameter's value as it was last set, before any smoothing. */
  get(name: string): ParameterValue {
    return this._state.parameters.get(name);
  }

  /** Makes a trigger true for the next update. */
  fire(name: string): void {
    const slot = this._state.parameters.find(name);
    if (slot.info.type !== "trigger") throw new TypeError(`Parameter ${quote(name)} is no trigger: use set().`);
    slot.goal = true;
    announce(this._state.frame, "fire", this._state.id, name);
  }

  /**
   * Sets a named target. Changing "target", the main one, is a transition. Any other moves over by `blend`, if given,
   * and may be a list: set it again when its members change.
   */
  setTarget(name: string, target: TSource | readonly TSource[] | null, options: TransitionOptions = {}): void {
    if (typeof name !== "string") throw new TypeError('setTarget takes a name first. The main target is "target".');
    const change = checkChange("setTarget", options);
    const state = this._state;
    const source = target === null || target === undefined ? null : resolveTarget(name, target, this._toTarget);
    const task = state.setTarget(name, source, change.blend);
    if (task) state.pipeline.request(state, { ...change, isBreak: task === "hide" || undefined });
    announce(state.frame, "setTarget", state.id, name, source, transitionOf(options));
  }

  /**
   * Makes the rigs run as if this target stood still and level. Null steps off. The view keeps its direction, and the
   * difference dies away over `time`, by default 0.5 s.
   */
  setCarrier(carrier: TSource | null, options: { time?: number } = {}): void {
    const state = this.live("setCarrier");
    checkKeys("setCarrier", options, ["time"]);
    const time = requireFinite(options.time ?? DEFAULT_BOARDING_TIME, "setCarrier's time", 0);
    const source = carrier === null || carrier === undefined ? null : this._toTarget(carrier as never);
    if (state.space.isOwn && source === (state.space.carrier?.source ?? null)) return;
    state.changeSpace((context) => {
      if (source !== (context.space.carrier?.source ?? null))
        context.ride.setCarrier(context.trackCarrier(source), time);
    });
    state.space.isOwn = true;
    announce(state.frame, "setCarrier", state.id, source, time);
  }

  /** Says which way is up, in the scene, and may be called in every frame. Null is the carrier's up, or else +Y. */
  setUp(up: Vector3 | null, options: { time?: number } = {}): void {
    const state = this.live("setUp");
    checkKeys("setUp", options, ["time"]);
    const time = requireFinite(options.time ?? DEFAULT_UP_TIME, "setUp's time", 0);
    const way = up === null ? null : new Vector3(up?.x, up?.y, up?.z);
    const length = up === null ? 1 : Math.hypot(up?.x, up?.y, up?.z);
    if (!(length > 1e-30 && length < 1e30))
      throw new RangeError("setUp takes a finite Vector3 that is not zero, or null.");
    state.changeSpace(({ ride }) => ride.setUp(way, time));
    state.space.isOwn = true;
    announce(state.frame, "setUp", state.id, way?.asArray() ?? null, time);
  }

  /** Puts a rig, or a combination of rigs, on a layer. On "main" it overrides the director. */
  addRig<TNames extends AssetNames = AssetNames>(
    name: RigNames<TNames>,
    layer: LayerName,
    options?: NamedOptions<AddRigOptions & RigTargets<TSource>, TNames> & {
      asset?: CameraAssetSource | WithNames<TNames>;
    },
  ): RigHandle;
  addRig(
    name: string | readonly string[],
    layer: LayerName,
    options: AddRigOptions & RigTargets<TSource> = {},
  ): RigHandle {
    const state = this.live("addRig");
    if (layer !== "main" && !ADDITIVE_LAYERS.includes(layer)) {
      throw new RangeError(describeUnknown("layer", layer, ["main", ...ADDITIVE_LAYERS]));
    }
    const change = checkChange("addRig", options, "asset", "parameters", "targets");
    const { _definition: definition } = compileAsset(options.asset ?? state.asset, state.asset._types);
    const choice = definition.choose(name);
    const isPlain = definition === state.definition && !options.parameters;
    const { slots } = isPlain ? state.parameters : new ParameterSet(definition, options.parameters, state.parameters);
    if (Array.isArray(options.targets)) throw new TypeError("addRig's targets need names.");
    const named = resolveTargets({ ...options.targets }, this._toTarget);
    const targets = named.length > 0 ? trackTargets(state, named) : undefined;

    const id = ++state.pipeline.lastId;
    if (layer === "main") {
      state.overrides.push({ choice, parameters: slots, targets, age: 0, id });
      state.pipeline.request(state, change);
    } else {
      state.layers[layer].add(state, { choice, parameters: slots, targets }, change.blend).id = id;
    }
    if (targets) state.listTrackers();
    const asset = options.asset ? definition : null;
    const values = options.parameters ? valuesOf(options.parameters) : null;
    announce(state.frame, "addRig", state.id, id, choice.names, layer, asset, values, transitionOf(options), named);
    return { remove: (removal = {}) => this._removeRig(id, removal) };
  }

  /** @internal */
  _removeRig(id: number, options: TransitionOptions): void {
    const state = this._state;
    const change = checkChange("remove", options);
    const index = state.overrides.findIndex((override) => override.id === id);
    if (index >= 0) state.dropOverride(index);
    if (index === state.overrides.length) state.pipeline.request(state, change);
    for (const layer of Object.values(state.layers)) {
      const entry = layer.find(id);
      if (entry && !entry.isLeaving) entry.turn(true, change.blend);
    }
    announce(state.frame, "removeRig", state.id, id, transitionOf(options));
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
    announce(this._state.frame, "setView", this._state.id, pending);
  }

  /** Swaps the asset, and keeps parameters, state, direction and zoom. A bad asset throws, and the old one runs on. */
  reload(asset: CameraAssetSource): void {
    const state = this.live("reload");
    state.reload(compileAsset(asset, state.asset._types));
    page.gameplayCameraFiles?.watchContext(this, () => state.isRemoved);
    announce(state.frame, "reload", state.id, state.definition);
  }

  /** Moves this context over all others of its priority; a child, over its siblings. */
  activate(options: TransitionOptions = {}): void {
    const state = this.live("activate");
    state.pipeline.raise(state, checkChange("activate", options));
    announce(state.frame, "activate", state.id, transitionOf(options));
  }

  /** Leaves the stack with its children, and blends back to the context below. A second call does nothing. */
  remove(options: TransitionOptions = {}): void {
    const state = this._state;
    const change = checkChange("remove", options);
    // A target or a node may call this, and the frame that it is part of still needs the context.
    if (state.pipeline.isUpdating) return state.frame.events.defer(() => this.remove(options));
    state.pipeline.remove(state, change);
    announce(state.frame, "remove", state.id, transitionOf(options));
  }

  private live(method: string): ContextState {
    if (this._state.isRemoved) throw new Error(`Cannot call ${method} on a camera context that was removed.`);
    return this._state;
  }
}

/** The names that `addRig` goes by: those of its `asset`, if it is given one. */
type NamesOf<TAsset, TOwn extends AssetNames> = [TAsset] extends [undefined]
  ? TOwn
  : [TAsset] extends [WithNames<infer TNames>]
    ? TNames
    : AssetNames;

/** The context of an asset that has a generated declaration. It goes wherever a `CameraContext` does. */
export interface TypedCameraContext<TNames extends AssetNames, TSource = unknown> extends CameraContext<TSource> {
  set<TName extends ParameterName<TNames>>(name: TName, value: InputByType[TNames["parameters"][TName]]): void;
  // These two forms, and `TTypes`, let a plain context pass for a typed one, as an override of `push` needs.
  get(name: ParameterName<TNames, "trigger">): ParameterValue;
  get<TTypes extends TNames["parameters"], TName extends ParameterName<TNames>>(
    name: TName,
  ): ValueByType[TTypes[TName]];
  fire(name: ParameterName<TNames, "trigger">): void;
  addRig<TAsset extends CameraAssetSource | undefined = undefined>(
    name: RigNames<NamesOf<TAsset, TNames>>,
    layer: LayerName,
    options?: NamedOptions<Omit<AddRigOptions, "asset"> & RigTargets<TSource>, NamesOf<TAsset, TNames>> & {
      asset?: TAsset;
    },
  ): RigHandle;
}

export type ContextOf<TNames extends AssetNames, TSource> = IfNamed<
  TNames,
  TypedCameraContext<TNames, TSource>,
  CameraContext<TSource>
>;
