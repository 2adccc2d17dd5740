import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";

const reported = /* @__PURE__ */ new Set<string>();

/**
 * Whether this Babylon has the private members that a feature needs, given as their names and values. If not, it says
 * so once, and the caller leaves the feature off.
 */
export function hasInternals(feature: string, members: Readonly<Record<string, unknown>>): boolean {
  const missing = Object.keys(members).filter((name) => members[name] === undefined);
  if (missing.length === 0) return true;
  if (!reported.has(feature)) {
    Logger.Error(
      `Gameplay cameras: ${feature} is off, because Babylon.js ${AbstractEngine.Version} has no ${missing.join(" or ")}. ` +
        "Use a version of Babylon.js in this package's peer range, or a newer release of this package.",
    );
  }
  reported.add(feature);
  return false;
}
