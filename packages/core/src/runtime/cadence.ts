import type { StoredNames } from "../support/stored.js";

/** In seconds. A longer pause is a rest, and no gap between two steps. */
const LONGEST_STEP = 0.25;
/** What has made this many unequal moves with no pause is no longer taken to move in steps. */
const LONGEST_RUN = 20;
/** The number of steps that the length of a step is averaged over. */
const MEMORY = 50;
/** More blips than this are no chance. One is forgotten in `BLIP_TIME` seconds. */
const BLIPS = 2;
const BLIP_TIME = 4;
/** In metres or degrees. Smaller moves may be whole multiples of a rounding error. */
const SMALLEST_STEP = 1e-3;

/** One frame's move, after a speed of `speed`. As arguments or a result, each of these numbers would be allocated. */
export const stride = { size: 0, speed: 0, dt: 0, time: 0 };

export const storedCadence: StoredNames = {
  unevenMoves: "Run",
  period: "Period",
  gaps: "Gaps",
  pause: "Pause",
  lastDt: "LastDt",
  surplus: "Surplus",
  wasOffBeat: "WasOffBeat",
  lastSize: "LastSize",
  earlierSize: "EarlierSize",
  jolt: "Jolt",
  blips: "Blips",
  blipSize: "BlipSize",
};

/**
 * Finds the length of the fixed steps that something moves in, from the frames in which it moves and those in which it
 * does not. Each gap between two moves is off by up to a frame, so only their mean tells it. Where every frame
 * has a step, it goes by blips: single frames that move by one step more or less than those on either side.
 */
export class Cadence {
  /** The unequal moves since the last blip, or pause that was on the beat. */
  private unevenMoves = LONGEST_RUN;
  private period = 0;
  private gaps = 0;
  private pause = LONGEST_STEP;
  private lastDt = 0;
  /** How much longer the steps of the last move were than its gap. */
  private surplus = 0;
  private wasOffBeat = false;
  private lastSize = 0;
  private earlierSize = 0;
  /** How far the last move was from going on at the speed of the one before. */
  private jolt = 0;
  private blips = 0;
  /** The size of one step, going by the blips. */
  private blipSize = 0;

  get isStepped(): boolean {
    return this.unevenMoves < LONGEST_RUN;
  }

  /**
   * Takes in `stride`. Where it `isStepped`, the `time` that it leaves there is how long the move took, or 0 if the
   * next step is not yet overdue and the speed stands. Blips count only if it `mayBlip`.
   */
  follow(mayBlip: boolean): void {
    const { size, dt } = stride;
    const { period, pause, lastSize, earlierSize, jolt } = this;
    const gap = pause + dt;
    stride.time = gap < 1.5 * period ? 0 : dt;
    if (!size) {
      this.pause = gap;
      return;
    }

    this.earlierSize = lastSize;
    this.lastSize = size;
    this.jolt = Math.abs(size - (lastSize * dt) / this.lastDt);
    const unit = Math.abs(size - lastSize);
    // A change of speed does not come back, and a longer frame accounts for a longer move.
    const isBlip =
      mayBlip &&
      unit > SMALLEST_STEP + size / 9 &&
      Math.abs(size - earlierSize) < unit / 4 &&
      jolt > unit / 4 &&
      this.jolt > unit / 4;

    if (pause || this.isStepped) {
      if (isBlip && this.isStepped) this.unevenMoves = 0;
      this.measure();
    } else {
      // Its first pause, or the blip that settles it, may be yet to come.
      const strides = size / (isBlip ? unit : this.blipSize);
      const isWhole = Math.abs(strides - Math.round(strides)) < 0.1;
      if (isBlip && !this.blips) this.gaps = 0;
      this.blips = isWhole ? Math.max(this.blips + (isBlip ? 1 : -dt / BLIP_TIME), 0) : 0;
      const steps = (this.blips && Math.round(strides)) || 1;
      this.blipSize = size / steps;
      this.gaps = Math.min(this.gaps + steps, MEMORY);
      this.period = period + (gap - steps * period) / this.gaps;
      this.wasOffBeat = false;
      stride.time = steps * this.period;
      if (this.blips > BLIPS) this.blips = this.unevenMoves = 0;
    }
    this.lastDt = dt;
    this.pause = 0;
  }

  private measure(): void {
    const { size, speed, dt } = stride;
    const { period, pause, gaps } = this;
    const gap = pause + dt;
    const strides = size / (speed * period);
    // A frame can hold one step more or less than it has time for, and only the size of the move shows that.
    const bySize = Math.round(strides);
    const isLikely = bySize <= (dt - (pause ? 0 : this.surplus)) / period + 1.1 && bySize > dt / period - 1.1;
    const steps = (this.isStepped && (isLikely ? bySize : Math.round(dt / period))) || 1;
    const error = gap - steps * period;
    const isOnBeat = gaps > 0 && Math.abs(error) < Math.max(dt, this.lastDt) * (1.1 + 1 / gaps);
    this.surplus = Math.max(-error, 0);
    // One long pause may be a stop, so it takes a second to change the beat.
    this.wasOffBeat = gap > LONGEST_STEP || (pause > 0 && !isOnBeat && !this.wasOffBeat);
    stride.time = steps * period;
    if (this.wasOffBeat) return;

    // Where frames are about as long as steps, pauses are rare. Steps of equal size show that they go on,
    // unless even frames keep missing their time.
    const goesOn = Math.abs(strides - steps) < 0.01 && Math.abs(error) < period / 10 + 4 * Math.abs(dt - this.lastDt);
    this.unevenMoves = pause ? 0 : isOnBeat ? this.unevenMoves + (goesOn ? 0 : 1) : LONGEST_RUN;
    this.gaps = isOnBeat ? Math.min(gaps + steps, MEMORY) : 1;
    this.period = isOnBeat ? period + error / this.gaps : gap;
    stride.time = isOnBeat ? steps * this.period : gap;
  }
}
