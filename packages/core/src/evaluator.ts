import { type Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { Aim } from "./aim.js";
import { type CameraAssetSource, parseCameraAsset } from "./asset/parse.js";
import { CameraContext, type ParameterInput } from "./context/cameraContext.js";
import { ContextState } from "./context/contextState.js";
import { ParameterSet, valuesOf } from "./context/parameterSet.js";
import { Engine } from "./engine.js";
import type { BlendEndedEvent, CameraErrorEvent, RigEvent } from "./events.js";
import { type CameraSnapshot, inspect } from "./inspect.js";
import { createImpulse, type ImpulseOptions } from "./layers/shaking.js";
import { checkChange, transitionOf, type TransitionOptions } from "./layers/transitions.js";
import { requireFinite } from "./maths/scalars.js";
import { checkKeys } from "./options.js";
import { referTo } from "./recording/checkpoint.js";
import { type CameraRecorder, Recorder, type RecordOptions } from "./recording/recorder.js";
import type { CameraPose } from "./rig/pose.js";
import type { CollisionQueries, Target } from "./world.js";
import { checkZone, type Zone, type ZoneShape } from "./zones.js";

export interface EvaluatorOptions {
  /** What `Occlusion` asks about walls. */
  collision?: CollisionQueries | null;
  /** For an `Occlusion` that gives none. By default 0.3 s. */
  recoveryTime?: number;
  rightHanded?: boolean;
  /** The view's width over its height. By default 16 / 9. */
  aspectRatio?: number;
  /** The vertical field of view that poses start with. By default 60°. */
  fov?: number;
  /** The far plane that poses start with. By default 10,000 m. */
  far?: number;
}

export interface PushOptions<TSource = Target | Vector3> extends TransitionOptions {
  /** The main target. */
  target?: TSource | null;
  targets?: Readonly<Record<string, TSource | null>>;
  parameters?: Readonly<Record<string, ParameterInput>>;
}

/** Runs camera assets, and needs no scene. `TSource` is what it takes as a target. */
export class CameraSystemEvaluator<TSource = Target | Vector3> {
  /** @internal */
  readonly _engine: Engine = new Engine();

  /** The final pose of the last update. */
  readonly pose: CameraPose = this._engine.pose;
  /** The blended aim without shake. Forward is +Z. */
  readonly controlRotation: Quaternion = this._engine.main.pose.rotation;
  /** The line of sight without shake. */
  readonly aimRay: { readonly origin: Vector3; readonly direction: Vector3 } = {
    origin: new Vector3(),
    direction: new Vector3(0, 0, 1),
  };

  readonly onRigStartedObservable: Observable<RigEvent> = this._engine.shared.events.rigStarted;
  readonly onRigStoppedObservable: Observable<RigEvent> = this._engine.shared.events.rigStopped;
  /** Once for each blend to a Main rig. */
  readonly onBlendEndedObservable: Observable<BlendEndedEvent> = this._engine.shared.events.blendEnded;
  /** After a frame whose picture does not follow from the last one's. */
  readonly onCutObservable: Observable<void> = this._engine.shared.events.cut;
  readonly onPoseUpdatedObservable: Observable<CameraPose> = new Observable();
  /** Once for each spell of failing. With no observer, errors are logged. */
  readonly onErrorObservable: Observable<CameraErrorEvent> = this._engine.shared.events.failed;

  /** @internal What `motionScale` is when it is left to the player's system settings. */
  _autoMotionScale = 1;
  private chosenMotionScale: number | "auto" = "auto";
  private readonly aim = new Aim(this._engine);
  private isEnabled = true;
  private isDisposed = false;
  private scale = 1;
  private readonly points = new WeakMap<Vector3, Target>();

  constructor(options: EvaluatorOptions = {}) {
    checkKeys("CameraSystemEvaluator", options, [
      "collision",
      "recoveryTime",
      "rightHanded",
      "aspectRatio",
      "fov",
      "far",
    ]);
    const { shared } = this._engine;
    this.collision = options.collision ?? null;
    shared.handedness = options.rightHanded ? -1 : 1;
    shared.recoveryTime = requireFinite(options.recoveryTime ?? shared.recoveryTime, "recoveryTime", 0);
    shared.fov = requireFinite(options.fov ?? shared.fov, "fov", 0);
    shared.far = requireFinite(options.far ?? shared.far, "far", 0);
    shared.aspectRatio = requireFinite(options.aspectRatio ?? shared.aspectRatio, "aspectRatio", Number.MIN_VALUE);
  }

  /** While false, updates do nothing. Turning it on again is a cut. */
  get enabled(): boolean {
    return this.isEnabled;
  }

  set enabled(value: boolean) {
    if (value && !this.isEnabled) this.cut();
    this.isEnabled = value;
  }

  /** A factor on every update's time. Looking and zooming are not slowed. */
  get timeScale(): number {
    return this.scale;
  }

  set timeScale(value: number) {
    this.scale = requireFinite(value, "timeScale", 0);
  }

  get collision(): CollisionQueries | null {
    return this._engine.shared.probe.queries;
  }

  set collision(value: CollisionQueries | null) {
    if (
      value !== null &&
      value !== undefined &&
      !(typeof value.castSphere === "function" && typeof value.overlapSphere === "function")
    ) {
      throw new TypeError("collision must have castSphere and overlapSphere.");
    }
    this._engine.shared.probe.queries = value ?? null;
  }

  get aspectRatio(): number {
    return this._engine.shared.aspectRatio;
  }

  set aspectRatio(value: number) {
    this._engine.shared.aspectRatio = requireFinite(value, "aspectRatio", Number.MIN_VALUE);
  }

  /**
   * A factor on shakes, impulses and fov offsets, for players who get motion sick. Until it is set, and when it is set
   * to "auto", it is 1, or 0 in a browser that prefers reduced motion.
   */
  get motionScale(): number {
    return this.chosenMotionScale === "auto" ? this._autoMotionScale : this.chosenMotionScale;
  }

  set motionScale(value: number | "auto") {
    this.chosenMotionScale = value === "auto" ? value : requireFinite(value, "motionScale", 0);
  }

  /** Set it to whether the movement stick is held. A cut then leaves `controlYaw` as it was until the stick is let go. */
  get keepSteering(): boolean {
    return this.aim.isKept;
  }

  set keepSteering(value: boolean) {
    this.aim.keep(value);
  }

  /** The yaw of `controlRotation`, from -180 to 180 degrees, to steer by. */
  get controlYaw(): number {
    return this.aim.yaw;
  }

  /** Puts a new context on top of the stack. */
  push(asset: CameraAssetSource, options: PushOptions<TSource> = {}): CameraContext<TSource> {
    if (this.isDisposed) throw new Error("Cannot push onto a camera system that was disposed.");
    const parsed = parseCameraAsset(asset);
    const change = checkChange("push", options, "target", "targets", "parameters");
    const parameters = new ParameterSet(parsed._definition, options.parameters);
    const named = Object.entries({ ...options.targets, ...(options.target && { target: options.target }) });
    const targets = named.flatMap(([name, target]) => (target ? [[name, this._toTarget(target)] as const] : []));
    const state = new ContextState(this._engine, parsed, parameters, null);
    const context = new CameraContext<TSource>(state, (source) => this._toTarget(source));
    for (const [name, target] of targets) state.setTarget(name, target);
    this._engine.raise(state, change);

    const { recorder } = this._engine.shared;
    if (recorder) {
      const ids = targets.map(([name, target]): [string, number | null] => [name, recorder.idOf(target)]);
      recorder.note(
        "push",
        state.id,
        referTo(state.definition),
        ids,
        valuesOf(options.parameters ?? {}),
        transitionOf(options),
      );
    }
    return context;
  }

  /** Runs one frame of `dt` seconds. */
  update(dt: number): void {
    requireFinite(dt, "dt", 0);
    const engine = this._engine;
    if (engine.isUpdating) throw new Error("update() cannot be called from a node, a director or a target.");
    const { shared } = engine;
    const isRunning = this._isRunning;
    engine.isUpdating = true;
    try {
      if (isRunning) this.runFrame(dt);
    } finally {
      engine.isUpdating = false;
      shared.lookYaw = shared.lookPitch = shared.fovOffset = 0;
      shared.zoom = 1;
    }
    shared.events.flush();
    if (isRunning && this.onPoseUpdatedObservable.hasObservers())
      this.onPoseUpdatedObservable.notifyObservers(this.pose);
  }

  /** Adds degrees to the arm's angles in the next update. */
  look(yaw: number, pitch: number): void {
    const { shared } = this._engine;
    requireFinite(pitch, "pitch");
    shared.lookYaw += requireFinite(yaw, "yaw");
    shared.lookPitch += pitch;
    if (yaw !== 0 || pitch !== 0) shared.hasLooked = true;
  }

  /** Multiplies the arm's length in the next update. */
  zoom(factor: number): void {
    this._engine.shared.zoom *= requireFinite(factor, "The zoom factor", Number.MIN_VALUE);
  }

  /** Widens the view in the next update alone. */
  addFovOffset(degrees: number): void {
    this._engine.shared.fovOffset += requireFinite(degrees, "The fov offset");
  }

  /** Shakes the camera with a hit. It is weaker the farther off it is, and adds up with others. */
  impulse(options: ImpulseOptions = {}): void {
    checkKeys("impulse", options, ["position", "strength", "radius", "duration", "frequency"]);
    const impulse = createImpulse(options);
    if (!this._isRunning) return;
    const { position, strength, radius, duration, frequency } = impulse;
    this._engine.impulses.push(impulse);
    this._engine.shared.recorder?.note("impulse", position?.asArray() ?? null, strength, radius, duration, frequency);
  }

  /** Names a zone for `inside('name')` in every context, in place of any asset's own. Null takes it away. */
  setZone(name: string, zone: Zone | ZoneShape | null): void {
    const { zones } = this._engine.shared;
    if (zone) zones.set(name, checkZone(zone));
    else zones.delete(name);
  }

  /** The next update drops lag, recovery and blends. Yaw, pitch and zoom stay. */
  cut(): void {
    this._engine.isCutPending = true;
  }

  /** Shifts all state along with a teleport, so that the camera goes on as if there had been none. */
  warp(delta: Vector3): void {
    const shift = new Vector3(delta?.x, delta?.y, delta?.z);
    requireFinite(delta?.x + delta?.y + delta?.z, "The warp's delta");
    this._engine.warp(shift);
    this._engine.shared.recorder?.note("warp", shift.asArray());
  }

  /** The share, from 0 to 1, that the Main rigs with this name or tag have in the picture. */
  weight(nameOrTag: string): number {
    const { entries } = this._engine.main;
    let total = 0;
    for (let index = 0; index < entries.length; index++) {
      if (entries[index].rig.choice.labels.has(nameOrTag)) total += entries[index].weight;
    }
    return Math.min(total, 1);
  }

  /** A JSON snapshot for tools. Its shape is unstable. */
  inspect(): CameraSnapshot {
    return inspect(this._engine);
  }

  /** Starts to record, and keeps the latest play. A recorder that was running stops. */
  record(options: RecordOptions = {}): CameraRecorder {
    if (this._engine.isUpdating) throw new Error("record() cannot be called from a node, a director or a target.");
    checkKeys("record", options, ["seconds"]);
    return new Recorder(this._engine, options);
  }

  dispose(): void {
    const engine = this._engine;
    this.isDisposed = true;
    engine.shared.recorder = undefined;
    for (const context of [...engine.contexts]) engine.remove(context, {});
    engine.shared.events.flush();
    engine.shared.events.clear();
    this.onPoseUpdatedObservable.clear();
  }

  /** @internal */
  get _isRunning(): boolean {
    return this.isEnabled && this._engine.contexts.length > 0;
  }

  /** @internal */
  _toTarget(source: TSource): Target {
    if (source instanceof Vector3) {
      const target = this.points.get(source) ?? { sample: (position: Vector3) => !!position.copyFrom(source) };
      this.points.set(source, target);
      return target;
    }
    if (typeof (source as Partial<Target>).sample === "function") return source as Target;
    throw new TypeError("A target must be a Vector3, or an object with sample(position, rotation).");
  }

  /** @internal Gathers what the frame needs from the host. */
  _beforeFrame?(dt: number): void;

  /** @internal Hands the pose to the host. */
  _afterFrame?(dt: number): void;

  private runFrame(dt: number): void {
    const engine = this._engine;
    const { shared } = engine;
    this._beforeFrame?.(dt);
    shared.dt = dt * this.scale;
    shared.time += shared.dt;
    shared.motionScale = this.motionScale;
    shared.recorder?.beginFrame();
    shared.idleTime = shared.hasLooked ? 0 : shared.idleTime + shared.dt;
    shared.hasLooked = false;
    this.aim.beginFrame();
    engine.step();
    shared.recorder?.endFrame();
    this.aim.endFrame(this.aimRay);
    this._afterFrame?.(dt);
  }
}
