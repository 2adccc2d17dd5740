/** A context's `Sequence`. Times are in seconds. */
export interface SequenceHandle {
  /** From 0 to `duration`. */
  readonly time: number;
  /** All its shots together. */
  readonly duration: number;
  /** From 0 to 1. */
  readonly progress: number;
  /** Says how it ended, and never rejects. It is "hidden" after all its `duration` unstarted, or dropped by a director. */
  readonly finished: Promise<"completed" | "skipped" | "removed" | "hidden">;
  /** Cuts to a time, from which the next update goes on. */
  seek(time: number): void;
  /** Cuts to the end. Once it is over, this does nothing. */
  skip(): void;
}

/** The same, as the runtime sees it. */
export interface SequenceControl extends SequenceHandle {
  /** In each frame, between the directors and the rigs. */
  afterPick(): void;
  /** Ends the wait, if it is over. */
  judge(): void;
}
