import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import {
  type CameraAsset,
  type CameraAssetSource,
  parseCameraAsset,
  PARSE_KEYS,
  type ParseOptions,
} from "../asset/parse.js";
import type { CameraSnapshot } from "../inspect.js";
import { clamp } from "../maths/scalars.js";
import { checkKeys } from "../options.js";
import type { CameraPose } from "../rig/pose.js";
import type { CollisionQueries } from "../world.js";
import { type AssetReference, CameraRecordingError, type Recording } from "./format.js";
import { Playback, type PlaybackSources } from "./playback.js";
import { readRecording } from "./readRecording.js";

export interface ReplayOptions extends ParseOptions {
  /**
   * Gives an asset to play in place of one that was recorded, or nothing to keep it. Recorded calls that do not fit
   * the new asset are skipped.
   */
  replaceAsset?(recorded: CameraAsset): CameraAssetSource | undefined;
  /** Answers in place of the recorded ones. A replaced asset asks other questions: without this, it meets no walls. */
  collision?: CollisionQueries;
}

const EMPTY_SPACE: CollisionQueries = { castSphere: () => false, overlapSphere: () => false };

/** Plays a recording again, frame by frame. It needs no scene and no physics. */
export class CameraReplay {
  private readonly recording: Recording;
  private readonly sources: PlaybackSources;
  private readonly isEdited: boolean;
  private playback: Playback;
  private index = -1;
  private elapsed = 0;

  /** Throws a `CameraRecordingError` for text that is no recording, as `step` and `seek` do for a damaged frame. */
  constructor(text: string, options: ReplayOptions = {}) {
    checkKeys("CameraReplay", options, [...PARSE_KEYS, "replaceAsset", "collision"]);
    const types = { nodes: options.nodes, directors: options.directors };
    this.recording = readRecording(text);
    const recorded = this.recording.assets.map((asset, at) =>
      guarded(`assets[${at}]`, () => parseCameraAsset(asset, types)),
    );
    const played = recorded.map((asset) => parseCameraAsset(options.replaceAsset?.(asset) ?? asset, types));
    const from = (assets: CameraAsset[]) => (reference: AssetReference) => {
      if (typeof reference !== "number" || !assets[reference]) throw new RangeError("It names an asset that it lacks.");
      return assets[reference];
    };
    this.isEdited = played.some((asset, at) => asset !== recorded[at]);
    const collision = options.collision ?? (this.isEdited ? EMPTY_SPACE : undefined);
    this.sources = { recorded: from(recorded), played: from(played), collision };
    this.playback = this.rewind();
  }

  get frameCount(): number {
    return this.recording.frames.length;
  }

  /** The frame that was played last, from 0. It is -1 before the first. */
  get frame(): number {
    return this.index;
  }

  /** Seconds from the start to the end of that frame. */
  get time(): number {
    return this.elapsed;
  }

  /** The pose that the replay has worked out for that frame. */
  get pose(): CameraPose {
    return this.playback.cameras.pose;
  }

  /** The pose that the game had in that frame. Undefined before the first. */
  get recordedPose(): Pick<CameraPose, "position" | "rotation" | "fov"> | undefined {
    const pose = this.recording.frames[this.index]?.pose;
    return pose && { position: Vector3.FromArray(pose), rotation: Quaternion.FromArray(pose, 3), fov: pose[7] };
  }

  /** Plays the next frame. Returns false if there is none. */
  step(): boolean {
    const { playback } = this;
    const frame = this.recording.frames[this.index + 1];
    if (!frame) return false;
    this.elapsed += frame.dt;
    guarded(`frames[${++this.index}]`, () => {
      for (const command of frame.commands ?? []) {
        try {
          playback.run(command);
        } catch (error) {
          if (!this.isEdited) throw error;
        }
      }
      playback.play(frame);
    });
    return true;
  }

  /** Goes to a frame, or the nearest that there is. Going back plays again from the start. */
  seek(frame: number): void {
    const goal = clamp(Math.round(frame) || 0, -1, this.frameCount - 1);
    if (goal < this.index) this.playback = this.rewind();
    while (this.index < goal) this.step();
  }

  /** As a camera system's `inspect`, for the frame that was played last. */
  inspect(): CameraSnapshot {
    return guarded("start", () => this.playback.cameras.inspect());
  }

  private rewind(): Playback {
    this.index = -1;
    this.elapsed = 0;
    const playback = guarded("start", () => new Playback(this.recording.start, this.sources));
    // A rig that failed in the game fails here too, and `inspect` shows it.
    playback.cameras.onErrorObservable.add(() => undefined);
    return playback;
  }
}

function guarded<T>(place: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new CameraRecordingError(`The recording cannot be played at ${place}: ${(error as Error).message}`, {
      cause: error,
    });
  }
}
