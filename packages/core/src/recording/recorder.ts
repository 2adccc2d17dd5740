import type { Engine } from "../engine.js";
import { requireFinite } from "../maths/scalars.js";
import type { Tracker } from "../rig/tracker.js";
import type { CollisionHit, Target } from "../world.js";
import { saveCheckpoint } from "./checkpoint.js";
import {
  type Checkpoint,
  type Command,
  type RecordedFrame,
  RECORDING_FORMAT,
  RECORDING_VERSION,
  type TargetId,
} from "./format.js";

/** Records a camera system's play, so that `CameraReplay` can give the same poses without the game. */
export interface CameraRecorder {
  /** How much play it holds, in seconds. */
  readonly duration: number;
  /** The recording so far, as JSON text. Recording goes on. */
  save(): string;
  /** Stops recording. `save` still works. */
  stop(): void;
}

export interface RecordOptions {
  /** How much of the latest play to keep, at least. By default 60 s; `Infinity` keeps it all. */
  seconds?: number;
}

/** Old play is dropped a stretch at a time, as a replay can start only at a checkpoint. */
const STRETCHES = 6;
/** These bound the buffer when frames take no time, or when no frames come. */
const MAX_FRAME_RATE = 500;
const MAX_WAITING_COMMANDS = 10_000;

interface Stretch {
  readonly start: Checkpoint;
  readonly frames: RecordedFrame[];
  duration: number;
  /** The duration, with very short frames counted as longer. */
  load: number;
}

export class Recorder implements CameraRecorder {
  private readonly seconds: number;
  private readonly stretches: Stretch[] = [];
  private readonly targetIds = new WeakMap<Target, number>();
  private targetCount = 0;
  private commands: Command[] = [];
  private frame: RecordedFrame | undefined;

  constructor(
    private readonly engine: Engine,
    { seconds = 60 }: RecordOptions,
  ) {
    this.seconds = seconds === Infinity ? seconds : requireFinite(seconds, "seconds", Number.MIN_VALUE);
    this.startStretch();
    engine.shared.recorder = this;
  }

  get duration(): number {
    return this.stretches.reduce((total, { duration }) => total + duration, 0);
  }

  save(): string {
    const assets: string[] = [];
    const indexAsset = (_: string, value: { $asset?: unknown } | null): unknown => {
      const text = value?.$asset;
      if (typeof text !== "string") return value;
      return assets.includes(text) ? assets.indexOf(text) : assets.push(text) - 1;
    };
    const frames = this.stretches.flatMap((stretch) => stretch.frames);
    const play = JSON.stringify({ start: this.stretches[0].start, frames }, indexAsset);
    const head = JSON.stringify({ format: RECORDING_FORMAT, version: RECORDING_VERSION, assets });
    return `${head.slice(0, -1)},${play.slice(1)}`;
  }

  stop(): void {
    if (this.engine.shared.recorder === this) this.engine.shared.recorder = undefined;
  }

  idOf(target: Target | null): TargetId {
    if (target && !this.targetIds.has(target)) this.targetIds.set(target, this.targetCount++);
    return target && (this.targetIds.get(target) as number);
  }

  /** Notes a call once it has been made. One from within a frame is replayed at that frame's start. */
  note(...command: Command): void {
    const copy = JSON.parse(JSON.stringify(command)) as Command;
    if (this.frame) return void (this.frame.commands ??= []).push(copy);
    if (this.commands.push(copy) < MAX_WAITING_COMMANDS) return;
    this.stretches.length = 0;
    this.startStretch();
  }

  beginFrame(): void {
    const { dt, aspectRatio, motionScale, hasLooked, lookYaw, lookPitch, zoom, fovOffset, probe } = this.engine.shared;
    const frame: RecordedFrame = (this.frame = { dt, aspectRatio, motionScale, targets: [], pose: [] });
    if (this.commands.length > 0) [frame.commands, this.commands] = [this.commands, []];
    if (this.engine.isCutPending) frame.cut = true;
    if (hasLooked) frame.look = [lookYaw, lookPitch];
    if (zoom !== 1) frame.zoom = zoom;
    if (fovOffset !== 0) frame.fovOffset = fovOffset;
    if (probe.queries) [frame.casts, frame.overlaps] = [[], []];
  }

  noteTarget({ source, position, rotation, lens }: Tracker): void {
    const id = this.idOf(source) as number;
    const optics = lens ? [lens.fov, lens.near, lens.far, lens.orthoHeight] : [];
    if (this.frame?.targets.some(([other]) => other === id)) return;
    this.frame?.targets.push([id, ...position.asArray(), ...rotation.asArray(), ...optics]);
  }

  /** It counts as failed until it is answered. */
  noteQuestion(kind: "casts" | "overlaps"): void {
    this.frame?.[kind]?.push(1);
  }

  noteAnswer(kind: "casts" | "overlaps", hit: CollisionHit | undefined): void {
    this.frame?.[kind]?.splice(-1, 1, hit ? [hit.distance, ...hit.point.asArray(), ...hit.normal.asArray()] : 0);
  }

  noteZone(name: string, isInside: boolean): void {
    if (this.frame) (this.frame.zones ??= []).push([name, isInside]);
  }

  endFrame(): void {
    const { frame, stretches, seconds } = this;
    if (!frame) return;
    const { position, rotation, fov } = this.engine.pose;
    const last = stretches[stretches.length - 1];
    frame.pose = [...position.asArray(), ...rotation.asArray(), fov];
    last.frames.push(frame);
    last.duration += frame.dt;
    last.load += Math.max(frame.dt, 1 / MAX_FRAME_RATE);
    this.frame = undefined;
    if (last.load < seconds / STRETCHES) return;
    this.startStretch();
    if (stretches.length > STRETCHES + 1) stretches.shift();
  }

  private startStretch(): void {
    this.commands = [];
    const start = saveCheckpoint(this.engine, (target) => this.idOf(target));
    this.stretches.push({ start, frames: [], duration: 0, load: 0 });
  }
}
