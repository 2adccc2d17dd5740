import type { StoredNames } from "../support/stored.js";

/** In seconds. A longer pause is a rest, and no gap between two steps. */
const LONGEST_STEP = 0.25;
/** What has made this many unequal moves with no pause is no longer taken to move in steps. */
const LONGEST_RUN = 20;
/** The number of gaps that the length of a step is averaged over. */
const MEMORY = 50;

/** One frame's move, after a speed of `speed`. As arguments or a result, each of these numbers would be allocated. */
export const stride = { size: 0, speed: 0, dt: 0, time: 0 };

export const storedCadence: StoredNames = {
  run: "Run",
  period: "Period",
  gaps: "Gaps",
  pause: "Pause",
  lastDt: "LastDt",
  surplus: "Surplus",
  wasOffBeat: "WasOffBeat",
};

/**
 * Finds the length of the fixed steps that something moves in, from the frames in which it moves and those in which it
 * does not. Each gap between two moves is off by up to a frame, so only their mean tells it.
 */
export class Cadence {
  /** The unequal moves since the last pause that was on the beat. */
  private run = LONGEST_RUN;
  private period = 0;
  private gaps = 0;
  private pause = LONGEST_STEP;
  private lastDt = 0;
  /** How much longer the steps of the last move were than its gap. */
  private surplus = 0;
  private wasOffBeat = false;

  get isStepped(): boolean {
    return this.run < LONGEST_RUN;
  }

  /**
   * Takes in `stride`. Where it `isStepped`, the `time` that it leaves there is how long the move took, or 0 if the
   * next step is not yet overdue and the speed stands.
   */
  follow(): void {
    const { size, speed, dt } = stride;
    const { period, pause } = this;
    const gap = pause + dt;
    this.pause = size > 0 ? 0 : gap;
    stride.time = size > 0 ? period : gap < 1.5 * period ? 0 : dt;
    if (size === 0) return;

    if (pause > 0 || this.isStepped) {
      this.measure(size / (speed * period), gap, pause > 0);
    } else {
      // Its first pause may be yet to come.
      this.gaps = Math.min(this.gaps + 1, MEMORY);
      this.period = period + (gap - period) / this.gaps;
      this.wasOffBeat = false;
    }
    this.lastDt = dt;
  }

  /** `strides` is the size of the move over that of the last step. */
  private measure(strides: number, gap: number, hasPaused: boolean): void {
    const { dt } = stride;
    const { period, gaps } = this;
    // A frame can hold one step more than it has time for, and only the size of the move shows that.
    const bySize = Math.round(strides);
    const isLikely = bySize <= (dt - (hasPaused ? 0 : this.surplus)) / period + 1.1;
    const steps = (this.isStepped && (isLikely ? bySize : Math.round(dt / period))) || 1;
    const error = gap - steps * period;
    const isOnBeat = gaps > 0 && Math.abs(error) < Math.max(dt, this.lastDt) * (1.1 + 1 / gaps);
    this.surplus = Math.max(-error, 0);
    // One long pause may be a stop, so it takes a second to change the beat.
    this.wasOffBeat = gap > LONGEST_STEP || (!isOnBeat && hasPaused && !this.wasOffBeat);
    if (this.wasOffBeat) return;

    // Where frames are about as long as steps, pauses are rare. Steps of equal size show that they go on.
    this.run = hasPaused ? 0 : isOnBeat ? this.run + (Math.abs(strides - steps) < 0.01 ? 0 : 1) : LONGEST_RUN;
    this.gaps = isOnBeat ? Math.min(gaps + 1, MEMORY) : 1;
    this.period = isOnBeat ? period + error / this.gaps : gap;
    stride.time = isOnBeat ? steps * this.period : gap;
  }
}
