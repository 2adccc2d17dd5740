import { Quaternion, Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { MAX_DEPTH } from "../asset/issues.js";
import { Curve, type CurvePoints } from "../fields/curve.js";
import { WorldPoint } from "../maths/space.js";
import { Extras } from "../rig/extras.js";
import { Tracker } from "../rig/tracker.js";

// The engine's state is plain data in a frame of objects that constructors build. This saves the data by property name,
// and pours it into a frame that was built afresh. A name that a later version lacks, or adds, is simply passed over.

/** Links between the parts, and what comes from the asset or the host. In a node's or director's state, nothing is skipped. */
const SKIPPED = new Set(
  (
    "asset choice compiled context definition director engine events fields handle layers parameters picked probe rule " +
    "shape shared source subject target zones variables armShape mixedShape other output lastPose recorder entry subjects"
  ).split(" "),
);

/** WorldPoint comes before Vector3, which it is too. */
const VECTORS = { point: WorldPoint, vector: Vector3, vector2: Vector2, rotation: Quaternion };

type Bag = Record<string, unknown>;
type Tagged = { $: string; value: never };

const tagged = ($: string, value?: unknown): object => ({ $, value });

export function saveState(value: unknown, isOwnData = false, seen = new Set<unknown>()): unknown {
  if (value === undefined) return tagged("undefined");
  if (typeof value === "number" && !Number.isFinite(value)) return tagged("number", String(value));
  if (typeof value !== "object")
    return typeof value === "function" || typeof value === "bigint" ? tagged("same") : value;
  if (value === null) return null;
  for (const [kind, type] of Object.entries(VECTORS)) if (value instanceof type) return tagged(kind, value.asArray());
  if (value instanceof Curve) return tagged("curve", value.points);
  if (value instanceof Extras)
    return tagged(
      "extras",
      Array.from({ length: value.count }, (_, at) => value.get(at)),
    );
  // A node that keeps a target must not lead the way into the game's scene.
  if (seen.has(value) || (isOwnData && value instanceof Tracker)) return tagged("same");

  seen.add(value);
  const save = (part: unknown, key?: unknown): unknown => saveState(part, isOwnData || key === "state", seen);
  const saved =
    value instanceof Map
      ? tagged("map", save([...value]))
      : Array.isArray(value) || ArrayBuffer.isView(value)
        ? Array.from(value as unknown[], save)
        : Object.fromEntries(
            Object.entries(value).flatMap(([key, part]) =>
              isOwnData || !SKIPPED.has(key) ? [[key, save(part, key)]] : [],
            ),
          );
  seen.delete(value);
  return saved;
}

/** Gives `current` with the saved data in it, or a new value if it cannot hold that. */
export function loadState(current: unknown, saved: unknown, isOwnData = false, depth = 0): unknown {
  if (typeof saved !== "object" || saved === null) return saved;
  if (depth > MAX_DEPTH) throw new RangeError("Its state is nested too deeply.");
  const load = (part: unknown, data: unknown, key?: string): unknown =>
    loadState(part, data, isOwnData || key === "state", depth + 1);
  if ("$" in saved) return loadTagged(current, saved as Tagged, load);

  const isReusable = typeof current === "object" && current !== null && !Object.isFrozen(current);
  const bag = (isReusable ? current : Array.isArray(saved) ? [] : {}) as Bag;
  if (Array.isArray(saved) && Array.isArray(bag)) bag.length = saved.length;
  for (const [key, data] of Object.entries(saved)) {
    const isOwn = Object.hasOwn(bag, key);
    if ((key in bag && !isOwn) || (key === "length" && Array.isArray(bag)) || (!isOwnData && SKIPPED.has(key)))
      continue;
    if (!Array.isArray(bag) || Array.isArray(saved)) bag[key] = load(isOwn ? bag[key] : undefined, data, key);
  }
  return bag;
}

function loadTagged(
  current: unknown,
  { $: kind, value }: Tagged,
  load: (part: unknown, data: unknown) => unknown,
): unknown {
  if (kind === "undefined") return undefined;
  if (kind === "number") return Number(value);
  if (kind === "curve") return new Curve(value as CurvePoints);
  if (kind === "map") {
    const map = current instanceof Map ? current : new Map();
    for (const [key, data] of value as [unknown, unknown][]) map.set(key, load(map.get(key), data));
    return map;
  }
  if (kind === "extras" && current instanceof Extras) (value as number[]).forEach((part, at) => current.set(at, part));
  if (!Object.hasOwn(VECTORS, kind)) return current;
  const type = VECTORS[kind as keyof typeof VECTORS];
  return (current instanceof type ? current : new type()).fromArray(value);
}
