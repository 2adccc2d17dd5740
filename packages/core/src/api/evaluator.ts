import { type Quaternion, Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { AssetTypes } from "../asset/assetTypes.js";
import { type CameraAssetSource, compileAsset } from "../asset/cameraAsset.js";
import { checkZone } from "../asset/zones.js";
import { LOOK_DEVICES, type LookDevice } from "../contracts/playerInput.js";
import type { CameraPose } from "../contracts/pose.js";
import type { CollisionQueries, Target, Zone, ZoneShape } from "../contracts/world.js";
import { requireFinite } from "../maths/scalars.js";
import { Aim } from "../runtime/aim.js";
import { createImpulse, type ImpulseOptions } from "../runtime/layers/shaking.js";
import { Pipeline } from "../runtime/pipeline.js";
import { describeUnknown } from "../support/names.js";
import { checkKeys } from "../support/options.js";
import type { CameraContext, ContextOf } from "./cameraContext.js";
import { announce } from "./commands.js";
import { applyOptions, checkCollision, type EvaluatorOptions } from "./evaluatorOptions.js";
import type { BlendEndedEvent, CameraErrorEvent, RigEvent } from "./events.js";
import { pushContext, type PushOptions } from "./push.js";
import type { AssetNames, NamedOptions, WithNames } from "./typedNames.js";

/** What joins an evaluator to a scene. */
export interface EvaluatorHost<TSource> {
  /** Null for a source that needs no scene. */
  toTarget(source: TSource): Target | null;
  /** Gathers what the frame needs. */
  beforeFrame(dt: number): void;
  /** Takes the finished pose. */
  afterFrame(): void;
  dispose(): void;
}

/** What every camera system has, whichever types and tools it is given. `TSource` is what it takes as a target. */
export class Evaluator<TSource = Target | Vector3> {
  /** @internal */
  readonly _pipeline: Pipeline = new Pipeline();

  /** The final pose of the last update. */
  readonly pose: CameraPose = this._pipeline.pose;
  private readonly aim = new Aim(this._pipeline);
  /** The blended aim, without shake or what `Avoid` has turned. Forward is +Z. */
  readonly controlRotation: Quaternion = this.aim.rotation;
  /** The line of sight without shake. */
  readonly aimRay: { readonly origin: Vector3; readonly direction: Vector3 } = {
    origin: new Vector3(),
    direction: new Vector3(0, 0, 1),
  };

  readonly onRigStartedObservable: Observable<RigEvent> = this._pipeline.frame.events.rigStarted as never;
  readonly onRigStoppedObservable: Observable<RigEvent> = this._pipeline.frame.events.rigStopped as never;
  /** Once for each blend to a Main rig. */
  readonly onBlendEndedObservable: Observable<BlendEndedEvent> = this._pipeline.frame.events.blendEnded as never;
  /** After a frame whose picture does not follow from the last one's. */
  readonly onCutObservable: Observable<void> = this._pipeline.frame.events.cut;
  readonly onPoseUpdatedObservable: Observable<CameraPose> = new Observable();
  /** Once for each spell of failing. With no observer, errors are logged. */
  readonly onErrorObservable: Observable<CameraErrorEvent> = this._pipeline.frame.events.failed as never;

  /** @internal */
  _host: EvaluatorHost<TSource> | undefined;
  /** @internal What `motionScale` is when it is left to the player's system settings. */
  _autoMotionScale = 1;
  /** @internal A replay gives the time before `timeScale` apart. */
  _realDt: number | undefined = undefined;
  private chosenMotionScale: number | "auto" = "auto";
  private isEnabled = true;
  private isDisposed = false;
  private scale = 1;
  private readonly cursor = new Vector2();
  private readonly points = new WeakMap<Vector3, Target>();

  /** @internal */
  constructor(
    private readonly types: AssetTypes,
    options: EvaluatorOptions = {},
  ) {
    applyOptions(this._pipeline.frame, options);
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
    return this._pipeline.frame.probe.queries;
  }

  set collision(value: CollisionQueries | null) {
    this._pipeline.frame.probe.queries = checkCollision(value);
  }

  get aspectRatio(): number {
    return this._pipeline.frame.aspectRatio;
  }

  set aspectRatio(value: number) {
    this._pipeline.frame.aspectRatio = requireFinite(value, "aspectRatio", Number.MIN_VALUE);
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

  /** Turns a stick's push into a direction in the scene, by `controlYaw` and level under the present up. */
  moveDirection(right: number, forward: number, result: Vector3 = new Vector3()): Vector3 {
    return this.aim.directionToRef(requireFinite(right, "right"), requireFinite(forward, "forward"), result);
  }

  /** Puts a new context on the stack, over all that have no higher priority. */
  push<TNames extends AssetNames = AssetNames>(
    asset: CameraAssetSource | WithNames<TNames>,
    options?: NamedOptions<PushOptions<TSource>, TNames>,
  ): ContextOf<TNames, TSource>;
  push(asset: CameraAssetSource, options: PushOptions<TSource> = {}): CameraContext<TSource> {
    if (this.isDisposed) throw new Error("Cannot push onto a camera system that was disposed.");
    return pushContext(this._pipeline, compileAsset(asset, this.types), options, (source) => this._toTarget(source));
  }

  /** Runs one frame of `dt` seconds. */
  update(dt: number): void {
    requireFinite(dt, "dt", 0);
    const pipeline = this._pipeline;
    if (pipeline.isUpdating) throw new Error("update() cannot be called from a node, a director or a target.");
    const { frame } = pipeline;
    const isRunning = this._isRunning;
    pipeline.isUpdating = true;
    try {
      if (isRunning) this.runFrame(dt);
    } finally {
      pipeline.isUpdating = false;
      frame.clearInput();
    }
    frame.events.flush();
    if (isRunning && this.onPoseUpdatedObservable.hasObservers())
      this.onPoseUpdatedObservable.notifyObservers(this.pose);
  }

  /** Adds degrees to the arm's angles in the next update. `device` stands until another is named. */
  look(yaw: number, pitch: number, device?: LookDevice): void {
    const { frame } = this._pipeline;
    if (device !== undefined && !LOOK_DEVICES.includes(device))
      throw new RangeError(describeUnknown("device", device, LOOK_DEVICES));
    requireFinite(pitch, "pitch");
    frame.lookYaw += requireFinite(yaw, "yaw");
    frame.lookPitch += pitch;
    frame.device = device ?? frame.device;
    if (yaw !== 0 || pitch !== 0) frame.hasLooked = true;
  }

  /** Multiplies the arm's length in the next update. */
  zoom(factor: number): void {
    this._pipeline.frame.zoom *= requireFinite(factor, "The zoom factor", Number.MIN_VALUE);
  }

  /** Moves a `Pan` in the next update, by axes from -1 to 1. */
  move(right: number, forward: number, up = 0): void {
    requireFinite(right + forward + up, "The move");
    this._pipeline.frame.move.addInPlaceFromFloats(right, up, forward);
  }

  /** Says where the pointer is for the next update, from -1 to 1 across the picture, with y up. A `Pan` zooms to it. */
  setCursor(x: number, y: number): void {
    requireFinite(x + y, "The cursor");
    this._pipeline.frame.cursor = this.cursor.set(x, y);
  }

  /** Says how far the pointer has dragged the ground of a `Pan` to get to the cursor, in the cursor's units. */
  drag(x: number, y: number): void {
    requireFinite(x + y, "The drag");
    this._pipeline.frame.drag.addInPlaceFromFloats(x, y);
  }

  /** Widens the view in the next update alone. */
  addFovOffset(degrees: number): void {
    this._pipeline.frame.fovOffset += requireFinite(degrees, "The fov offset");
  }

  /** Shakes the camera with a hit. It is weaker the farther off it is, and adds up with others. */
  impulse(options: ImpulseOptions = {}): void {
    checkKeys("impulse", options, ["position", "strength", "radius", "duration", "frequency"]);
    const impulse = createImpulse(options);
    if (!this._isRunning) return;
    const { position, strength, radius, duration, frequency } = impulse;
    this._pipeline.impulses.push(impulse);
    announce(this._pipeline.frame, "impulse", position?.asArray() ?? null, strength, radius, duration, frequency);
  }

  /** Names a zone for `inside('name')` in every context, in place of any asset's own. Null takes it away. */
  setZone(name: string, zone: Zone | ZoneShape | null): void {
    const { zones } = this._pipeline.frame;
    if (zone) zones.set(name, checkZone(zone));
    else zones.delete(name);
  }

  /** The next update drops lag, recovery and blends. Yaw, pitch and zoom stay. */
  cut(): void {
    this._pipeline.isCutPending = true;
  }

  /** Shifts all state along with a teleport, so that the camera goes on as if there had been none. */
  warp(delta: Vector3): void {
    const shift = new Vector3(delta?.x, delta?.y, delta?.z);
    requireFinite(delta?.x + delta?.y + delta?.z, "The warp's delta");
    this._pipeline.warp(shift);
    announce(this._pipeline.frame, "warp", shift.asArray());
  }

  /** The share, from 0 to 1, that the Main rigs with this name or tag have in the picture. */
  weight(nameOrTag: string): number {
    const { entries } = this._pipeline.main;
    let total = 0;
    for (let index = 0; index < entries.length; index++) {
      if (entries[index].rig.choice.labels.has(nameOrTag)) total += entries[index].weight;
    }
    return Math.min(total, 1);
  }

  /** The final, blended value of a variable that `Set` nodes write on any layer. It is 0 while none does. */
  variable(name: string): number {
    const { frame, pose, top } = this._pipeline;
    return top ? pose._effects.variable(frame.variables.get(name) ?? Infinity) : 0;
  }

  /** Stops the system and puts back all that it changed. A camera that it made is disposed too. */
  dispose(): void {
    const pipeline = this._pipeline;
    this.isDisposed = true;
    pipeline.frame.listen(undefined);
    for (const context of [...pipeline.contexts]) pipeline.remove(context, {});
    pipeline.frame.events.flush();
    pipeline.frame.events.clear();
    this.onPoseUpdatedObservable.clear();
    this._host?.dispose();
  }

  /** @internal */
  get _isRunning(): boolean {
    return this.isEnabled && this._pipeline.contexts.length > 0;
  }

  /** @internal */
  _toTarget(source: TSource): Target {
    const inScene = this._host?.toTarget(source);
    if (inScene) return inScene;
    if (source instanceof Vector3) {
      const target = this.points.get(source) ?? { sample: (position: Vector3) => !!position.copyFrom(source) };
      this.points.set(source, target);
      return target;
    }
    if (typeof (source as Partial<Target> | null)?.sample === "function") return source as Target;
    throw new TypeError("A target must be a Vector3, or an object with sample(position, rotation).");
  }

  private runFrame(dt: number): void {
    const pipeline = this._pipeline;
    const { frame } = pipeline;
    this._host?.beforeFrame(dt);
    frame.gameDt = dt * this.scale;
    frame.realDt = this._realDt ?? dt;
    frame.motionScale = this.motionScale;
    frame.tap?.beginFrame();
    frame.tick();
    this.aim.beginFrame();
    pipeline.step();
    frame.tap?.endFrame();
    this.aim.endFrame(this.aimRay);
    this._host?.afterFrame();
  }
}
