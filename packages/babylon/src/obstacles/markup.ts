import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Node } from "@babylonjs/core/node.js";
import { checkObstacleOptions, type ObstacleOptions } from "./options.js";

const KEY = "gameplayCamera";

type Properties = Record<string, unknown> | undefined;

/** Blender's custom properties are flat, so the options may also be JSON text, or keys like `gameplayCamera.arm`. */
export function collectMarkup(place: string, properties: Properties): [string, unknown][] {
  if (typeof properties !== "object" || properties === null) return [];
  return Object.keys(properties).flatMap((key) => {
    if (key.startsWith(`${KEY}.`)) return [[key.slice(KEY.length + 1), properties[key]]];
    if (key !== KEY) return [];
    const value = properties[key];
    return Object.entries(checkObstacleOptions(place, typeof value === "string" ? JSON.parse(value) : value));
  });
}

/** Copies share their original's faults, and one warning is enough. */
const warnings = /* @__PURE__ */ new WeakMap<object, string>();

/** The options in a node's metadata or glTF extras. Faulty ones are warned of and left out. */
export function readMarkup(node: Node): ObstacleOptions | undefined {
  const metadata = node.metadata as (Properties & { gltf?: { extras?: Properties } }) | null;
  const place = `Gameplay cameras: the ${KEY} markup of "${node.name}" is left out`;
  try {
    const entries = [...collectMarkup(place, metadata?.gltf?.extras), ...collectMarkup(place, metadata ?? undefined)];
    return entries.length > 0 ? checkObstacleOptions(place, Object.fromEntries(entries)) : undefined;
  } catch (error) {
    const { message } = error as Error;
    const warning = message.startsWith(place) ? message : `${place}: ${message}`;
    if (warnings.get(node) !== warning) Logger.Warn(warning);
    warnings.set(node, warning);
    return undefined;
  }
}
