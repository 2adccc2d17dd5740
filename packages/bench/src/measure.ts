import type { HeapProfiler } from "node:inspector";
import { Session } from "node:inspector/promises";

export type Frame = () => void;

const WARM_UP_MS = 400;
const BATCH_MS = 20;
const ROUNDS = 21;
const SAMPLING_BYTES = 512;

const median = (values: readonly number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1];

function run(frame: Frame, count: number): number {
  const start = performance.now();
  for (let index = 0; index < count; index++) frame();
  return performance.now() - start;
}

/** Warms a frame up, and gives how many of it make a batch. */
function warmUp(frame: Frame): number {
  // The first frame may build an index, and would use up the whole warm-up.
  frame();
  let count = 1;
  for (let spent = 0; spent < WARM_UP_MS;) {
    const took = run(frame, count);
    spent += took;
    count = Math.max(3, Math.min(count * 2, Math.round((count * BATCH_MS) / took)));
  }
  return count;
}

/** In µs. */
export interface Timing {
  /** The mean frame of the median batch, so that work which is done every few frames counts. */
  readonly typical: number;
  /** The slowest 1% of frames take this long or longer. */
  readonly slowest: number;
}

/** Fills `times` with the µs of one frame after another, and gives their mean. */
function timeEach(frame: Frame, times: Float64Array): number {
  const start = performance.now();
  let last = start;
  for (let index = 0; index < times.length; index++) {
    frame();
    const now = performance.now();
    times[index] = 1000 * (now - last);
    last = now;
  }
  return (1000 * (last - start)) / times.length;
}

/** The frames take turns, so that a busy moment of the machine falls on all alike. A batch is of whole laps. */
export function timeFrames(frames: readonly Frame[], lap = 1): Timing[] {
  const counts = frames.map((frame) => lap * Math.ceil(warmUp(frame) / lap));
  const times = counts.map((count) => new Float64Array(ROUNDS * count));
  const rounds = Array.from({ length: ROUNDS }, (_, round) =>
    frames.map((frame, at) => timeEach(frame, times[at].subarray(round * counts[at], (round + 1) * counts[at]))),
  );
  return times.map((all, at) => ({
    typical: median(rounds.map((round) => round[at])),
    slowest: all.sort()[Math.floor(0.99 * all.length)],
  }));
}

/**
 * The bytes that a frame allocates, by V8's sampling heap profiler: in all, and outside `node_modules`. What V8 has
 * inlined from Babylon into our code counts as ours.
 */
export async function measureGarbage(frame: Frame): Promise<{ all: number; own: number }> {
  const count = 5 * warmUp(frame);
  const session = new Session();
  session.connect();
  const everything = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  await session.post("HeapProfiler.startSampling", { samplingInterval: SAMPLING_BYTES, ...everything });
  run(frame, count);
  const { profile } = await session.post("HeapProfiler.stopSampling");
  session.disconnect();

  const bytes = { all: 0, own: 0 };
  const add = (
    { callFrame, selfSize, children }: HeapProfiler.SamplingHeapProfileNode,
    isInFrame: boolean,
    wasOwn: boolean,
  ): void => {
    // A built-in has no file, and counts for its caller.
    const isOwn = callFrame.url.startsWith("file:") ? !callFrame.url.includes("/node_modules/@") : wasOwn;
    const counts = isInFrame || callFrame.functionName === run.name;
    if (counts) bytes.all += selfSize / count;
    if (counts && isOwn) bytes.own += selfSize / count;
    for (const child of children) add(child, counts, isOwn);
  };
  add(profile.head, false, false);
  return bytes;
}
