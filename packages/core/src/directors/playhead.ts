import type { CompiledDirector } from "../asset/definition.js";
import type { RigPick } from "../contracts/field.js";
import type { SequenceControl, SequenceHandle } from "../contracts/sequenceHandle.js";
import { requireFinite, TIME_TOLERANCE } from "../maths/scalars.js";
import type { ContextState } from "../runtime/contexts/contextState.js";
import type { RunningDirector } from "../runtime/contexts/directorRunner.js";

export type Shots = readonly { readonly rig: RigPick; readonly duration: number }[];
type Outcome = Awaited<SequenceHandle["finished"]>;

export function timeBefore(shots: Shots, end: number): number {
  let time = 0;
  for (let index = 0; index < end && index < shots.length; index++) time += shots[index].duration;
  return time;
}

export const playheadOf = (context: ContextState): Playhead => (context.sequence ??= new Playhead(context)) as Playhead;

/** The game's hold on a context's `Sequence`. All that a replay needs is in the director's state and its scope. */
export class Playhead implements SequenceControl {
  /** How far a seek has moved the time, in the frame that makes it. */
  leap: number | undefined;
  /** How long the shot's rig should have run before this frame. Only in a frame in which a Sequence plays. */
  rigTime: number | undefined;
  /** Whether that Sequence was under way, and yet the last picture was another rig's. */
  wasAway: boolean | undefined;
  private director: CompiledDirector | undefined;
  private running: RunningDirector | undefined;
  private fields!: { readonly shots: Shots; readonly loop: boolean };
  private wait: Promise<Outcome> | undefined;
  private resolve: ((outcome: Outcome) => void) | undefined;
  private hiddenTime = 0;
  private isSkipped = false;

  constructor(private readonly context: ContextState) {
    this.find();
  }

  get duration(): number {
    this.find();
    return timeBefore(this.fields.shots, Infinity);
  }

  get time(): number {
    const { duration } = this;
    const state = this.running?.state as { index: number; time: number } | undefined;
    const time = this.context.scope.seekTime ?? (state ? timeBefore(this.fields.shots, state.index) + state.time : 0);
    return time < duration - TIME_TOLERANCE ? time : duration;
  }

  get progress(): number {
    return this.duration > 0 ? this.time / this.duration : 1;
  }

  get finished(): Promise<Outcome> {
    const { context } = this;
    const wait = (this.wait ??= new Promise((resolve) => (this.resolve = resolve)));
    // One that is not picked may be about to start over, which only the next update shows.
    if (!this.find() || this.isPicked || context.isRemoved || context.scope.seekTime !== undefined) this.judge();
    return wait;
  }

  private get isPicked(): boolean {
    return this.running?.lastTurn === this.context.director.turn;
  }

  seek(time: number): void {
    const { context } = this;
    const { pipeline, frame } = context;
    requireFinite(time, "seek's time", 0);
    if (context.isRemoved || !this.find()) throw new Error("Cannot seek in a Sequence that was removed.");
    if (pipeline.isUpdating) return frame.events.defer(() => context.isRemoved || this.seek(time));
    context.scope.seekTime = Math.min(time, this.duration);
    this.isSkipped = false;
    pipeline.isCutPending ||= this.isPicked && pipeline.main.viewer === context;
    frame.tap?.noteCommand(["seek", context.id, time]);
  }

  skip(): void {
    const { context } = this;
    if (context.pipeline.isUpdating) return context.frame.events.defer(() => this.skip());
    if (context.isRemoved || !this.find() || (this.progress === 1 && !this.fields.loop)) return;
    this.seek(this.duration);
    this.isSkipped = true;
    this.judge();
  }

  afterPick(): void {
    const { context, leap, rigTime, wasAway } = this;
    const { assetLayers } = context;
    const { dt } = context.frame;
    const isSeek = leap !== undefined;
    if (rigTime !== undefined) {
      const { main } = context.pipeline;
      const { newest } = main;
      const mustSet = isSeek || wasAway;
      if (mustSet && newest?.rig.context === context && !context.overrides.length) {
        newest.rig.scope.time = rigTime;
        newest.startTime = 0;
        if (isSeek) main.cut();
      }
      // A layer's rig stops when it is out of sight, so its switch keeps the time for it.
      for (let index = 0, current; (current = assetLayers.switches[index]); index++) {
        const { entry } = current;
        const isLive = entry && !entry.isLeaving;
        const time = Math.max((isLive && !wasAway ? entry.age : current.time) + (leap ?? 0), 0);
        current.time = current.isOn || !assetLayers.wasOnTop ? time + dt : 0;
        if (!isLive || !mustSet) continue;
        if (isSeek) entry.progress.finish();
        // One that has run out its duration must not show again for its exit.
        if (time > entry.rig.choice.duration) entry.turn(true, undefined, 0);
        entry.age = time;
        for (const rig of entry.rigs) rig.scope.time = time;
      }
      this.leap = this.rigTime = this.wasAway = context.scope.seekTime = undefined;
    }
    if (!this.wait && !this.isSkipped) return;
    this.find();
    // One that another context has covered is still its director's pick, and will go on.
    if (!this.isPicked) this.hiddenTime += dt;
    this.judge();
  }

  endLap(state: unknown): void {
    this.find();
    if (state === this.running?.state) this.settle("completed");
  }

  judge(): void {
    const { context } = this;
    try {
      const isAtEnd = this.progress === 1;
      this.isSkipped &&= isAtEnd;
      if (this.isSkipped) this.settle("skipped");
      else if (isAtEnd && !(this.fields.loop && this.duration > TIME_TOLERANCE)) this.settle("completed");
      else if (context.isRemoved || !this.find()) this.settle("removed");
      else if (this.hiddenTime > this.duration - TIME_TOLERANCE) this.settle("hidden");
    } catch {
      // A duration that cannot be worked out keeps it from playing, and the director reports that.
      this.settle(context.isRemoved ? "removed" : "hidden");
    }
  }

  private settle(outcome: Outcome): void {
    this.resolve?.(outcome);
    this.wait = this.resolve = undefined;
    this.hiddenTime = 0;
  }

  /** Turns to the outermost of the Sequences that played last, or else to the first. False if a reload left none. */
  private find(): boolean {
    const { definition, director: runner, scope } = this.context;
    let found: CompiledDirector | undefined;
    let latest = -Infinity;
    for (let index = 0; index < definition.directors.length; index++) {
      const director = definition.directors[index];
      const known = runner.running.get(director.path);
      const running = known?.definition === director.definition ? known : undefined;
      const turn = running?.lastTurn ?? -2;
      const isOuter = turn === latest && director.path.length < found!.path.length;
      if (!director.definition._control || !(turn > latest || isOuter)) continue;
      found = director;
      latest = turn;
      this.running = running;
    }
    if (found && found !== this.director) this.fields = (this.director = found).bind(scope) as never;
    return !!found;
  }
}
