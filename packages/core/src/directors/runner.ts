import type { CompiledDirector, RigChoice } from "../asset/definition.js";
import { FaultLatch } from "../events.js";
import type { Frame } from "../rig/frame.js";

interface Running {
  director: CompiledDirector;
  fields: never;
  state: unknown;
  lastTurn: number;
}

export interface DirectorStep {
  readonly type: string;
  readonly path: string;
  readonly reason: string;
}

/** Runs one context's tree of directors. */
export class DirectorRunner {
  /** The last rig that was picked. */
  choice: RigChoice | undefined;
  /** By path, which also finds a director again after a reload. */
  private readonly running = new Map<string, Running>();
  private turn = 0;
  private readonly faults = new FaultLatch();

  constructor(private readonly frame: Frame) {}

  update(): void {
    const { frame } = this;
    const { definition: asset } = frame.context;
    this.turn++;
    try {
      for (let director = asset.director; director;) {
        const { fields, state } = this.resume(director);
        const pick = director.definition.pick(fields, frame, state);
        this.choice = (typeof pick === "string" ? asset.choose(pick) : pick?._choice) ?? this.choice;
        director = typeof pick === "string" ? undefined : pick?._director;
      }
      this.faults.pass();
    } catch (error) {
      this.faults.fail(error, frame.context);
    }
  }

  /** Starts every director in the tree, for a checkpoint's state to go into. */
  prepare(): void {
    for (const director of this.frame.context.definition.directors) this.resume(director).lastTurn = -2;
  }

  /** The directors that took part in the last pick, outermost first. */
  explain(): DirectorStep[] {
    return [...this.running.values()]
      .filter(({ lastTurn }) => lastTurn === this.turn)
      .sort((a, b) => a.director.path.length - b.director.path.length)
      .map(({ director: { definition, path }, fields, state }) => ({
        type: definition.type,
        path,
        reason: definition.explain?.(fields, state) ?? "",
      }));
  }

  private resume(director: CompiledDirector): Running {
    const { frame } = this;
    let running = this.running.get(director.path);
    if (running?.director !== director) {
      const old = running?.director.definition === director.definition ? running : undefined;
      running = { director, fields: director.bind(frame) as never, state: old?.state, lastTurn: old?.lastTurn ?? -2 };
      this.running.set(director.path, running);
    }
    if (running.lastTurn < this.turn - 1) running.state = director.definition.start?.(running.fields, frame);
    running.lastTurn = this.turn;
    return running;
  }
}
