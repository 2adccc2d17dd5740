import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { type Blend, CUT, DEFAULT_BLEND } from "../../asset/blend.js";
import type { Change } from "../../asset/definition.js";
import type { Direction } from "../../contracts/arm.js";
import type { BlendNotice, RigNotice } from "../../contracts/events.js";
import { mixPoses } from "../../contracts/mixPoses.js";
import { Pose } from "../../contracts/pose.js";
import { Angles } from "../../maths/angles.js";
import type { StoredNames } from "../../support/stored.js";
import type { ContextState, Subject } from "../contexts/contextState.js";
import type { FrameState } from "../frameState.js";
import { orientArm } from "../rigs/orientation.js";
import { RigInstance, type RigSource } from "../rigs/rigInstance.js";
import { BlendProgress, isCut } from "./blendProgress.js";
import { findChange } from "./findChange.js";
import { Inertia } from "./inertia.js";

/** Blends that freeze and keep interrupting each other never complete, so their rigs would pile up. */
const MAX_FROZEN = 3;

type Outcome = BlendNotice["outcome"];

export const storedMainEntry: StoredNames = {
  rig: "Rig",
  progress: "Fade",
  weight: "Weight",
  angles: "Angles",
  isNew: "IsNew",
  isOrbit: "IsOrbit",
  isFrozen: "IsFrozen",
  isBlendOpen: "IsBlendOpen",
  subject: null,
};

/** A rig in the Main layer, with the blend that brings it in over everything older. */
export class MainEntry {
  readonly progress: BlendProgress = new BlendProgress();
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

  get event(): RigNotice {
    return { rig: this.rig.choice.name, layer: "main", context: this.rig.context.handle };
  }
}

export const storedMainLayer: StoredNames = {
  entries: "Entries",
  pose: "Pose",
  hasCut: "HasCut",
  hasPose: "HasPose",
  angles: "Angles",
  inertia: "Inertia",
  hasSteered: "HasSteered",
  steeredDirection: ["SteeredDirection", { yaw: "Yaw", pitch: "Pitch" }],
  frame: null,
};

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

  constructor(private readonly frame: FrameState) {}

  get newest(): MainEntry | undefined {
    const { entries } = this;
    return entries.length > 0 ? entries[entries.length - 1] : undefined;
  }

  /** The direction of the last arm that had input, if any has. */
  get steered(): Readonly<Direction> | undefined {
    return this.hasSteered ? this.steeredDirection : undefined;
  }

  /** Makes a rig the newest, unless it already is. */
  show(context: ContextState, source: RigSource, call: Change): void {
    const from = this.newest;
    if (from && isSame(from, context.subject, source)) return;
    this.change(context, source, call, from);
  }

  private change(context: ContextState, source: RigSource, call: Change, from: MainEntry | undefined): void {
    const { entries, frame } = this;
    const { subject } = context;
    const known = entries.find((entry) => isSame(entry, subject, source));
    const entry = known ?? new MainEntry(new RigInstance(context, source, subject.target), subject);
    const change = from ? findChange(call, from.rig, entry.rig) : { ...call, blend: CUT };
    const { blend = DEFAULT_BLEND, orientation = "auto" } = change;

    if (known) {
      // Keeping the velocity here would turn a flick of the mouse into a long swing.
      if (this.lift(known, blend))
        this.hideBreak(from, Math.max(blend.duration - known.progress.time, blend.duration / 2), false);
    } else {
      const isRetarget = from?.rig.context === context && from.rig.choice === source.choice && from.rig.arm.shape;
      const outgoing = {
        view: this.hasPose ? new Pose().copyFrom(this.pose) : undefined,
        steered: this.hasSteered ? { ...this.steeredDirection } : undefined,
        predecessor: isRetarget ? { ...from.rig.direction } : undefined,
      };
      entry.rig.orient = (rig, input): void => orientArm(rig, input, orientation, outgoing);
      entry.rig.arm.zoom = context.zooms.get(source.choice.name)?.factor ?? 1;
      entries.push(entry);
      entry.progress.start(blend);
      frame.events.post(frame.events.rigStarted, entry.event);
    }
    entry.isBlendOpen = true;
    if (blend.freeze) for (const older of entries) older.isFrozen = older !== entry;
    while (blend.freeze && entries.length > MAX_FROZEN + 1) this.fuseOldest();
    if (isCut(blend)) {
      this.dropOlderThan(entries.length - 1, "interrupted");
      this.cut();
    } else if (blend.type === "Inertial") {
      this.dropOlderThan(entries.length - 1, "interrupted");
      entry.progress.start(blend);
      this.hideBreak(from, blend.duration, true);
    }
  }

  /** Moves a rig that still has weight to the top, with no weight changing. Returns whether the picture would jump. */
  private lift(entry: MainEntry, blend: Blend): boolean {
    const { entries } = this;
    const index = entries.indexOf(entry);
    const isOrbit =
      blend.path === "orbit" && entry.rig.pose._arm.isPlaced && this.newest?.rig.pose._arm.isPlaced === true;
    // In a new order, blends on different paths mix to another place; and a frozen rig comes back to life.
    const isBroken = entry.isFrozen || entries.some((other, at) => at > 0 && other.isOrbit !== isOrbit);
    this.endBlend(entry, "interrupted");
    entries.splice(index, 1);
    let total = 0;
    entries.forEach((other, at) => {
      total += other.weight;
      if (at === 0) this.endBlend(other, "interrupted");
      if (at === 0) other.progress.finish();
      else if (at >= index && total > 0) other.progress.start(other.progress.blend, other.weight / total);
    });
    entries.push(entry);
    entry.progress.start(blend, entry.weight);
    entry.isOrbit = isOrbit;
    entry.isFrozen = false;
    return isBroken;
  }

  /** Puts the picture of the two oldest rigs, which are frozen and so never change it, into the newer one alone. */
  private fuseOldest(): void {
    const [oldest, next] = this.entries;
    const { handedness } = this.frame;
    oldest.angles.follow(oldest.rig.pose.rotation, handedness);
    mixPoses(
      oldest.rig.pose,
      oldest.angles,
      next.rig.pose,
      next.angles,
      next.progress.amount,
      next.isOrbit,
      handedness,
    );
    next.rig.pose.copyFrom(oldest.rig.pose);
    next.angles.copyFrom(oldest.angles);
    this.dropOlderThan(1, "interrupted");
  }

  private hideBreak(from: MainEntry | undefined, duration: number, keepsVelocity: boolean): void {
    if (!from) return;
    const { target } = from.subject;
    target.sample(this.frame);
    this.inertia.start(duration, target.step, keepsVelocity);
  }

  /** Ends every blend now. */
  cut(): void {
    const { newest } = this;
    if (newest) {
      this.dropOlderThan(this.entries.length - 1, "cut");
      newest.progress.finish();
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
      const { progress } = entry;
      if (!entry.isFrozen && !progress.isDone) progress.advance(this.frame.dt);
      entry.weight = index === 0 ? rest : rest * progress.amount;
      rest -= entry.weight;
      if (progress.isDone) {
        if (index > 0) this.dropOlderThan(index, "interrupted");
        this.endBlend(entry, "completed");
        break;
      }
    }
  }

  /** Runs the rigs and blends them. With no rig yet, the pose is that of `top`'s Base layer. */
  run(top: ContextState): void {
    const { entries, pose, frame } = this;
    const { handedness } = frame;
    if (entries.length === 0) pose.copyFrom(top.subject.start());
    for (let index = 0; index < entries.length; index++) {
      if (!entries[index].isFrozen) this.runRig(entries[index]);
    }
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      const { pose: result } = entry.rig;
      if (index === 0) {
        pose.copyFrom(result);
        if (entries.length === 1) break;
        // A rig that was alone has not kept its angles up.
        if (entries.length === 2 && entries[1].isNew) entry.angles.read(result.rotation, handedness);
        this.angles.copyFrom(entry.angles.follow(result.rotation, handedness));
      } else {
        if (entry.isNew) {
          entry.angles.copyFrom(this.angles);
          entry.isOrbit =
            entry.progress.blend.path === "orbit" && result._arm.isPlaced && entries[index - 1].rig.pose._arm.isPlaced;
        }
        entry.angles.follow(result.rotation, handedness);
        mixPoses(pose, this.angles, result, entry.angles, entry.progress.amount, entry.isOrbit, handedness);
      }
      entry.isNew = false;
    }
    if (entries.length === 1) entries[0].isNew = false;
    pose._arm.isAnchored = true;
    this.inertia.apply(pose, frame, entries.length > 0 && entries[entries.length - 1].rig.arm.isSteered);
    this.hasPose = true;
    this.noteArms();
  }

  warp(delta: Vector3): void {
    for (const { rig } of this.entries) rig.warp(delta);
    this.pose.shift(delta);
    this.inertia.warp(delta);
  }

  private runRig({ rig, subject }: MainEntry): void {
    const input = subject.start();
    if (rig.run(input)) subject.context.noteArm(rig);
    else if (!rig.hasPose) {
      rig.pose.copyFrom(this.hasPose ? this.pose : input);
      rig.hasPose = true;
    }
  }

  private noteArms(): void {
    const { entries, steeredDirection } = this;
    const { lastArm } = this.frame;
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
    const { events } = this.frame;
    for (const entry of this.entries.splice(0, index)) {
      this.endBlend(entry, outcome);
      events.post(events.rigStopped, entry.event);
    }
  }

  private endBlend(entry: MainEntry, outcome: Outcome): void {
    if (!entry.isBlendOpen) return;
    const { events } = this.frame;
    entry.isBlendOpen = false;
    events.post(events.blendEnded, { ...entry.event, outcome });
  }
}

function isSame({ rig, subject }: MainEntry, wanted: Subject, { choice, parameters }: RigSource): boolean {
  return subject === wanted && rig.choice === choice && rig.parameters === parameters;
}
