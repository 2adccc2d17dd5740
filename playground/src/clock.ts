/** Frames a second; or the display's own; or frames of mixed lengths. */
export type FrameRate = number | "native" | "uneven";

const UNEVEN_FRAMES = [16, 8, 33, 12, 50, 16, 7, 25, 16, 80, 10, 21, 42].map((milliseconds) => milliseconds / 1000);
const NATIVE_STEP = 1 / 60;
/** A display's timestamps wobble. Without this, 60 frames a second on a 60 Hz display would skip and double up. */
const WOBBLE = 0.002;

/** Cuts real time into the game's frames. It outlives a game, so its settings are kept from one to the next. */
export class Clock {
  isPaused = false;
  /** Game seconds in a real second. */
  speed = 1;
  frameRate: FrameRate = "native";
  private unplayed = 0;
  private frameCount = 0;

  /** Real time has passed. */
  add(seconds: number): void {
    this.unplayed += seconds;
  }

  /** The game time of the next frame that is due, or 0 if none is. */
  takeDueFrame(): number {
    const isNative = this.frameRate === "native";
    const length = isNative ? Math.max(this.unplayed, 0) : this.nextLength;
    if (!isNative && this.unplayed < length - WOBBLE) return 0;
    this.unplayed = isNative ? 0 : this.unplayed - length;
    this.frameCount++;
    return length * this.speed;
  }

  /** The game time of the next frame, due or not. */
  takeStep(): number {
    const length = this.nextLength;
    this.frameCount++;
    return length * this.speed;
  }

  private get nextLength(): number {
    if (this.frameRate === "uneven") return UNEVEN_FRAMES[this.frameCount % UNEVEN_FRAMES.length];
    return this.frameRate === "native" ? NATIVE_STEP : 1 / this.frameRate;
  }
}
