import type { CameraReplay, CameraSnapshot } from "babylon-gameplay-cameras";
import type { View } from "./gaps.js";

/** Snapshots take kilobytes each, so only this many are kept for the debugger's plots and trail, evenly spread. */
const MOST_SAMPLES = 1200;
/** Going back plays again from the start, so the frames round the one that is shown are kept. */
const BLOCK_FRAMES = 120;
const SLICE_MILLISECONDS = 40;

/** One run through a recording: the camera's whole path, and the snapshots of any frame on request. */
export class Track {
  /** For each frame. */
  readonly times: number[] = [];
  readonly views: View[] = [];
  /** The farthest that the camera is from where it was in the game. */
  largestDistance = 0;
  private readonly samples: CameraSnapshot[] = [];
  private readonly stride: number;
  private block: CameraSnapshot[] = [];
  private blockStart = -1;

  /** Plays every frame, so damage anywhere shows now. It works in slices, which keeps the page alive. */
  static async run(replay: CameraReplay, signal: AbortSignal): Promise<Track> {
    if (replay.frameCount === 0) throw new Error("The recording has no frames.");
    const track = new Track(replay);
    let sliceStart = performance.now();
    while (replay.step()) {
      track.noteFrame();
      if (performance.now() - sliceStart < SLICE_MILLISECONDS) continue;
      await new Promise((resume) => setTimeout(resume));
      signal.throwIfAborted();
      sliceStart = performance.now();
    }
    return track;
  }

  private constructor(private readonly replay: CameraReplay) {
    this.stride = Math.ceil(replay.frameCount / MOST_SAMPLES);
  }

  get lastFrame(): number {
    return this.times.length - 1;
  }

  /** The first frame in which the replay asked physics something else than the game did. */
  get divergedAt(): number | undefined {
    return this.replay.divergedAt;
  }

  /** Oldest first, and ending with that frame's own. */
  snapshotsTo(frame: number): CameraSnapshot[] {
    const { replay } = this;
    const start = frame - (frame % BLOCK_FRAMES);
    if (start !== this.blockStart) [this.blockStart, this.block] = [start, []];
    while (this.block.length <= frame - start) {
      replay.seek(start + this.block.length);
      this.block.push(replay.inspect());
    }
    return [...this.samples.slice(0, Math.ceil(start / this.stride)), ...this.block.slice(0, frame - start + 1)];
  }

  private noteFrame(): void {
    const { replay } = this;
    const { position, rotation, fov, orthoHeight } = replay.pose;
    this.times.push(replay.time);
    this.views.push({ position: position.clone(), rotation: rotation.clone(), fov, orthoHeight });
    this.largestDistance = Math.max(this.largestDistance, position.subtract(replay.recordedPose!.position).length());
    if (replay.frame % this.stride === 0) this.samples.push(replay.inspect());
  }
}
