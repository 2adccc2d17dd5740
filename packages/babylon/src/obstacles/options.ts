import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { asNumber } from "../../../core/src/asset/valueReader.js";
import { describeUnknown, normalizeWord, quote } from "../../../core/src/support/names.js";
import { checkKeys } from "../../../core/src/support/options.js";

/** How the camera treats a node and its descendants. What is left out is inherited, or else the default. */
export interface ObstacleOptions {
  /** Between camera and subject it pulls the camera in (the default), turns see-through, or does nothing. */
  arm?: "block" | "fade" | "ignore";
  /** Near the camera it thins out by distance, dissolves on contact, or does nothing (the default). */
  near?: "fade" | "hide" | "none";
  /** What blocks the camera in place of the node's own bodies. It never affects the simulation. */
  collider?: "box" | "hull" | "mesh" | PhysicsShape;
  /** What `arm: "fade"` fades to. Default: 0.3. */
  opacity?: number;
  /** How long `arm: "fade"` and `near: "hide"` take, in seconds. Default: 0.2. */
  fadeTime?: number;
  /** Where `near: "fade"` begins, in metres from the camera. Default: 1.2. */
  fadeStart?: number;
  /** Where `near: "fade"` is complete. Default: 0.4. */
  fadeEnd?: number;
}

const WORDS = new Map([
  ["arm", ["block", "fade", "ignore"]],
  ["near", ["fade", "hide", "none"]],
  ["collider", ["box", "hull", "mesh"]],
]);
const KEYS = ["arm", "near", "collider", "opacity", "fadeTime", "fadeStart", "fadeEnd"] as const;

function checkOption(key: string, value: unknown, refuse: (cause: string) => never): unknown {
  const words = WORDS.get(key);
  if (words) {
    if (key === "collider" && typeof value === "object" && value !== null && "_pluginData" in value) return value;
    const word = normalizeWord(String(value));
    return words.includes(word) ? word : refuse(describeUnknown(key, value, words));
  }
  const number = asNumber(value) ?? NaN;
  if (number >= 0 && number <= (key === "opacity" ? 1 : Number.MAX_VALUE)) return number;
  return refuse(`${key} must be a number ${key === "opacity" ? "from 0 to 1" : "of 0 or more"}, not ${quote(value)}.`);
}

/** Checks and copies options. Throws a `TypeError` that names the place and the cause. */
export function checkObstacleOptions(place: string, given: ObstacleOptions): ObstacleOptions {
  checkKeys(place, given, KEYS);
  const refuse = (cause: string): never => {
    throw new TypeError(`${place}: ${cause}`);
  };
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const options: ObstacleOptions = Object.fromEntries(
    entries.map(([key, value]) => [key, checkOption(key, value, refuse)]),
  );
  const { fadeStart = Infinity, fadeEnd = 0 } = options;
  if (fadeEnd > fadeStart) refuse(`fadeEnd (${fadeEnd}) must not be beyond fadeStart (${fadeStart}).`);
  return options;
}
