import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AdditiveLayerName } from "../asset/definition.js";
import type { ContextState } from "../context/contextState.js";
import type { RigEvent } from "../events.js";
import { TIME_TOLERANCE } from "../maths/scalars.js";
import { RigInstance, type RigSource } from "../rig/instance.js";
import type { Pose } from "../rig/pose.js";
import type { Shared } from "../rig/shared.js";
import type { Tracker } from "../rig/tracker.js";
import { type Blend, CUT, Fade } from "./blend.js";
import { mixNearPoses } from "./poseMixer.js";
import { completeChange } from "./transitions.js";

/** A rig in an additive layer. */
export class AdditiveEntry {
  readonly fade: Fade = new Fade();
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
    readonly context: ContextState,
    source: RigSource,
    /** Lower runs first. */
    readonly order: number,
  ) {
    this.rigs = [new RigInstance(context, source, context.subject.target)];
  }

  get rig(): RigInstance {
    return this.rigs[0];
  }

  get weight(): number {
    return this.isLeaving ? 1 - this.fade.amount : this.fade.amount;
  }

  /** Starts to fade in or out from the present weight, by the call's blend or else the rig's own. */
  turn(isLeaving: boolean, blend: Blend | undefined, weight = this.weight): void {
    const { rig } = this;
    const own = isLeaving
      ? completeChange({ blend }, rig.choice.exit, rig, rig, undefined)
      : completeChange({ blend }, rig.choice.enter, rig, undefined, rig);
    this.isLeaving = isLeaving;
    this.fade.start(own.blend ?? CUT, isLeaving ? 1 - weight : weight);
  }

  advance(dt: number): void {
    this.age += dt;
    const overtime = this.age - this.rig.choice.duration;
    if (this.isLeaving || overtime < -TIME_TOLERANCE) return this.fade.advance(dt);
    const late = Math.min(Math.max(overtime, 0), dt);
    this.fade.advance(dt - late);
    this.turn(true, undefined);
    this.fade.advance(late);
  }

  apply(rig: RigInstance, pose: Pose, share: number): void {
    const { lastMove, lastTurn } = this;
    const weight = this.weight * share;
    const result = rig.run(pose) ? rig.pose : rig.frame.pose._copyFrom(pose);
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
    if (weight >= 1) pose._copyFrom(result);
    else if (weight > 0) mixNearPoses(pose, result, weight, this.fade.blend.path === "orbit", rig.frame.handedness);
  }

  /** Base runs once for each main target that has weight, and each run has its own state. */
  rigFor(target: Tracker): RigInstance {
    const { rigs } = this;
    for (let index = 0; index < rigs.length; index++) if (rigs[index].frame.target === target) return rigs[index];
    const rig = new RigInstance(this.context, this.rig, target);
    rig.takeOver(this.rig);
    rigs.push(rig);
    return rig;
  }
}

/** An additive, persistent stack: each rig changes the result of the one before. */
export class AdditiveLayer {
  readonly entries: AdditiveEntry[] = [];
  /** A factor on every rig's weight. */
  share = 1;

  constructor(
    readonly name: AdditiveLayerName,
    private readonly shared: Shared,
  ) {}

  /** Rigs of one `order` run in the order that they were added. */
  add(context: ContextState, source: RigSource, blend: Blend | undefined, order = Infinity): AdditiveEntry {
    const { entries } = this;
    const { events } = this.shared;
    const entry = new AdditiveEntry(context, source, order);
    entry.turn(false, blend, 0);
    entries.splice(entries.filter((other) => other.order <= order).length, 0, entry);
    events.post(events.rigStarted, this.describe(entry));
    return entry;
  }

  advance(): void {
    const { entries } = this;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      entry.context.advance();
      entry.advance(this.shared.dt);
      if (entry.isLeaving && entry.fade.isDone) this.drop(index--);
    }
  }

  /** `target` is given for Base. The other layers follow each context's present main target. */
  apply(pose: Pose, target?: Tracker): void {
    const { entries } = this;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      if (!target) entry.rig.frame.target = entry.context.subject.target;
      entry.apply(target ? entry.rigFor(target) : entry.rig, pose, this.share);
    }
  }

  release(context: ContextState): void {
    for (const entry of this.entries) if (entry.context === context && !entry.isLeaving) entry.turn(true, undefined);
  }

  cut(): void {
    for (const { fade } of this.entries) fade.finish();
  }

  clear(): void {
    while (this.entries.length > 0) this.drop(0);
  }

  warp(delta: Vector3): void {
    for (const { rigs } of this.entries) for (const rig of rigs) rig.warp(delta);
  }

  private drop(index: number): void {
    const { events } = this.shared;
    events.post(events.rigStopped, this.describe(this.entries.splice(index, 1)[0]));
  }

  private describe({ rig, context }: AdditiveEntry): RigEvent {
    return { rig: rig.choice.name, layer: this.name, context: context.handle };
  }
}
