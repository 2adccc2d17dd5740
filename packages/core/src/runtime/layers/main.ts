import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CUT, DEFAULT_BLEND } from "../../asset/blend.js";
import type { Change } from "../../asset/definition.js";
import type { Direction } from "../../contracts/arm.js";
import type { BlendNotice } from "../../contracts/events.js";
import { AT_REST } from "../../contracts/playerInput.js";
import { Pose } from "../../contracts/pose.js";
import { Angles } from "../../maths/angles.js";
import type { Move } from "../../maths/move.js";
import type { StoredNames } from "../../support/stored.js";
import { between } from "../between.js";
import type { ContextState } from "../contexts/contextState.js";
import { Subject } from "../contexts/subject.js";
import type { FrameState } from "../frameState.js";
import { orientArm } from "../rigs/orientation.js";
import { RigInstance, type RigSource } from "../rigs/rigInstance.js";
import { isCut } from "./blendProgress.js";
import { findChange } from "./findChange.js";
import { Inertia } from "./inertia.js";
import { fuseOldest, goingOnRound, lift } from "./interrupting.js";
import { MainEntry } from "./mainEntry.js";
import { followLead, leadOf, leaveMerge, merge, prepareLead, takeLead } from "./merging.js";
import { blendIn, inView, turnDirection } from "./mixing.js";

/** Blends that freeze and keep interrupting each other never complete, so their rigs would pile up. */
const MAX_FROZEN = 3;

const start = new Vector3();

type Outcome = BlendNotice["outcome"];

export const storedMainLayer: StoredNames = {
  entries: "Entries",
  covered: "Covered",
  pose: "Pose",
  hasCut: "HasCut",
  hasPose: "HasPose",
  angles: "Angles",
  inertia: "Inertia",
  hasSteered: "HasSteered",
  steeredDirection: ["SteeredDirection", { yaw: "Yaw", pitch: "Pitch" }],
  viewer: null,
  turned: null,
  frame: null,
};

/** The isolated, transient stack: each rig runs alone, and the newest blends in over the rest. */
export class MainLayer {
  /** Oldest first. */
  readonly entries: MainEntry[] = [];
  /** Rigs that an overlay has taken the picture from. They run on, and are taken up again as they are. */
  covered: MainEntry[] = [];
  /** The context whose coordinates the picture is made in: that of the newest rig. */
  viewer: ContextState | undefined = undefined;
  /** The yaw that changes of those coordinates have added up to. */
  turned = 0;
  readonly pose: Pose = new Pose();
  /** Whether this frame's picture has nothing to do with the last one's. */
  hasCut = false;
  hasPose = false;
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
    const isShown = from?.shows(context.subject, source);
    if (!from || !isShown || (from.isRetired = context.scope.isRestarted && context.overrides.length === 0)) {
      this.change(context, source, call, from);
    } else if (call.isBreak && call.blend) {
      if (isCut(call.blend)) this.cut();
      else this.hideBreak(from, call.blend.duration, true);
    }
  }

  private change(context: ContextState, source: RigSource, call: Change, from: MainEntry | undefined): void {
    const { entries, frame } = this;
    const own = source.targets?.get("target");
    const subject = own ? new Subject(context, own) : context.subject;
    const known = entries.find((entry) => entry.shows(subject, source));
    const kept = this.covered.find((entry) => entry.shows(subject, source))?.rig;
    const entry = known ?? new MainEntry(kept ?? new RigInstance(context, source, subject.target), subject);
    for (const { rig } of this.covered) if (rig.targets) rig.context.hasLostRig = true;
    this.covered = this.covered.filter(({ rig }) => context.definition.isOverlay && rig.context !== context);
    const change = from ? findChange(call, from.rig, entry.rig, !!kept) : { ...call, blend: CUT };
    const { blend: asked = DEFAULT_BLEND, orientation = "auto" } = change;
    const flying = entries.filter(({ detour }) => detour).at(-1)?.progress;
    const blend = flying && !isCut(asked) ? goingOnRound(asked, flying, !!known) : asked;

    // The way round is planned from a place, which a blend that is on its own way round would leave.
    const freezes = blend.freeze || (!!flying && !known);
    entry.isRealTime = context.isRealTime || !!from?.rig.context.isRealTime;

    if (known) {
      const lead = leadOf(entries, known);
      if (lead !== known) takeLead(known, lead);
      // Keeping the velocity here would turn a flick of the mouse into a long swing.
      if (lift(entries, known, blend))
        this.hideBreak(from, Math.max(blend.duration - known.progress.time, blend.duration / 2), false);
    } else {
      const isRetarget =
        from?.rig.context === context &&
        from.rig.choice === source.choice &&
        from.rig.targets === source.targets &&
        from.rig.arm.shape;
      const outgoing = {
        view: this.hasPose ? new Pose().copyFrom(this.pose) : undefined,
        steered: this.hasSteered ? { ...this.steeredDirection } : undefined,
        predecessor: isRetarget ? { ...from.rig.direction } : undefined,
      };
      if (!kept) entry.rig.arm.zoom = context.zooms.get(source.choice.name)?.factor ?? 1;
      const isAimed = kept
        ? orientation === "auto"
        : change.merge &&
          from?.rig.hasPose &&
          merge(entries, entry, from, { ...change, blend: { ...blend, freeze: freezes } });
      if (!isAimed) entry.rig.orient = (rig, input): void => orientArm(rig, input, orientation, outgoing);
      const keepsTurn = typeof orientation === "string" && orientation !== "reset";
      entry.rig.arm.takeTurn(entries.filter(({ rig }) => keepsTurn && rig.takesInput).at(-1)?.rig.arm);
      entries.push(entry);
      entry.progress.start(blend);
      frame.events.post(frame.events.rigStarted, entry.event);
    }
    entry.isBlendOpen = true;
    for (const older of freezes ? entries : []) {
      older.isFrozen = older !== entry;
      leaveMerge(older);
    }
    while (freezes && entries.length > MAX_FROZEN + 1) {
      fuseOldest(entries, this.viewer, frame.handedness);
      this.dropOlderThan(1, "interrupted");
    }
    if (isCut(blend)) {
      this.dropOlderThan(entries.length - 1, "interrupted");
      this.cut();
    } else if (blend.type === "Inertial") {
      this.dropOlderThan(entries.length - 1, "interrupted");
      entry.progress.start(blend);
      this.hideBreak(from, blend.duration, true);
    }
  }

  private hideBreak(from: MainEntry | undefined, duration: number, keepsVelocity: boolean): void {
    if (!from) return;
    const { context, target } = from.subject;
    context.advance();
    target.sample(this.frame);
    start.copyFrom(target.step);
    between(context, this.viewer)?.vector(start);
    this.inertia.start(duration, this.driftOf(context).scaleInPlace(this.frame.dt).addInPlace(start), keepsVelocity);
  }

  /** Ends every blend now. */
  cut(): void {
    const { newest } = this;
    if (newest) {
      this.dropOlderThan(this.entries.length - 1, "cut");
      newest.progress.finish();
      newest.endBlend("cut");
    }
    this.inertia.stop();
    this.hasCut = true;
  }

  clear(): void {
    this.dropOlderThan(this.entries.length, "removed");
    this.inertia.stop();
    this.hasPose = this.hasSteered = false;
    this.viewer = undefined;
  }

  /** The context's rigs go on until they are blended out, but its blends are over. */
  release(context: ContextState): void {
    for (const entry of this.entries) if (entry.rig.context === context) entry.endBlend("removed");
    this.covered = this.covered.filter(({ rig }) => rig.context !== context);
  }

  /** Moves the blends on, and works out the weights. */
  advance(): void {
    const { entries, frame } = this;
    let rest = 1;
    for (let index = entries.length - 1; index >= 0; index--) {
      const entry = entries[index];
      const { progress } = entry;
      if (!entry.isFrozen && !progress.isDone) progress.advance(entry.isRealTime ? frame.realDt : frame.gameDt);
      entry.weight = index === 0 ? rest : rest * progress.amount;
      rest -= entry.weight;
      if (progress.isDone) {
        if (index > 0) this.dropOlderThan(index, "interrupted");
        entry.endBlend("completed");
        entry.detour = undefined;
        break;
      }
    }
  }

  /** Runs the rigs and blends them. With no rig yet, the pose is that of the viewer's Base layer. */
  run(viewer: ContextState): void {
    const { entries, covered, pose, frame } = this;
    const { handedness } = frame;
    if (entries.length === 0) pose.copyFrom(viewer.subject.start());
    for (let index = 0; index < covered.length; index++) this.runCovered(covered[index]);
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      if (entry.isFrozen) continue;
      if (viewer.definition.isOverlay && entry.rig.context !== viewer) this.runCovered(entry);
      else this.runRig(entry);
    }
    frame.enter(viewer);
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      if (entry.mergeId > 0) followLead(entries, entry);
      const result = inView(entry, viewer);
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
            entry.progress.blend.path !== "straight" &&
            result._arm.isPlaced &&
            entries[index - 1].rig.pose._arm.isPlaced;
        }
        entry.angles.follow(result.rotation, handedness);
        if (entry.isNew && entry.progress.blend.path === "around" && !this.findWay(entry, result)) {
          this.cut();
          entry.weight = 1;
          pose.copyFrom(result);
        } else {
          blendIn(entry, pose, this.angles, result, handedness);
        }
      }
      entry.isNew = false;
    }
    if (entries.length === 1) entries[0].isNew = false;
    pose._arm.isAnchored = true;
    const { newest, inertia } = this;
    if (inertia.isActive && newest?.isRealTime) frame.dt = frame.realDt;
    inertia.apply(pose, frame, !!newest?.rig.arm.isSteered);
    this.hasPose = true;
    this.noteArms();
  }

  /** Takes all that is in the viewer's coordinates into new ones. The rigs have their contexts' own. */
  move(move: Move): void {
    this.pose._move(move);
    this.inertia.move(move);
    this.turned += move.yaw;
    turnDirection(this.steeredDirection, move, this.frame.handedness);
    for (const { angles, detour } of this.entries) {
      angles.yaw += move.yaw;
      for (const corner of detour?.corners ?? []) move.point(corner);
    }
  }

  /** How fast a context's coordinates move through the viewer's. */
  driftOf({ space }: ContextState): Vector3 {
    const own = this.viewer?.space ?? space;
    return own.fromScene.vector(space.drift.subtract(own.drift));
  }

  /** Neither the player's input nor the overlay's time may reach it. */
  private runCovered(entry: MainEntry): void {
    const { frame } = this;
    const { areWallsRealTime } = frame;
    frame.input = AT_REST;
    frame.areWallsRealTime = false;
    this.runRig(entry);
    frame.input = frame;
    frame.areWallsRealTime = areWallsRealTime;
  }

  private runRig(entry: MainEntry): void {
    const { rig, subject } = entry;
    if (entry.mergeId > 0) {
      if (leadOf(this.entries, entry) !== entry) return;
      prepareLead(this.entries, entry);
    }
    const input = subject.start();
    if (rig.run(input)) subject.context.noteArm(rig);
    else if (!rig.hasPose) {
      const back = this.hasPose && between(this.viewer, subject.context);
      rig.pose.copyFrom(this.hasPose ? this.pose : input);
      if (back) rig.pose._move(back);
      rig.hasPose = true;
    }
  }

  private findWay(entry: MainEntry, result: Pose): boolean {
    const { probe, handedness } = this.frame;
    const { planDetour } = entry.subject.context.pipeline;
    try {
      const detour = planDetour(probe, [this.pose, this.angles, result, entry.angles], entry.isOrbit, handedness);
      entry.detour = detour ?? undefined;
      return detour !== null;
    } catch (error) {
      entry.rig.context.report(error, entry.rig.choice.name);
      return false;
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
      if (!rig.takesInput || rig.context.definition.isOverlay) continue;
      this.hasSteered = true;
      steeredDirection.yaw = rig.direction.yaw;
      steeredDirection.pitch = rig.direction.pitch;
      const move = between(rig.context, this.viewer);
      if (move) turnDirection(steeredDirection, move, this.frame.handedness);
    }
  }

  private dropOlderThan(index: number, outcome: Outcome): void {
    const { events } = this.frame;
    for (const entry of this.entries.splice(0, index)) {
      entry.endBlend(outcome);
      if (entry.rig.targets) entry.rig.context.hasLostRig = true;
      events.post(events.rigStopped, entry.event);
      const { context } = entry.subject;
      const over = this.newest?.rig.context;
      const isWanted = !context.isRemoved && context.source && entry.shows(context.subject, context.source);
      if (!over?.definition.isOverlay || over === context || !isWanted) continue;
      leaveMerge(entry);
      this.covered.push(entry);
    }
  }
}
