import type { Target } from "../contracts/world.js";
import type { TargetOrList } from "../runtime/tracker.js";

/** Takes what a program gave for a name. A list is copied. */
export function resolveTarget(name: string, given: unknown, toTarget: (source: never) => Target): TargetOrList {
  if (!Array.isArray(given)) return toTarget(given as never);
  if (name === "target") throw new TypeError("The main target cannot be a list.");
  return Array.from(given as never[], (member) => toTarget(member));
}

/** The same for several names. Those that are null are left out. */
export function resolveTargets(named: object, toTarget: (source: never) => Target): [string, TargetOrList][] {
  return Object.entries(named).flatMap(([name, given]) =>
    given ? [[name, resolveTarget(name, given, toTarget)]] : [],
  );
}
