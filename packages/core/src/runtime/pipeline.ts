import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Change } from "../asset/definition.js";
import { Guard } from "../collision/guard.js";
import { DEFAULT_FAR, MAX_FOV, MIN_FOV, Pose } from "../contracts/pose.js";
import type { Target } from "../contracts/world.js";
import type { Move } from "../maths/move.js";
import { clamp } from "../maths/scalars.js";
import { FaultLatch } from "../support/faultLatch.js";
import type { StoredNames } from "../support/stored.js";
import { between } from "./between.js";
import type { SpaceMover } from "./contexts/contextSpace.js";
import type { ContextState } from "./contexts/contextState.js";
import { findDirecting, inOrder, isWithin } from "./contexts/family.js";
import { FrameState } from "./frameState.js";
import { AdditiveLayer } from "./layers/additive.js";
import type { planDetour } from "./layers/detour.js";
import { MainLayer } from "./layers/main.js";
import { applyShake, feelImpulses, type Impulse } from "./layers/shaking.js";
import type { RigInstance } from "./rigs/rigInstance.js";
import type { Tracker } from "./tracker.js";

const NO_CHANGE: Change = Object.freeze({});

export const storedPipeline: StoredNames = {
  frame: "Frame",
  main: "Main",
  global: "Global",
  visual: "Visual",
  guard: "Guard",
  pose: "Pose",
  impulses: ["Impulses", "data"],
  isCutPending: "IsCutPending",
  call: ["Call", "data"],
  lastId: "LastId",
  lastRaise: "LastRaise",
  createRide: null,
  planDetour: null,
  contexts: null,
  subjects: null,
  ignored: null,
  isUpdating: null,
  leaving: null,
  guardFaults: null,
  filterFaults: null,
  startFaults: null,
};

/** The context stack and the four layers, and the order in which a frame goes through them. */
export class Pipeline {
  readonly frame: FrameState = new FrameState();
  /** Lowest first. */
  readonly contexts: ContextState[] = [];
  readonly main: MainLayer = new MainLayer(this.frame);
  readonly global: AdditiveLayer = new AdditiveLayer("global", this.frame);
  readonly visual: AdditiveLayer = new AdditiveLayer("visual", this.frame);
  readonly guard: Guard = new Guard();
  readonly pose: Pose = new Pose();
  /** The main targets of the Main rigs. */
  readonly subjects: Target[] = [];
  readonly impulses: Impulse[] = [];
  isCutPending = false;
  isUpdating = false;
  /** Removed contexts whose Main rigs are still blending out. */
  readonly leaving: ContextState[] = [];
  /** How the last call wants the next change of rig to go. */
  call: Change = NO_CHANGE;
  /** Contexts and added rigs are numbered, so that a recording can name them. */
  lastId = 0;
  private lastRaise = 0;
  /** The parts that a lean system may leave out. Whoever makes the system gives them. */
  createRide!: (context: ContextState) => SpaceMover;
  planDetour!: typeof planDetour;
  /** The targets whose own bodies do not block in this frame. */
  private readonly ignored: Target[] = [];
  private readonly guardFaults = new FaultLatch();
  private readonly filterFaults = new FaultLatch();
  private readonly startFaults = new FaultLatch();

  get top(): ContextState | undefined {
    return this.contexts[this.contexts.length - 1];
  }

  /** Notes how a call wants the next change of rig to go. */
  request(context: ContextState, change: Change): void {
    const given = Object.entries(change).filter(([, value]) => value !== undefined);
    if (isWithin(context, this.top)) this.call = { ...this.call, ...Object.fromEntries(given) };
  }

  /** Puts a context over all others of its priority, or a child over its siblings of that priority. */
  raise(context: ContextState, change: Change): void {
    context.raisedAt = ++this.lastRaise;
    this.sort(change, context);
    if (context.parent) this.request(context, change);
  }

  /** Orders the stack, with a context in it that may be new. `change` counts if that gives it another top. */
  sort(change: Change, context: ContextState): void {
    const { contexts, top } = this;
    const roots = [...new Set([...contexts, context])].filter(({ parent }) => !parent);
    inOrder(roots).forEach((other, index) => (contexts[index] = other));
    if (top === this.top) return;
    top?.assetLayers.leaveTop();
    this.call = change;
  }

  remove(context: ContextState, change: Change): void {
    if (context.isRemoved) return;
    const { parent, children } = context;
    for (const child of [...children]) this.remove(child, NO_CHANGE);
    if (parent) this.request(context, change);
    else if (context === this.top) this.call = change;
    parent?.children.splice(parent.children.indexOf(context), 1);
    context.isRemoved = true;
    context.sequence?.judge();
    this.contexts.splice(this.contexts.indexOf(context), 1);
    this.leaving.push(context);
    this.main.release(context);
    this.global.release(context);
    this.visual.release(context);
    if (this.top) return;

    // No update will come to blend these out.
    this.main.clear();
    this.global.clear();
    this.visual.clear();
    this.dropLeavers();
    this.subjects.length = this.ignored.length = this.impulses.length = 0;
  }

  rigsOf(context: ContextState): RigInstance[] {
    const additive = Object.values(context.layers).flatMap(({ entries }) => entries.flatMap(({ rigs }) => rigs));
    return [...[...this.main.entries, ...this.main.covered].map(({ rig }) => rig), ...additive].filter(
      (rig) => rig.context === context,
    );
  }

  warp(delta: Vector3): void {
    const fading = [...this.global.entries, ...this.visual.entries].map(({ context }) => context as ContextState);
    for (const context of new Set([...this.contexts, ...this.leaving, ...fading])) context.warp(delta);
    for (const { position, isNew } of this.impulses) if (isNew) position?.addInPlace(delta);
    this.pose.shift(delta);
  }

  /** Takes a context's rigs into its new coordinates, and the picture too if that is made in them. */
  moveRigs(context: ContextState, move: Move): void {
    for (const rig of this.rigsOf(context)) rig.move(move);
    for (const mark of context.marks.values()) move.point(mark);
    if (context === this.main.viewer) this.moveView(move);
  }

  /** One frame, which needs a context on the stack. `shared` has its time and input. */
  step(): void {
    const { frame, contexts, leaving, main, pose } = this;
    const isCut = this.isCutPending;
    this.isCutPending = main.hasCut = false;
    frame.frameId += isCut ? 2 : 1;
    frame.probe.logLength = 0;
    if (isCut) for (const context of contexts) context.parameters.cut();

    for (let index = 0; index < contexts.length; index++) contexts[index].advance();
    // Only now, as a target may have pushed a context, or disposed the system, while it was sampled.
    const { top } = this;
    if (!top) return;
    this.ignoreSubjects(top, isCut);
    const directing = this.direct(top);
    const viewer = main.viewer ?? top;
    for (let index = 0; index < contexts.length; index++) {
      const context = contexts[index];
      context.assetLayers.update(isWithin(directing, context));
      context.sequence?.afterPick();
    }
    if (isCut) this.cutLayers();
    main.advance();
    if (leaving.length > 0) this.dropLeavers();
    for (let index = 0; index < contexts.length; index++) contexts[index].layers.base.advance();
    for (let index = 0; index < leaving.length; index++) leaving[index].layers.base.advance();
    this.global.advance();
    this.visual.advance();
    this.sampleSubjects();
    // A view that is set during a shot with no arm waits for one.
    if (directing.pendingView && main.newest?.rig.nodes.armNodes.length) this.applyView(directing);
    if (frame.isMixed) frame.areWallsRealTime = top.isRealTime || viewer.isRealTime || !!main.newest?.isInRealBlend;

    main.run(viewer);
    pose.copyFrom(main.pose);
    this.global.share = this.unmutedShare();
    this.global.apply(pose, viewer);
    frame.enter(viewer);
    if (this.impulses.length > 0) feelImpulses(this.impulses, pose, this.global.share, frame);
    this.visual.apply(pose, viewer);
    if (pose._effects.isShaken) applyShake(pose, frame);
    pose.fov = clamp(pose.fov + frame.fovOffset * frame.motionScale, MIN_FOV, MAX_FOV);
    // An orthographic view cannot be endless.
    if (pose.far === 0 && pose.orthoHeight > 0) pose.far = DEFAULT_FAR;
    // Values and separate rigs can bring the planes together, and then there is no projection.
    if (pose.far > 0 && pose.far <= pose.near) pose.far = 2 * pose.near;
    frame.enter(viewer);
    this.guardPose(top);
    if (!viewer.space.isScene) pose._move(viewer.space.toScene);
    if (main.hasCut) frame.events.post(frame.events.cut, undefined);
  }

  /** Muting comes and goes with the weight of the Main rigs whose asset asks for it. */
  private unmutedShare(): number {
    const { entries } = this.main;
    let muted = 0;
    for (let index = 0; index < entries.length; index++) {
      if (entries[index].rig.context.definition.mutesGlobal) muted += entries[index].weight;
    }
    return 1 - muted;
  }

  private guardPose(top: ContextState): void {
    const { guard, main, frame } = this;
    try {
      guard.apply(this.pose, frame, main.hasCut, main.inertia.isActive);
      this.guardFaults.pass();
    } catch (error) {
      if (this.guardFaults.fail()) top.report(error);
    }
    // A zoom starts from the length on screen.
    for (let index = 0; guard.armShare < 1 && index < main.entries.length; index++) {
      const { arm } = main.entries[index].rig;
      arm.shownLength *= guard.armShare;
      arm.isBlocked ||= guard.sweep.armLeg.isBlocked;
    }
  }

  /** Gives the context that directs: the top one, or a descendant of it. */
  private direct(top: ContextState): ContextState {
    const { main } = this;
    const { newest } = main;
    const directing = findDirecting(top, newest ? newest.rig.scope.time - newest.startTime : 0);
    const { source } = directing;
    if (directing !== main.viewer && (source || !newest)) this.viewFrom(directing);
    try {
      if (source) main.show(directing, source, this.call);
      this.startFaults.pass();
    } catch (error) {
      if (this.startFaults.fail()) directing.report(error, source?.choice.name);
    }
    this.call = NO_CHANGE;
    return directing;
  }

  private viewFrom(context: ContextState): void {
    const { main } = this;
    const old = main.viewer;
    old?.advance();
    main.viewer = context;
    const move = between(old, context);
    if (!old || !move) return;
    this.moveView(move);
    main.inertia.addVelocity(main.driftOf(old), this.frame.dt);
  }

  private moveView(move: Move): void {
    this.main.move(move);
    for (const { position, isNew } of this.impulses) if (position && !isNew) move.point(position);
  }

  private applyView(top: ContextState): void {
    top.applyView(this.main.entries.map(({ rig }) => rig).filter(({ context }) => context === top));
  }

  private cutLayers(): void {
    for (const layer of [this.main, this.global, this.visual]) layer.cut();
    for (const { layers } of this.contexts) layers.base.cut();
  }

  private sampleSubjects(): void {
    const { subjects, frame } = this;
    const { entries } = this.main;
    let count = 0;
    for (let index = 0; index < entries.length; index++) {
      const { context, target } = entries[index].subject;
      context.advance();
      target.sample(frame);
      count = addTarget(subjects, count, target);
    }
    if (subjects.length !== count) subjects.length = count;
  }

  /** Directors cast too, so this comes before them: it names the targets that are in the picture or about to be. */
  private ignoreSubjects(top: ContextState, isCut: boolean): void {
    const { frame, ignored, contexts } = this;
    const { entries, covered } = this.main;
    let count = 0;
    for (let index = 0; index < covered.length; index++)
      count = addTarget(ignored, count, covered[index].subject.target);
    for (let index = 0; !isCut && index < entries.length; index++)
      count = addTarget(ignored, count, entries[index].subject.target);
    for (let at = contexts.length - 1; at >= 0 && isWithin(contexts[at], top); at--) {
      const { target, targets, definition } = contexts[at];
      count = addTarget(ignored, count, target);
      for (let index = 0; index < definition.watched.length; index++)
        count = addTargets(ignored, count, targets.get(definition.watched[index])?.members);
    }
    for (let at = 0; at < contexts.length; at++) count = addTargets(ignored, count, contexts[at].rigTrackers);
    if (ignored.length !== count) ignored.length = count;
    try {
      frame.probe.queries?.ignoreTargets?.(ignored);
      this.filterFaults.pass();
    } catch (error) {
      if (this.filterFaults.fail()) top.report(error);
    }
  }

  private dropLeavers(): void {
    const { leaving } = this;
    const { entries } = this.main;
    for (let index = leaving.length - 1; index >= 0; index--) {
      let hasWeight = false;
      for (let at = 0; at < entries.length; at++) hasWeight ||= entries[at].rig.context === leaving[index];
      if (!hasWeight) leaving.splice(index, 1)[0].layers.base.clear();
    }
  }
}

/** Adds a target to the first `count` of a list, unless it is among them. Gives their new number. */
function addTarget(list: Target[], count: number, { source }: Tracker): number {
  if (!source) return count;
  for (let index = 0; index < count; index++) if (list[index] === source) return count;
  list[count] = source;
  return count + 1;
}

function addTargets(list: Target[], count: number, trackers: readonly Tracker[] | undefined): number {
  for (let index = 0; trackers && index < trackers.length; index++) count = addTarget(list, count, trackers[index]);
  return count;
}
