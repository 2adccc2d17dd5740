import type { StoredNames } from "../support/stored.js";

/** In seconds. A longer pause is a rest, and no gap between two steps. */
const LONGEST_STEP = 0.25;
/** What has made this many unequal moves with no pause is no longer taken to move in steps. */
const LONGEST_RUN = 20;
/** The number of gaps that the length of a step is averaged over. */
const MEMORY = 50;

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
   * Takes in a frame's move of `size`, after a speed of `speed`. Where it `isStepped`, gives the time that the move
   * took, or 0 if the next step is not yet overdue and the speed stands.
   */
  follow(size: number, speed: number, dt: number): number {
    const { period, pause } = this;
    const gap = pause + dt;
    this.pause = size > 0 ? 0 : gap;
    if (pause > 0) this.surplus = 0;
    if (size === 0) return gap < 1.5 * period ? 0 : dt;

    // A frame can hold one step more than it has time for, and only the size of the move shows that.
    const strides = size / (speed * period);
    const bySize = Math.round(strides);
    const isLikely = this.isStepped && bySize <= (dt - this.surplus) / period + 1.1 && bySize > dt / period - 1.1;
    const steps = (this.isStepped && (isLikely ? bySize : Math.round(dt / period))) || 1;
    const error = gap - steps * period;
    const isOnBeat = this.gaps > 0 && Math.abs(error) < Math.max(dt, this.lastDt) * (1.1 + 1 / this.gaps);
    // One long pause may be a stop, so it takes a second to change the beat.
    const isOffBeat = gap > LONGEST_STEP || (!isOnBeat && pause > 0 && !this.wasOffBeat);
    this.wasOffBeat = isOffBeat;
    this.lastDt = dt;
    this.surplus = Math.max(-error, 0);
    if (isOffBeat) {
      if (!this.isStepped && gap > LONGEST_STEP) this.gaps = 0;
      return period;
    }
    // Where frames are about as long as steps, pauses are rare. Steps of equal size show that they go on.
    const doubt = Math.abs(strides - steps) < 0.01 ? 0 : 1;
    this.run = pause > 0 ? 0 : isOnBeat ? Math.min(this.run + doubt, LONGEST_RUN) : LONGEST_RUN;
    this.gaps = isOnBeat ? Math.min(this.gaps + 1, this.isStepped ? MEMORY : LONGEST_RUN) : 1;
    this.period = isOnBeat ? period + error / this.gaps : gap;
    return isOnBeat ? steps * this.period : gap;
  }
}
