import type { CompiledDirector, CompiledPick, RigChoice } from "../../asset/definition.js";
import type { DirectorDefinition } from "../../contracts/defineDirector.js";
import type { DirectorFrame } from "../../contracts/nodeFrame.js";
import { FaultLatch } from "../../support/faultLatch.js";
import type { StoredNames } from "../../support/stored.js";
import { RigScope } from "../rigs/rigScope.js";

export const storedRunningDirector: StoredNames = {
  state: "State",
  lastTurn: "LastTurn",
  director: null,
  fields: null,
  lastPick: null,
};

/** One director of the tree, with its state. */
export class RunningDirector {
  state: unknown = undefined;
  lastTurn = -2;
  lastPick: CompiledPick | string | null | undefined = undefined;

  constructor(
    readonly director: CompiledDirector,
    readonly fields: never,
  ) {}

  get definition(): DirectorDefinition {
    return this.director.definition;
  }
}

export const storedDirectorScope: StoredNames = {
  directedFrame: "DirectedFrame",
  seekTime: "SeekTime",
  isRestarted: null,
};

/** The scope of a context's directors, and of the conditions in its `layers`. */
export class DirectorScope extends RigScope implements DirectorFrame {
  /** The last frame in which the directors ran. */
  directedFrame = -1;
  /** Whether a director has asked in this frame for its pick to start over. */
  isRestarted = false;
  /** Where the next `Sequence` to run is to go on from. */
  seekTime: number | undefined = undefined;

  get firstRig(): string {
    return this.asset.firstRig;
  }

  restart(): void {
    this.isRestarted = true;
  }

  override get isCut(): boolean {
    return this.directedFrame < this.frame.frameId - 1;
  }
}

export const storedDirectorRunner: StoredNames = {
  running: "Running",
  turn: "Turn",
  faults: "Faults",
  choice: null,
  hasPicked: null,
  priority: null,
  scope: null,
};

/** Runs one context's tree of directors. */
export class DirectorRunner {
  /** The last rig that was picked. */
  choice: RigChoice | undefined;
  /** Whether that was in the last update, and with what priority. */
  hasPicked = false;
  priority: number | undefined = undefined;
  /** By path, which also finds a director again after a reload. */
  readonly running = new Map<string, RunningDirector>();
  turn = 0;
  private readonly faults = new FaultLatch();

  constructor(private readonly scope: DirectorScope) {}

  update(): void {
    const { scope } = this;
    const { definition: asset } = scope.context;
    this.turn++;
    this.hasPicked = scope.isRestarted = false;
    this.priority = undefined;
    try {
      for (let director = asset.director; director;) {
        const running = this.resume(director);
        const { fields, state } = running;
        const pick: CompiledPick | string | null | undefined = director.definition.pick(fields, scope, state);
        running.lastPick = pick;
        const choice = typeof pick === "string" ? asset.choose(pick) : pick?.choice;
        this.choice = choice ?? this.choice;
        this.hasPicked = !!choice;
        this.priority ??= director.definition.priority?.(fields, state);
        director = typeof pick === "string" ? undefined : pick?.director;
      }
      this.faults.pass();
    } catch (error) {
      if (this.faults.fail()) scope.context.report(error);
    }
    scope.directedFrame = scope.frame.frameId;
  }

  /** Starts every director in the tree, for a checkpoint's state to go into. */
  prepare(): void {
    for (const director of this.scope.context.definition.directors) this.resume(director).lastTurn = -2;
  }

  private resume(director: CompiledDirector): RunningDirector {
    const { scope } = this;
    let running = this.running.get(director.path);
    if (running?.director !== director) {
      const old = running?.director.definition === director.definition ? running : undefined;
      running = new RunningDirector(director, director.bind(scope) as never);
      if (old) [running.state, running.lastTurn] = [old.state, old.lastTurn];
      this.running.set(director.path, running);
    }
    if (running.lastTurn < this.turn - 1 || scope.isRestarted)
      running.state = director.definition.start?.(running.fields, scope);
    running.lastTurn = this.turn;
    return running;
  }
}
