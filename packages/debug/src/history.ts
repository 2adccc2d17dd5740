import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";

/** Oldest first, and never empty. */
export type History = readonly CameraSnapshot[];
export type ContextSnapshot = CameraSnapshot["contexts"][number];
export type RigSnapshot = CameraSnapshot["layers"]["main"][number];
export type NodeSnapshot = RigSnapshot["nodes"][number];

/** Bounds the memory that slow motion takes. */
const MOST_SNAPSHOTS = 2000;

/** Adds a snapshot, in place of the last if no time has passed, and forgets what is older than `seconds`. */
export function record(history: CameraSnapshot[], snapshot: CameraSnapshot, seconds: number): void {
  if (history.at(-1)?.time === snapshot.time) history.pop();
  history.push(snapshot);
  while (history[0].time < snapshot.time - seconds || history.length > MOST_SNAPSHOTS) history.shift();
}

/** A copy of the last `seconds`. */
export function recent(history: History, seconds: number): History {
  let first = history.length - 1;
  const start = history[first].time - seconds;
  while (history[first - 1]?.time >= start) first--;
  return history.slice(first);
}
