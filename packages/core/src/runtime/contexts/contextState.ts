import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Blend } from "../../asset/blend.js";
import type { CameraAsset } from "../../asset/cameraAsset.js";
import type { AssetDefinition } from "../../asset/definition.js";
import type { CameraView } from "../../contracts/arm.js";
import type { AdditiveLayerName } from "../../contracts/events.js";
import type { Pose } from "../../contracts/pose.js";
import type { SequenceControl } from "../../contracts/sequenceHandle.js";
import type { Target } from "../../contracts/world.js";
import { Move } from "../../maths/move.js";
import { TIME_TOLERANCE, wrapDegrees } from "../../maths/scalars.js";
import type { StoredNames } from "../../support/stored.js";
import { between } from "../between.js";
import type { FrameState } from "../frameState.js";
import { AdditiveLayer } from "../layers/additive.js";
import { isCut } from "../layers/blendProgress.js";
import type { Pipeline } from "../pipeline.js";
import { aimArm } from "../rigs/orientation.js";
import type { RigInstance, RigSource } from "../rigs/rigInstance.js";
import type { RigOwner } from "../rigs/rigOwner.js";
import { type TargetOrList, Tracker, withMembers } from "../tracker.js";
import { AssetLayers } from "./assetLayers.js";
import { ContextSpace, type SpaceMover } from "./contextSpace.js";
import { DirectorRunner, DirectorScope } from "./directorRunner.js";
import { ParameterSet } from "./parameterSet.js";
import { renewerOf } from "./renewal.js";
import { Subject } from "./subject.js";

/** A rig that was put on Main by a call, in place of the director's. @sealed */
export interface Override extends RigSource {
  readonly id: number;
  age: number;
}

export const storedContextState: StoredNames = {
  id: "Id",
  layers: ["Layers", { base: "Base", global: null, visual: null }],
  targets: "Targets",
  overrides: ["Overrides", { id: "Id", age: "Age", choice: null, parameters: null, targets: null }],
  zooms: ["Zooms", { factor: "Factor" }],
  marks: "Marks",
  scope: "Frame",
  director: "Director",
  assetLayers: "AssetLayers",
  view: ["View", "data"],
  pendingView: ["PendingView", "data"],
  isRemoved: "IsRemoved",
  advancedFrame: "AdvancedFrame",
  parameters: "Parameters",
  space: "Space",
  isRealTime: "IsRealTime",
  priority: "Priority",
  raisedAt: "RaisedAt",
  borrowsTarget: "BorrowsTarget",
  hasLostRig: "HasLostRig",
  rigTrackers: null,
  parent: null,
  children: null,
  source: null,
  handle: null,
  sequence: null,
  frame: null,
  subject: null,
  trackers: null,
  picked: null,
  pipeline: null,
  asset: null,
};

/** All that one context keeps. `CameraContext` is its public face. */
export class ContextState implements RigOwner {
  handle: unknown = undefined;
  sequence: SequenceControl | undefined = undefined;
  readonly id: number;
  readonly frame: FrameState;
  readonly layers: Readonly<Record<AdditiveLayerName, AdditiveLayer>>;
  readonly space: ContextSpace = new ContextSpace();
  isRealTime = false;
  priority = 0;
  /** Counts the calls that have raised a context. */
  raisedAt = 0;
  parent: ContextState | undefined = undefined;
  /** Whether its main target is its parent's, as it is until it is given one. */
  private borrowsTarget = false;
  /** Lowest first. */
  readonly children: ContextState[] = [];
  /** The rig that it last wanted on Main. */
  source: RigSource | undefined = undefined;
  subject: Subject<ContextState>;
  readonly targets: Map<string, Tracker> = new Map();
  readonly overrides: Override[] = [];
  readonly zooms: Map<string, { factor: number }> = new Map();
  readonly marks: Map<string, Vector3> = new Map();
  readonly scope: DirectorScope;
  readonly director: DirectorRunner;
  readonly assetLayers: AssetLayers = new AssetLayers(this);
  readonly view: CameraView = { yaw: 0, pitch: 0, length: 0 };
  pendingView: Partial<CameraView> | undefined = undefined;
  isRemoved = false;
  hasLostRig = false;
  /** The targets that its rigs have of their own. */
  rigTrackers: Tracker[] = [];
  /** All that are sampled beside the main target. */
  trackers: Tracker[] = [];
  private readonly picked: Partial<RigSource> = {};
  private advancedFrame = -1;

  constructor(
    readonly pipeline: Pipeline,
    public asset: CameraAsset,
    public parameters: ParameterSet,
    target: Target | null,
  ) {
    this.id = ++pipeline.lastId;
    this.frame = pipeline.frame;
    this.layers = { base: new AdditiveLayer("base", this.frame), global: pipeline.global, visual: pipeline.visual };
    this.subject = new Subject(this, this.track(target));
    this.scope = new DirectorScope(this, this.definition, parameters.slots, this.subject.target);
    this.scope.lastPose = pipeline.pose;
    this.director = new DirectorRunner(this.scope);
    this.assetLayers.load();
  }

  get definition(): AssetDefinition {
    return this.asset._definition;
  }

  get target(): Tracker {
    return this.subject.target;
  }

  /** Whether it has asked for `source` in this frame, and not just kept it. */
  get hasPicked(): boolean {
    return this.overrides.length > 0 || this.director.hasPicked;
  }

  get ride(): SpaceMover {
    return (this.space.ride ??= this.pipeline.createRide(this));
  }

  get picture(): Pose | undefined {
    const { hasPose, viewer, pose } = this.pipeline.main;
    const move = between(viewer, this);
    return hasPose ? (move ? pose.clone()._move(move) : pose) : undefined;
  }

  get pickPriority(): number {
    return (this.overrides.length === 0 && this.director.priority) || 0;
  }

  report(error: unknown, rig = ""): void {
    this.frame.events.error(error, this.handle, rig);
  }

  advance(): void {
    const { frame, space } = this;
    frame.enter(this);
    if (this.advancedFrame === frame.frameId) return;
    const isFresh = this.advancedFrame < frame.frameId - 1;
    this.advancedFrame = frame.frameId;
    if (this.hasLostRig) {
      this.hasLostRig = false;
      this.listTrackers();
      this.trimBase();
    }
    const { trackers } = this;
    if (!space.isScene) space.ride?.advance(isFresh);
    this.subject.target.sample(frame);
    if (!space.isScene) space.ride?.endFrame();
    for (let index = 0; index < trackers.length; index++) trackers[index].sample(frame);
    this.parameters.advance(frame.dt);
  }

  /** Finds `source`. `rigTime` is how long the newest Main rig has run. */
  pick(rigTime: number): void {
    const { overrides, picked, director } = this;
    this.advance();
    this.scope.time = rigTime;
    // The director runs under an override too, so that it misses no trigger.
    director.update();
    for (let index = overrides.length - 1; index >= 0; index--) {
      const override = overrides[index];
      if (override.age >= override.choice.duration - TIME_TOLERANCE) this.dropOverride(index);
      override.age += this.frame.dt;
    }
    picked.choice = director.choice;
    picked.parameters = this.parameters.slots;
    this.source = overrides.length > 0 ? overrides[overrides.length - 1] : picked.choice && (picked as RigSource);
  }

  dropOverride(index: number): void {
    if (this.overrides.splice(index, 1)[0].targets) this.hasLostRig = true;
  }

  /**
   * Gives what is left for Main to do: to change over to another main target, or to hide the break that a named one
   * makes, if it was to blend and there are not two places to blend between.
   */
  setTarget(name: string, given: TargetOrList | null, blend?: Blend): "change" | "hide" | undefined {
    const sources = [given ?? []].flat();
    const old = this.targets.get(name);
    // A name that has had a list keeps its members' places, so that they can still be seen out.
    const members = old?.isList ? old.members : undefined;
    const task = this.setSource(name, sources[0] ?? null, blend);
    const tracker = this.targets.get(name);
    if (members || Array.isArray(given)) tracker?.setMembers(sources, members);
    if (tracker !== old || tracker?.isList) this.listTrackers();
    return task;
  }

  /** Finds again all that must be sampled beside the main target. */
  listTrackers(): void {
    const rigs = [...this.overrides, ...this.pipeline.rigsOf(this)];
    this.rigTrackers = withMembers(rigs.flatMap(({ targets }) => [...(targets?.values() ?? [])]));
    this.trackers = withMembers([...this.targets.values(), ...this.rigTrackers]);
  }

  /** Takes a new context for its child, which starts with its carrier and its up, and its main target if it has none. */
  adopt(child: ContextState): void {
    child.parent = this;
    this.children.push(child);
    if (!child.target.source) child.borrowTarget(this.target.source);
    const { isScene, ride, carrier } = this.space;
    if (ride && !isScene) child.ride.copyFrom(ride, child.trackCarrier(carrier?.source));
  }

  /** Changes its space, and that of each descendant that has none of its own. */
  changeSpace(change: (context: ContextState) => void): void {
    change(this);
    for (const child of this.children) if (!child.space.isOwn) child.changeSpace(change);
  }

  /** Remembers where a Main rig's arm stands. */
  noteArm({ arm, choice, direction }: RigInstance): void {
    const { view, zooms } = this;
    if (!arm.shape) return;
    view.yaw = direction.yaw;
    view.pitch = direction.pitch;
    view.length = arm.placed.length / arm.stretch;
    const zoom = zooms.get(choice.name);
    if (zoom) zoom.factor = arm.zoom;
    else zooms.set(choice.name, { factor: arm.zoom });
  }

  /** Hands a view that was set to the newest of these rigs, and to all that the player steers. */
  applyView(rigs: readonly RigInstance[]): void {
    const view = this.pendingView;
    if (!view || rigs.length === 0) return;
    this.pendingView = undefined;
    for (const rig of rigs) {
      const isNewest = rig === rigs.at(-1);
      const { orient, arm } = rig;
      rig.orient = (_, input): void => {
        orient?.(rig, input);
        if (!isNewest && !arm.shape?.input) return;
        // First, as the angles may be curves of the length.
        if (isNewest && view.length !== undefined) arm.setLength(view.length);
        aimArm(rig, input, { yaw: wrapDegrees(view.yaw ?? arm.worldYaw), pitch: view.pitch ?? arm.worldPitch });
        if (view.yaw !== undefined) arm.due.yaw = 0;
        if (view.pitch !== undefined) arm.due.pitch = 0;
      };
    }
  }

  reload(asset: CameraAsset): void {
    const { scope, director } = this;
    const old = this.parameters;
    const definition = asset._definition;
    this.asset = asset;
    this.parameters = new ParameterSet(definition, {}, old, true);
    scope.asset = definition;
    scope.parameters = this.parameters.slots;
    director.choice &&= definition.counterpart(director.choice);

    const renew = renewerOf(old, this.parameters);
    for (const override of this.overrides) Object.assign(override, renew(override));
    for (const rig of this.pipeline.rigsOf(this)) {
      const source = renew(rig);
      if (source) rig.replace(source);
    }
    this.assetLayers.load();
  }

  /** `delta` is in the scene. */
  warp(delta: Vector3): void {
    const shift = new Move().setShift(delta);
    this.space.carrier?.warp(delta);
    this.space.fromScene.vector(shift.position);
    this.target.goesAlong = true;
    for (const tracker of this.allTrackers()) tracker.warp(shift.position);
    this.pipeline.moveRigs(this, shift);
  }

  move(move: Move): void {
    for (const tracker of this.allTrackers()) tracker.move(move);
    if (this.zooms.size > 0) this.view.yaw = wrapDegrees(this.view.yaw + move.yaw);
    this.pipeline.moveRigs(this, move);
  }

  track(source: Target | null): Tracker {
    return new Tracker(source, this, this.space);
  }

  /** A carrier is followed in the scene's coordinates. */
  trackCarrier(source: Target | null | undefined): Tracker | undefined {
    return source ? new Tracker(source, this) : undefined;
  }

  private setSource(name: string, source: Target | null, blend?: Blend): "change" | "hide" | undefined {
    const tracker = name === "target" ? this.subject.target : this.targets.get(name);
    if (name === "target") {
      this.borrowsTarget = false;
      for (const child of this.children) if (child.borrowsTarget) child.borrowTarget(source);
    }
    if ((tracker?.source ?? null) === source) return undefined;
    if (tracker && !source) {
      // It keeps its last place.
      tracker.source = null;
    } else if (name === "target") {
      this.changeSubject(source);
      return "change";
    } else {
      const next = this.track(source);
      this.targets.set(name, next);
      if (blend && !isCut(blend) && tracker?.isAlive) return void next.blendFrom(tracker, blend);
    }
    return blend && name !== "target" ? "hide" : undefined;
  }

  private borrowTarget(source: Target | null): void {
    this.setTarget("target", source);
    this.borrowsTarget = true;
  }

  /** Those of its Main rigs. */
  private subjects(): Subject<ContextState>[] {
    const { entries, covered } = this.pipeline.main;
    return [...entries, ...covered].map(({ subject }) => subject).filter(({ context }) => context === this);
  }

  private allTrackers(): Set<Tracker> {
    return new Set([this.target, ...this.subjects().map(({ target }) => target), ...this.trackers]);
  }

  private changeSubject(source: Target | null): void {
    const known = this.subjects().find(({ target }) => target.source === source && !this.rigTrackers.includes(target));
    this.subject = known ?? new Subject(this, this.track(source).startAt(this.subject.target));
    this.scope.target = this.subject.target;
    this.trimBase();
  }

  /** Leaves Base running only for the present main target and for those of the Main rigs. */
  private trimBase(): void {
    const subjects = this.subjects();
    for (const entry of this.layers.base.entries) {
      const { rigs } = entry;
      const first = entry.rigFor(this.subject.target);
      const left = rigs.filter((rig) => rig !== first && subjects.some(({ target }) => target === rig.scope.subject));
      rigs.splice(0, rigs.length, first, ...left);
    }
  }
}
