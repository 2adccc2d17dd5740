import { Pose } from "../contracts/pose.js";
import { Inertia } from "../runtime/layers/inertia.js";
import { RigInstance } from "../runtime/rigs/rigInstance.js";
import { Tracker } from "../runtime/tracker.js";
import type { Answer, Checkpoint, RecordedFrame } from "./format.js";

// Opens a recording of version 1, which saved state by the property names of that release, and answers without their
// questions. Those names appear here and nowhere else.

type Bag = Record<string, unknown>;

interface OldFrame extends Omit<RecordedFrame, "answers"> {
  /** 0 for a miss, 1 if the query failed, or the hit. Both are left out if there was no physics. */
  casts?: (0 | 1 | number[])[];
  overlaps?: (0 | 1 | number[])[];
}

interface OldState {
  globals: Bag;
  pending: Bag;
  trackers: unknown;
  contexts: { own: Bag; slots: unknown; base: unknown; directors: Bag }[];
}

export function upgradeFrame(old: unknown): RecordedFrame {
  const { casts, overlaps, ...frame } = old as OldFrame;
  const answersOf = (list: OldFrame["casts"] = []): Answer[] =>
    list.map((answer) => ({ hit: answer === 0 || answer === 1 ? undefined : answer, hasFailed: answer === 1 }));
  return { ...frame, answers: casts && { cast: answersOf(casts), overlap: answersOf(overlaps) } };
}

/** Moves the outermost parts of the state to where they are now. `upgradePart` does the rest as they are loaded. */
export function upgradeCheckpoint(start: Checkpoint): Checkpoint {
  const { globals, pending, trackers, contexts } = start.state as OldState;
  const upgradeContext = ({ own, slots, base, directors }: OldState["contexts"][number]): Bag => ({
    ...own,
    frame: { ...(own.frame as Bag), directedFrame: lastLookOf(directors) },
    parameters: { slots },
    layers: { base },
    director: directors,
  });
  return {
    ...start,
    state: { pipeline: { ...globals, ...pending }, trackers, contexts: contexts.map(upgradeContext) },
  };
}

/** Only `BestShot` knew in which frame the directors last ran. */
function lastLookOf({ running }: Bag): number {
  const states = (running as { value: [string, { state?: { frameId?: unknown } }][] }).value;
  return Math.max(-1, ...states.map(([, { state }]) => Number(state?.frameId) || -1));
}

/** A part's stored names are its old property names with a capital, apart from what has been regrouped. */
export function upgradePart(saved: Bag, part: object): Bag {
  const regrouped = { ...saved };
  if (part instanceof Pose) Object.assign(regrouped, { arm: saved, walls: saved, effects: effectsOf(saved._extras) });
  if (part instanceof Inertia) regrouped.effectsOffset = effectsOf(saved.extrasOffset);
  if (part instanceof Tracker || part instanceof RigInstance) regrouped.faults = { isFailing: saved.isFailing };
  const storedName = (name: string): string => name.replace(/^_?(.)/, (_, first: string) => first.toUpperCase());
  return Object.fromEntries(Object.entries(regrouped).map(([name, value]) => [storedName(name), value]));
}

/** Effects were one list of numbers, cut short where the rest were 0. */
function effectsOf(extras: unknown): Bag {
  const { value: numbers } = extras as { value: number[] };
  const at = (index: number): number => numbers[index] ?? 0;
  const vector = (index: number): Bag => ({ $: "vector", value: [at(index), at(index + 1), at(index + 2)] });
  const grade = { exposure: at(7), contrast: at(8), vignette: at(9), tint: vector(10), blur: at(13), focus: at(14) };
  return {
    isShaken: numbers.slice(0, 6).some(Boolean),
    shakeOffset: vector(0),
    shakeAngles: vector(3),
    grade: { ...grade, isUsed: numbers.slice(6, 16).some(Boolean) },
    variables: numbers.slice(16),
  };
}
