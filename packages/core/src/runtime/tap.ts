import type { QueryTap } from "../collision/probe.js";
import type { TargetState } from "../contracts/nodeFrame.js";
import type { Target } from "../contracts/world.js";

/** Hears all that goes into a camera system. A recorder is one. */
export interface Tap extends QueryTap {
  /** A call that a program has made: its name, and then its arguments. */
  noteCommand(command: readonly unknown[]): void;
  /** Called before the frame has changed anything. */
  beginFrame(): void;
  noteTarget(source: Target, state: TargetState): void;
  noteZone(name: string, isInside: boolean): void;
  endFrame(): void;
}
