import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { type Blend, CUT } from "../../asset/blend.js";
import type { AdditiveLayerName, RigNotice } from "../../contracts/events.js";
import { mixNearPoses } from "../../contracts/mixPoses.js";
import type { Pose } from "../../contracts/pose.js";
import { TIME_TOLERANCE } from "../../maths/scalars.js";
import type { StoredNames } from "../../support/stored.js";
import { between } from "../between.js";
import type { FrameState } from "../frameState.js";
import { RigInstance, type RigSource } from "../rigs/rigInstance.js";
import type { RigOwner } from "../rigs/rigOwner.js";
import type { Tracker } from "../tracker.js";
import { BlendProgress } from "./blendProgress.js";
import { completeChange } from "./findChange.js";

export const storedAdditiveEntry: StoredNames = {
  progress: "Fade",
  id: "Id",
  isLeaving: "IsLeaving",
  age: "Age",
  rigs: "Rigs",
  lastMove: "LastMove",
  lastTurn: "LastTurn",
  lastWidening: "LastWidening",
  order: "Order",
  context: null,
};

/** A rig in an additive layer. */
export class AdditiveEntry {
  readonly progress: BlendProgress = new BlendProgress();
  /** Above 0 for a rig that a call added. */
  id = 0;
  isLeaving = false;
  age = 0;
  /** The first serves the present main target. On Base, any others serve targets that are being left. */
  readonly rigs: RigInstance[];
  /** What the rig last did to the pose, which goes on being done while it fails. */
  private readonly lastMove = new Vector3();
  private readonly lastTurn = new Quaternion();
  private lastWidening = 0;

  constructor(
    readonly context: RigOwner,
    source: RigSource,
    /** Lower runs first. */
    readonly order: number,
  ) {
    this.rigs = [new RigInstance(context, source, context.target)];
  }

  get rig(): RigInstance {
    return this.rigs[0];
  }

  get weight(): number {
    return this.isLeaving ? 1 - this.progress.amount : this.progress.amount;
  }

  /** Starts to fade in or out from the present weight, by the call's blend or else the rig's own. */
  turn(isLeaving: boolean, blend: Blend | undefined, weight = this.weight): void {
    const { rig } = this;
    const own = isLeaving
      ? completeChange({ blend }, rig.choice.exit, rig, rig, undefined)
      : completeChange({ blend }, rig.choice.enter, rig, undefined, rig);
    this.isLeaving = isLeaving;
    this.progress.start(own.blend ?? CUT, isLeaving ? 1 - weight : weight);
  }

  advance(dt: number): void {
    this.age += dt;
    const overtime = this.age - this.rig.choice.duration;
    if (this.isLeaving || overtime < -TIME_TOLERANCE) return this.progress.advance(dt);
    const late = Math.min(Math.max(overtime, 0), dt);
    this.progress.advance(dt - late);
    this.turn(true, undefined);
    this.progress.advance(late);
  }

  apply(rig: RigInstance, pose: Pose, share: number): void {
    const { lastMove, lastTurn } = this;
    const weight = this.weight * share;
    const result = rig.run(pose) ? rig.pose : rig.scope.pose.copyFrom(pose);
    if (rig.isFailing) {
      result.position.addInPlace(lastMove);
      result.rotation.multiplyInPlace(lastTurn);
      result.fov += this.lastWidening;
      result._settle();
    } else {
      result.position.subtractToRef(pose.position, lastMove);
      pose.rotation.conjugateToRef(lastTurn).multiplyInPlace(result.rotation);
      this.lastWidening = result.fov - pose.fov;
    }
    if (weight >= 1) pose.copyFrom(result);
    else if (weight > 0)
      mixNearPoses(pose, result, weight, this.progress.blend.path !== "straight", rig.scope.handedness);
  }

  /** Base runs once for each main target that has weight, and each run has its own state. */
  rigFor(target: Tracker): RigInstance {
    const { rigs } = this;
    for (let index = 0; index < rigs.length; index++) if (rigs[index].scope.subject === target) return rigs[index];
    const rig = new RigInstance(this.context, this.rig, target);
    rig.takeOver(this.rig);
    rigs.push(rig);
    return rig;
  }
}

export const storedAdditiveLayer: StoredNames = { entries: "Entries", share: "Share", name: null, frame: null };

/** An additive, persistent stack: each rig changes the result of the one before. */
export class AdditiveLayer {
  readonly entries: AdditiveEntry[] = [];
  /** A factor on every rig's weight. */
  share = 1;

  constructor(
    readonly name: AdditiveLayerName,
    private readonly frame: FrameState,
  ) {}

  /** Rigs of one `order` run in the order that they were added. */
  add(context: RigOwner, source: RigSource, blend: Blend | undefined, order = Infinity): AdditiveEntry {
    const { entries } = this;
    const { events } = this.frame;
    const entry = new AdditiveEntry(context, source, order);
    entry.turn(false, blend, 0);
    let at = entries.length;
    while (at > 0 && entries[at - 1].order > order) at--;
    entries.splice(at, 0, entry);
    events.post(events.rigStarted, this.describe(entry));
    return entry;
  }

  /** The rig that a call added. Those stand last, in the order of their ids. */
  find(id: number): AdditiveEntry | undefined {
    const { entries } = this;
    let low = 0;
    for (let high = entries.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (entries[middle].id <= id) low = middle;
      else high = middle;
    }
    return entries[low]?.id === id ? entries[low] : undefined;
  }

  advance(): void {
    const { entries } = this;
    let count = 0;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      entry.context.advance();
      entry.advance(this.frame.dt);
      if (entry.isLeaving && entry.progress.isDone) this.announceStop(entry);
      else entries[count++] = entry;
    }
    if (count < entries.length) entries.length = count;
  }

  /** The pose is in the coordinates of `viewer`. `target` is given for Base: the others follow each context's own. */
  apply(pose: Pose, viewer: RigOwner, target?: Tracker): void {
    const { entries } = this;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      if (!target) entry.rig.scope.follow(entry.context.target);
      const move = between(viewer, entry.context);
      if (move) pose._move(move);
      entry.apply(target ? entry.rigFor(target) : entry.rig, pose, this.share);
      if (move) pose._move(between(entry.context, viewer) ?? move);
    }
  }

  release(context: RigOwner): void {
    for (const entry of this.entries) if (entry.context === context && !entry.isLeaving) entry.turn(true, undefined);
  }

  cut(): void {
    for (const { progress } of this.entries) progress.finish();
  }

  clear(): void {
    for (const entry of this.entries.splice(0)) this.announceStop(entry);
  }

  private announceStop(entry: AdditiveEntry): void {
    const { events } = this.frame;
    if (entry.rig.targets) entry.context.hasLostRig = true;
    events.post(events.rigStopped, this.describe(entry));
  }

  private describe({ rig, context }: AdditiveEntry): RigNotice {
    return { rig: rig.choice.name, layer: this.name, context: context.handle };
  }
}
