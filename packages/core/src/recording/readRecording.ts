import { LOOK_DEVICES } from "../contracts/playerInput.js";
import {
  type Answer,
  CameraRecordingError,
  type Checkpoint,
  type RecordedFrame,
  type Recording,
  RECORDING_FORMAT,
  RECORDING_VERSION,
  type StoredFrame,
} from "./format.js";
import { FrameCodec } from "./frameCodec.js";
import { upgradeCheckpoint, upgradeFrame } from "./version1.js";

type Check = (value: unknown) => boolean;

const isNumber = (value: unknown): value is number => Number.isFinite(value);
const atLeast =
  (min: number): Check =>
  (value) =>
    isNumber(value) && value >= min;
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const numbers =
  (...counts: number[]): Check =>
  (value) =>
    listOf(isNumber)(value) && counts.includes((value as []).length);
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const isAnswer: Check = (answer) => optional(numbers(1, 7))((answer as Answer).hit);

const FRAME: Record<keyof RecordedFrame, Check> = {
  dt: atLeast(0),
  realDt: optional(atLeast(0)),
  aspectRatio: atLeast(Number.MIN_VALUE),
  motionScale: atLeast(0),
  commands: optional(listOf(Array.isArray)),
  cut: optional((value) => value === true),
  look: optional(numbers(2)),
  zoom: optional(atLeast(Number.MIN_VALUE)),
  device: optional((value) => (value as number[])[0] in LOOK_DEVICES),
  move: optional(numbers(3)),
  cursor: optional(numbers(2)),
  drag: optional(numbers(2)),
  fovOffset: optional(isNumber),
  targets: listOf(numbers(8, 12)),
  answers: optional((byKind) => Object.values(byKind as object).every(listOf(isAnswer))),
  start: optional((value) => typeof value === "object"),
  zones: optional(listOf((zone) => Array.isArray(zone) && typeof zone[0] === "string")),
  pose: numbers(8),
};

function refuse(message: string): never {
  throw new CameraRecordingError(message);
}

/** Checks a recording's outline and frames. Its checkpoint and commands are checked by using them. */
export function readRecording(text: string): Recording {
  if (typeof text !== "string") refuse("A recording must be given as its JSON text.");
  // Asked first, so that a large file of another kind is not parsed at all.
  if (!text.includes(RECORDING_FORMAT)) refuse("This is not a camera recording.");
  let recording: Partial<Recording<StoredFrame>> | null;
  try {
    recording = JSON.parse(text.replace(/^\ufeff/, "")) as typeof recording;
  } catch (error) {
    refuse(`The recording is damaged or cut short: ${(error as Error).message}`);
  }
  if (recording?.format !== RECORDING_FORMAT) refuse("This is not a camera recording.");
  const { version, assets, frames, start, queries = [] } = recording;
  if (isNumber(version) && version > RECORDING_VERSION) {
    refuse(`The recording's version ${version} is newer than this library, which reads version ${RECORDING_VERSION}.`);
  }
  if (version !== 1 && version !== RECORDING_VERSION) refuse("The recording is damaged at version.");
  if (!listOf((asset) => typeof asset === "string")(assets)) refuse("The recording is damaged at assets.");
  if (!Array.isArray(frames)) refuse("The recording is damaged at frames.");
  if (!listOf((kind) => typeof kind === "string")(queries)) refuse("The recording is damaged at queries.");
  const codec = new FrameCodec(queries);
  const checks = Object.entries(FRAME) as [keyof RecordedFrame, Check][];
  const readFrame = (stored: StoredFrame, index: number): RecordedFrame => {
    const frame = attempt(`frames[${index}]`, () => (version === 1 ? upgradeFrame(stored) : codec.unpack(stored)));
    for (const [key, check] of checks)
      if (!check(frame[key])) refuse(`The recording is damaged at frames[${index}].${key}.`);
    return frame;
  };
  return {
    ...(recording as Recording<StoredFrame>),
    start: attempt("start", () => (version === 1 ? upgradeCheckpoint(start as Checkpoint) : (start as Checkpoint))),
    frames: frames.map(readFrame),
  };
}

function attempt<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch {
    return refuse(`The recording is damaged at ${place}.`);
  }
}
