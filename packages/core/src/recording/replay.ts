import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { AssetTypes, ParseOptions } from "../asset/assetTypes.js";
import { type CameraAsset, type CameraAssetSource, compileAsset } from "../asset/cameraAsset.js";
import type { CameraPose } from "../contracts/pose.js";
import type { CollisionQueries } from "../contracts/world.js";
import { clamp } from "../maths/scalars.js";
import type { Pipeline } from "../runtime/pipeline.js";
import { type AssetReference, CameraRecordingError, type Recording } from "./format.js";
import { Playback, type PlaybackSources } from "./playback.js";
import { readRecording } from "./readRecording.js";
import { StateLoader } from "./storedState.js";
import { upgradePart } from "./version1.js";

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

/** Steps through a recording, with the types that it is given. */
export class Replay {
  private readonly recording: Recording;
  private readonly sources: PlaybackSources;
  private readonly isEdited: boolean;
  private playback: Playback;
  private index = -1;
  private elapsed = 0;
  private firstAstray: number | undefined;

  /** @internal */
  constructor(text: string, options: ReplayOptions, types: AssetTypes) {
    this.recording = readRecording(text);
    const recorded = this.recording.assets.map((asset, at) =>
      guarded(`assets[${at}]`, () => compileAsset(asset, types)),
    );
    const played = recorded.map((asset) => compileAsset(options.replaceAsset?.(asset) ?? asset, types));
    const from = (assets: CameraAsset[]) => (reference: AssetReference) => {
      if (typeof reference !== "number" || !assets[reference]) throw new RangeError("It names an asset that it lacks.");
      return assets[reference];
    };
    this.isEdited = played.some((asset, at) => asset !== recorded[at]);
    const collision = options.collision ?? (this.isEdited ? EMPTY_SPACE : undefined);
    const loader = new StateLoader(this.recording.version === 1 ? upgradePart : undefined);
    this.sources = { recorded: from(recorded), played: from(played), collision, types, loader };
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

  /**
   * The first frame played so far in which the replay asked physics something else than the game did, as a later
   * release may. From there on its poses cannot be trusted. It is also logged.
   */
  get divergedAt(): number | undefined {
    return this.firstAstray;
  }

  /** @internal */
  get _pipeline(): Pipeline {
    return this.playback.cameras._pipeline;
  }

  /** Plays the next frame. Returns false if there is none. */
  step(): boolean {
    const frame = this.recording.frames[this.index + 1];
    if (!frame) return false;
    this.elapsed += frame.dt;
    guarded(`frames[${++this.index}]`, () => {
      const playback = frame.start ? (this.playback = new Playback(frame.start, this.sources)) : this.playback;
      for (const command of frame.commands ?? []) {
        try {
          playback.run(command);
        } catch (error) {
          if (!this.isEdited) throw error;
        }
      }
      playback.play(frame);
    });
    if (this.firstAstray === undefined && !this.sources.collision && !this.playback.world.isInStep) {
      this.firstAstray = this.index;
      Logger.Warn(
        `Gameplay cameras: the replay diverged at frame ${this.index}, where it asks physics something else than the game did.`,
      );
    }
    return true;
  }

  /** Goes to a frame, or the nearest that there is. Going back plays again from the start. */
  seek(frame: number): void {
    const goal = clamp(Math.round(frame) || 0, -1, this.frameCount - 1);
    if (goal < this.index) this.playback = this.rewind();
    while (this.index < goal) this.step();
  }

  private rewind(): Playback {
    this.index = -1;
    this.elapsed = 0;
    return guarded("start", () => new Playback(this.recording.start, this.sources));
  }
}

export function guarded<T>(place: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new CameraRecordingError(`The recording cannot be played at ${place}: ${(error as Error).message}`, {
      cause: error,
    });
  }
}
