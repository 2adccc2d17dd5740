import type { Answer, RecordedFrame, StoredFrame } from "./format.js";
import { Column } from "./packing.js";

// A frame's numbers are rows, each packed in its own column and parted by spaces: the frame's own, the pose, the
// targets, and for each kind of query the questions and then the hits.

const [IS_CUT, HAS_LOOKED, HAS_PHYSICS, HAS_REAL_TIME] = [1, 2, 4, 8];
/** The input that a frame may have after its real time, each with its bit and how many numbers it has. */
const AXES = [
  ["device", 16, 1],
  ["move", 32, 3],
  ["cursor", 64, 2],
  ["drag", 128, 2],
] as const;
/** Starts a frame that is packed against no earlier one. */
const AFRESH = "!";
const [MISS, HIT, FAILED] = [0, 1, 2];
/** Added to a question and its outcome, so that all have one exponent and pack alike. */
const QUESTION_BASE = 2 ** 17;
const HIT_SIZE = 7;

/** Packs, or unpacks, the frames of one recording in order. */
export class FrameCodec {
  private columns: Column[] = [];

  constructor(private readonly kinds: readonly string[]) {}

  /** The next frame will not depend on those before it, which can then be dropped. */
  restart(): void {
    this.columns = [];
  }

  pack(frame: RecordedFrame): StoredFrame {
    const { dt, aspectRatio, motionScale, cut, look, zoom = 1, fovOffset = 0, answers, commands, zones, start } = frame;
    const realTime = frame.realDt === undefined ? [] : [frame.realDt];
    const flags =
      (cut ? IS_CUT : 0) |
      (look ? HAS_LOOKED : 0) |
      (answers ? HAS_PHYSICS : 0) |
      (realTime.length * HAS_REAL_TIME) |
      AXES.reduce((bits, [name, bit]) => (frame[name] ? bits | bit : bits), 0);
    const axes = AXES.flatMap(([name]) => frame[name] ?? []);
    const rows = [
      [dt, aspectRatio, motionScale, zoom, fovOffset, flags, ...(look ?? []), ...realTime, ...axes],
      frame.pose,
      frame.targets.flatMap((sample) => [sample.length, ...sample]),
      ...this.kinds.flatMap((kind) => {
        const list = answers?.[kind] ?? [];
        const outcomeOf = ({ hit, hasFailed }: Answer): number => (hasFailed ? FAILED : hit ? HIT : MISS);
        return [
          list.map((answer) => QUESTION_BASE + (answer.question ?? 0) * 4 + outcomeOf(answer)),
          list.flatMap(({ hit }) => hit ?? []),
        ];
      }),
    ];
    const mark = this.columns.length === 0 ? AFRESH : "";
    const numbers =
      mark +
      rows
        .map((row, at) => this.column(at).pack(row))
        .join(" ")
        .trimEnd();
    return commands || zones || start ? { numbers, commands, zones, start } : numbers;
  }

  /** Damage shows as numbers that are missing or NaN. */
  unpack(stored: StoredFrame): RecordedFrame {
    const { numbers, commands, zones, start } = typeof stored === "string" ? { numbers: stored } : stored;
    if (numbers.startsWith(AFRESH)) this.restart();
    const rows = numbers
      .replace(AFRESH, "")
      .split(" ")
      .map((text, at) => this.column(at).unpack(text));
    const [[dt, aspectRatio, motionScale, zoom, fovOffset, flags, ...rest], pose, samples = [], ...queries] = rows;
    const targets: number[][] = [];
    while (samples.length > 0) targets.push(samples.splice(0, samples.shift()));
    const answersOf = (kind: string, questions: number[] = [], hits: number[] = []): Answer[] =>
      questions.map((code) => ({
        question: Math.floor((code - QUESTION_BASE) / 4),
        hit: code % 4 === HIT ? hits.splice(0, kind === "room" ? 1 : HIT_SIZE) : undefined,
        hasFailed: code % 4 === FAILED,
      }));
    const answers = this.kinds.map(
      (kind, at) => [kind, answersOf(kind, queries[2 * at], queries[2 * at + 1])] as const,
    );
    return {
      ...{ dt, aspectRatio, motionScale, zoom, fovOffset, pose, targets, commands, zones, start },
      cut: flags & IS_CUT ? true : undefined,
      look: flags & HAS_LOOKED ? rest.splice(0, 2) : undefined,
      realDt: flags & HAS_REAL_TIME ? (rest.shift() ?? NaN) : undefined,
      ...Object.fromEntries(AXES.map(([name, bit, count]) => [name, flags & bit ? rest.splice(0, count) : undefined])),
      answers: flags & HAS_PHYSICS ? Object.fromEntries(answers) : undefined,
    };
  }

  private column(index: number): Column {
    return (this.columns[index] ??= new Column());
  }
}
