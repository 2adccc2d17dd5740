import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { ContextState, Subject } from "../context/contextState.js";
import type { BlendEndedEvent, RigEvent } from "../events.js";
import { Angles } from "../maths/angles.js";
import { RigInstance, type RigSource } from "../rig/instance.js";
import { Pose } from "../rig/pose.js";
import type { Shared } from "../rig/shared.js";
import { type Blend, CUT, DEFAULT_BLEND, Fade, isCut } from "./blend.js";
import { Inertia } from "./inertia.js";
import { type Direction, orientArm } from "./orientation.js";
import { mixPoses } from "./poseMixer.js";
import { type Change, findChange } from "./transitions.js";

type Outcome = BlendEndedEvent["outcome"];

/** A rig in the Main layer, with the blend that brings it in over everything older. */
export class MainEntry {
  readonly fade: Fade = new Fade();
  weight = 0;
  /** Unwrapped, so that a blend keeps to the way round that it started on. */
  readonly angles: Angles = new Angles();
  /** Whether its blend still has to choose its path and way round. */
  isNew = true;
  isOrbit = false;
  isFrozen = false;
  isBlendOpen = false;

  constructor(
    readonly rig: RigInstance,
    readonly subject: Subject,
  ) {}

  get event(): RigEvent {
    return { rig: this.rig.choice.name, layer: "main", context: this.rig.context.handle };
  }
}

/** The isolated, transient stack: each rig runs alone, and the newest blends in over the rest. */
export class MainLayer {
  /** Oldest first. */
  readonly entries: MainEntry[] = [];
  readonly pose: Pose = new Pose();
  /** Whether this frame's picture has nothing to do with the last one's. */
  hasCut = false;
  private hasPose = false;
  private readonly angles = new Angles();
  readonly inertia: Inertia = new Inertia();
  /** Whether any arm has had input, and the direction of the last that did. */
  private hasSteered = false;
  private readonly steeredDirection: Direction = { yaw: 0, pitch: 0 };

  constructor(private readonly shared: Shared) {}

  get newest(): MainEntry | undefined {
    return this.entries.at(-1);
  }

  /** Makes a rig the newest, unless it already is. */
  show(context: ContextState, source: RigSource, call: Change): void {
    const from = this.newest;
    if (from && isSame(from, context.subject, source)) return;
    this.change(context, source, call, from);
  }

  private change(context: ContextState, source: RigSource, call: Change, from: MainEntry | undefined): void {
    const { entries, shared } = this;
    const { subject } = context;
    const known = entries.find((entry) => isSame(entry, subject, source));
    const entry = known ?? new MainEntry(new RigInstance(context, source, subject.target), subject);
    const change = from ? findChange(call, from.rig, entry.rig) : { ...call, blend: CUT };
    const { blend = DEFAULT_BLEND, orientation = "auto" } = change;

    if (known) {
      // Keeping the velocity here would turn a flick of the mouse into a long swing.
      if (this.lift(known, blend))
        this.hideBreak(from, Math.max(blend.duration - known.fade.time, blend.duration / 2), false);
    } else {
      const isRetarget = from?.rig.context === context && from.rig.choice === source.choice && from.rig.arm.shape;
      const outgoing = {
        view: this.hasPose ? new Pose()._copyFrom(this.pose) : undefined,
        steered: this.hasSteered ? { ...this.steeredDirection } : undefined,
        predecessor: isRetarget ? { ...from.rig.direction } : undefined,
      };
      entry.rig.orient = (rig, input): void => orientArm(rig, input, orientation, outgoing);
      entry.rig.arm.zoom = context.zooms.get(source.choice.name)?.factor ?? 1;
      entries.push(entry);
      entry.fade.start(blend);
      shared.events.post(shared.events.rigStarted, entry.event);
    }
    entry.isBlendOpen = true;
    if (blend.freeze) for (const older of entries) older.isFrozen = older !== entry;
    if (isCut(blend)) {
      this.dropOlderThan(entries.length - 1, "interrupted");
      this.cut();
    } else if (blend.type === "Inertial") {
      this.dropOlderThan(entries.length - 1, "interrupted");
      entry.fade.start(blend);
      this.hideBreak(from, blend.duration, true);
    }
  }

  /** Moves a rig that still has weight to the top, with no weight changing. Returns whether the picture would jump. */
  private lift(entry: MainEntry, blend: Blend): boolean {
    const { entries } = this;
    const index = entries.indexOf(entry);
    const isOrbit = blend.path === "orbit" && entry.rig.pose._hasArm && this.newest?.rig.pose._hasArm === true;
    // In a new order, blends on different paths mix to another place; and a frozen rig comes back to life.
    const isBroken = entry.isFrozen || entries.some((other, at) => at > 0 && other.isOrbit !== isOrbit);
    this.endBlend(entry, "interrupted");
    entries.splice(index, 1);
    let total = 0;
    entries.forEach((other, at) => {
      total += other.weight;
      if (at === 0) this.endBlend(other, "interrupted");
      if (at === 0) other.fade.finish();
      else if (at >= index && total > 0) other.fade.start(other.fade.blend, other.weight / total);
    });
    entries.push(entry);
    entry.fade.start(blend, entry.weight);
    entry.isOrbit = isOrbit;
    entry.isFrozen = false;
    return isBroken;
  }

  private hideBreak(from: MainEntry | undefined, duration: number, keepsVelocity: boolean): void {
    if (!from) return;
    const { target } = from.subject;
    target.sample(this.shared);
    this.inertia.start(duration, target.step, keepsVelocity);
  }

  /** Ends every blend now. */
  cut(): void {
    const { newest } = this;
    if (newest) {
      this.dropOlderThan(this.entries.length - 1, "cut");
      newest.fade.finish();
      this.endBlend(newest, "cut");
    }
    this.inertia.stop();
    this.hasCut = true;
  }

  clear(): void {
    this.dropOlderThan(this.entries.length, "removed");
    this.inertia.stop();
    this.hasPose = this.hasSteered = false;
  }

  /** The context's rigs go on until they are blended out, but its blends are over. */
  release(context: ContextState): void {
    for (const entry of this.entries) if (entry.rig.context === context) this.endBlend(entry, "removed");
  }

  /** Moves the blends on, and works out the weights. */
  advance(): void {
    const { entries } = this;
    let rest = 1;
    for (let index = entries.length - 1; index >= 0; index--) {
      const entry = entries[index];
      const { fade } = entry;
      if (!entry.isFrozen && !fade.isDone) fade.advance(this.shared.dt);
      entry.weight = index === 0 ? rest : rest * fade.amount;
      rest -= entry.weight;
      if (fade.isDone) {
        if (index > 0) this.dropOlderThan(index, "interrupted");
        this.endBlend(entry, "completed");
        break;
      }
    }
  }

  /** Runs the rigs and blends them. With no rig yet, the pose is that of `top`'s Base layer. */
  run(top: ContextState): void {
    const { entries, pose, shared } = this;
    const { handedness } = shared;
    if (entries.length === 0) pose._copyFrom(top.subject.start());
    for (let index = 0; index < entries.length; index++) {
      if (!entries[index].isFrozen) this.runRig(entries[index]);
    }
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      const { pose: result } = entry.rig;
      if (index === 0) {
        pose._copyFrom(result);
        if (entries.length === 1) break;
        // A rig that was alone has not kept its angles up.
        if (entries.length === 2 && entries[1].isNew) entry.angles.read(result.rotation, handedness);
        this.angles.copyFrom(entry.angles.follow(result.rotation, handedness));
      } else {
        if (entry.isNew) {
          entry.angles.copyFrom(this.angles);
          entry.isOrbit = entry.fade.blend.path === "orbit" && result._hasArm && entries[index - 1].rig.pose._hasArm;
        }
        entry.angles.follow(result.rotation, handedness);
        mixPoses(pose, this.angles, result, entry.angles, entry.fade.amount, entry.isOrbit, handedness);
      }
      entry.isNew = false;
    }
    if (entries.length === 1) entries[0].isNew = false;
    pose._isAnchored = true;
    this.inertia.apply(pose, shared, entries.length > 0 && entries[entries.length - 1].rig.arm.isSteered);
    this.hasPose = true;
    this.noteArms();
  }

  warp(delta: Vector3): void {
    for (const { rig } of this.entries) rig.warp(delta);
    this.pose._shift(delta);
    this.inertia.warp(delta);
  }

  private runRig({ rig, subject }: MainEntry): void {
    const input = subject.start();
    if (rig.run(input)) subject.context.noteArm(rig);
    else if (!rig.hasPose) {
      rig.pose._copyFrom(this.hasPose ? this.pose : input);
      rig.hasPose = true;
    }
  }

  private noteArms(): void {
    const { entries, steeredDirection } = this;
    const { lastArm } = this.shared;
    for (let index = 0; index < entries.length; index++) {
      const { rig } = entries[index];
      if (!rig.arm.shape || rig.isFailing) continue;
      const { placed } = rig.arm;
      lastArm.length = placed.length;
      lastArm.yaw = placed.yaw;
      lastArm.pitch = placed.pitch;
      lastArm.actualLength = placed.actualLength;
      if (!rig.takesInput) continue;
      this.hasSteered = true;
      steeredDirection.yaw = rig.direction.yaw;
      steeredDirection.pitch = rig.direction.pitch;
    }
  }

  private dropOlderThan(index: number, outcome: Outcome): void {
    const { events } = this.shared;
    for (const entry of this.entries.splice(0, index)) {
      this.endBlend(entry, outcome);
      events.post(events.rigStopped, entry.event);
    }
  }

  private endBlend(entry: MainEntry, outcome: Outcome): void {
    if (!entry.isBlendOpen) return;
    const { events } = this.shared;
    entry.isBlendOpen = false;
    events.post(events.blendEnded, { ...entry.event, outcome });
  }
}

function isSame({ rig, subject }: MainEntry, wanted: Subject, { choice, parameters }: RigSource): boolean {
  return subject === wanted && rig.choice === choice && rig.parameters === parameters;
}
