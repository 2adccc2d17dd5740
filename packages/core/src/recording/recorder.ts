import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Command } from "../api/commands.js";
import { AssetDefinition } from "../asset/definition.js";
import { QUERY_KINDS, type QueryKind, ROOM_STEPS } from "../collision/probe.js";
import { LOOK_DEVICES } from "../contracts/playerInput.js";
import type { CollisionHit, Target, TargetLens } from "../contracts/world.js";
import { requireFinite } from "../maths/scalars.js";
import type { Pipeline } from "../runtime/pipeline.js";
import type { Tap } from "../runtime/tap.js";
import { checkKeys } from "../support/options.js";
import { referTo, saveCheckpoint } from "./checkpoint.js";
import {
  type Answer,
  type Checkpoint,
  type RecordedCommand,
  type RecordedFrame,
  RECORDING_FORMAT,
  RECORDING_VERSION,
  type StoredFrame,
  type TargetId,
} from "./format.js";
import { FrameCodec } from "./frameCodec.js";
import { digestOf } from "./questions.js";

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
  readonly frames: StoredFrame[];
  duration: number;
  /** The duration, with very short frames counted as longer. */
  load: number;
}

export class Recorder implements CameraRecorder, Tap {
  private readonly seconds: number;
  private readonly stretches: Stretch[] = [];
  private readonly codec = new FrameCodec(QUERY_KINDS);
  private readonly targetIds = new WeakMap<Target, number>();
  private targetCount = 0;
  private commands: RecordedCommand[] = [];
  private frame: RecordedFrame | undefined;
  private answer: Answer | undefined;
  private kind: QueryKind = "cast";

  constructor(
    private readonly pipeline: Pipeline,
    options: RecordOptions,
  ) {
    if (pipeline.isUpdating) throw new Error("record() cannot be called from a node, a director or a target.");
    checkKeys("record", options, ["seconds"]);
    const { seconds = 60 } = options;
    this.seconds = seconds === Infinity ? seconds : requireFinite(seconds, "seconds", Number.MIN_VALUE);
    this.startStretch();
    pipeline.frame.listen(this);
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
    const [{ start }] = this.stretches;
    const play = JSON.stringify({ start, frames }, indexAsset);
    const head = JSON.stringify({ format: RECORDING_FORMAT, version: RECORDING_VERSION, queries: QUERY_KINDS, assets });
    return `${head.slice(0, -1)},${play.slice(1)}`;
  }

  stop(): void {
    if (this.pipeline.frame.tap === this) this.pipeline.frame.listen(undefined);
  }

  /** A call from within a frame is replayed at that frame's start. */
  noteCommand(command: Command): void {
    const list = this.frame ? (this.frame.commands ??= []) : this.commands;
    if (this.frame || list.length < MAX_WAITING_COMMANDS)
      list.push(JSON.parse(JSON.stringify(this.withIds(command))) as RecordedCommand);
  }

  beginFrame(): void {
    const {
      gameDt: dt,
      realDt,
      aspectRatio,
      motionScale,
      hasLooked,
      lookYaw,
      lookPitch,
      zoom,
      device,
      move,
      cursor,
      drag,
      fovOffset,
      probe,
    } = this.pipeline.frame;
    const frame: RecordedFrame = { dt, aspectRatio, motionScale, zoom, fovOffset, targets: [], pose: [] };
    // Not all of the calls were kept, so the state that they led to stands in for them.
    if (this.commands.length === MAX_WAITING_COMMANDS) frame.start = this.startStretch();
    if (this.commands.length > 0) [frame.commands, this.commands] = [this.commands, []];
    if (this.pipeline.isCutPending) frame.cut = true;
    if (realDt !== dt) frame.realDt = realDt;
    if (hasLooked) frame.look = [lookYaw, lookPitch];
    if (device !== LOOK_DEVICES[0]) frame.device = [LOOK_DEVICES.indexOf(device)];
    if (move.lengthSquared() > 0) frame.move = move.asArray();
    if (cursor) frame.cursor = cursor.asArray();
    if (drag.lengthSquared() > 0) frame.drag = drag.asArray();
    if (probe.queries) frame.answers = {};
    this.frame = frame;
  }

  noteTarget(source: Target, position: Vector3, rotation: Quaternion, lens: TargetLens | undefined): void {
    const id = this.idOf(source) as number;
    const optics = lens ? [lens.fov, lens.near, lens.far, lens.orthoHeight] : [];
    if (this.frame?.targets.some(([other]) => other === id)) return;
    this.frame?.targets.push([id, ...position.asArray(), ...rotation.asArray(), ...optics]);
  }

  noteQuestion(kind: QueryKind, from: Vector3, to: Vector3, radius: number): void {
    const answers = this.frame?.answers;
    this.kind = kind;
    this.answer = { question: digestOf(from, to, radius), hasFailed: true };
    if (answers) (answers[kind] ??= []).push(this.answer);
  }

  noteAnswer(hit: CollisionHit | undefined): void {
    const answer = this.answer as Answer;
    answer.hasFailed = false;
    if (!hit) return;
    const { distance, point, normal } = hit;
    answer.hit =
      this.kind === "room" ? [Math.floor(distance * ROOM_STEPS)] : [distance, ...point.asArray(), ...normal.asArray()];
  }

  noteZone(name: string, answer: boolean | number): void {
    if (this.frame) (this.frame.zones ??= []).push([name, answer]);
  }

  endFrame(): void {
    const { frame, stretches, seconds } = this;
    if (!frame) return;
    const { position, rotation, fov } = this.pipeline.pose;
    const last = stretches[stretches.length - 1];
    frame.pose = [...position.asArray(), ...rotation.asArray(), fov];
    last.frames.push(this.codec.pack(frame));
    last.duration += frame.dt;
    last.load += Math.max(frame.dt, 1 / MAX_FRAME_RATE);
    this.frame = undefined;
    if (last.load >= seconds / STRETCHES) this.startStretch();
    while (stretches.slice(1).reduce((load, stretch) => load + stretch.load, 0) >= seconds) stretches.shift();
  }

  private startStretch(): Checkpoint {
    const start = saveCheckpoint(this.pipeline, (target) => this.idOf(target));
    this.commands = [];
    this.codec.restart();
    this.stretches.push({ start, frames: [], duration: 0, load: 0 });
    return start;
  }

  private idOf(target: Target | null): TargetId {
    if (target && !this.targetIds.has(target)) this.targetIds.set(target, this.targetCount++);
    return target && (this.targetIds.get(target) as number);
  }

  private idsOf(given: Target | null | (Target | null)[]): TargetId | TargetId[] {
    return Array.isArray(given) ? given.map((member) => this.idOf(member)) : this.idOf(given);
  }

  private withIds(command: Command): unknown[] {
    const parts: unknown[] = command.map((part) => (part instanceof AssetDefinition ? referTo(part) : part));
    if (command[0] === "setTarget") parts[3] = this.idsOf(command[3]);
    if (command[0] === "setCarrier") parts[2] = this.idOf(command[2]);
    if (command[0] === "push") parts[3] = command[3].map(([name, target]) => [name, this.idsOf(target)]);
    if (command[0] === "addRig") parts[8] = command[8]?.map(([name, target]) => [name, this.idsOf(target)]);
    return parts;
  }
}
