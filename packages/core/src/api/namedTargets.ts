import type { Target } from "../contracts/world.js";
import type { ContextState } from "../runtime/contexts/contextState.js";
import type { TargetOrList, Tracker } from "../runtime/tracker.js";
import { quote } from "../support/names.js";

/** Takes what a program gave for a name. A list is copied. */
export function resolveTarget(name: string, given: unknown, toTarget: (source: never) => Target): TargetOrList {
  if (!Array.isArray(given)) return toTarget(given as never);
  if (name === "target") throw new TypeError("The main target cannot be a list.");
  const gap = given.findIndex((member) => !member);
  if (gap >= 0) throw new TypeError(`Target ${quote(name)} has ${given[gap]} at index ${gap}: leave it out.`);
  return given.map((member) => toTarget(member as never));
}

/** The same for several names. Those that are null are left out. */
export function resolveTargets(named: object, toTarget: (source: never) => Target): [string, TargetOrList][] {
  return Object.entries(named).flatMap(([name, given]) =>
    given ? [[name, resolveTarget(name, given, toTarget)]] : [],
  );
}

/** A rig's own targets. One that is gone before it is first sampled stands where the context last saw it, if it did. */
export function trackTargets(context: ContextState, named: [string, TargetOrList][]): Map<string, Tracker> {
  const targets = new Map<string, Tracker>();
  for (const [name, given] of named) {
    const source = [given].flat()[0];
    const known = context.trackers.find((other) => other.wasSeen && other.source === source);
    const tracker = context.track(source ?? null).startAt(known ?? context.target);
    tracker.wasSeen = !!known;
    if (Array.isArray(given)) tracker.setMembers(given);
    targets.set(name, tracker);
  }
  return targets;
}
