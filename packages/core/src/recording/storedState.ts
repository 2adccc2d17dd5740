import { Quaternion, Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Declaration } from "../contracts/defineNode.js";
import { MAX_DEPTH } from "../json/issues.js";
import { Curve, type CurvePoints } from "../maths/curve.js";
import { WorldPoint } from "../maths/space.js";
import { NodeList } from "../runtime/rigs/nodeList.js";
import { RigArm } from "../runtime/rigs/rigArm.js";
import { RigScope } from "../runtime/rigs/rigScope.js";
import { Tracker } from "../runtime/tracker.js";
import { quote } from "../support/names.js";
import type { StoredNames } from "../support/stored.js";
import { namesOfClass } from "./storedClasses.js";

// State is saved under the names that its parts declare, and poured back into parts that constructors have built afresh.

/** WorldPoint comes before Vector3, which it is too. */
const VECTORS = { point: WorldPoint, vector: Vector3, vector2: Vector2, rotation: Quaternion };

type Bag = Record<string, unknown>;
type Tagged = { $: string; value: never };
/** How a plain object is stored. Undefined where there must be none. */
type Form = StoredNames | "data" | undefined;

const tagged = ($: string, value?: unknown): object => ({ $, value });

/** The stored name of a property, and the form of what it holds. A node or a director declares that of its `state`. */
function entryOf(part: object, names: StoredNames, property: string): readonly [name: string, Form] | null {
  const entry = names[property];
  if (typeof entry !== "string") return entry;
  const { definition } = part as { definition?: Declaration };
  return [entry, property === "state" && definition ? (definition.stored ?? "data") : undefined];
}

/** Throws for a part that has not said how each of its properties is saved. */
export function saveState(value: unknown, form?: Form, seen = new Set<unknown>()): unknown {
  if (value === undefined) return tagged("undefined");
  if (typeof value === "number" && !Number.isFinite(value)) return tagged("number", String(value));
  if (typeof value === "function" || typeof value === "bigint") return tagged("same");
  if (typeof value !== "object" || value === null) return value;
  for (const [kind, type] of Object.entries(VECTORS)) if (value instanceof type) return tagged(kind, value.asArray());
  if (value instanceof Curve) return tagged("curve", value.points);
  // A node that keeps its target, its arm or its frame must not lead the way into the rest of the system.
  const isLink = form === "data" && [Tracker, RigArm, RigScope, NodeList].some((type) => value instanceof type);
  if (isLink || seen.has(value)) return tagged("same");

  seen.add(value);
  const saved = saveParts(value, namesOfClass(value) ?? form, (part, partForm) => saveState(part, partForm, seen));
  seen.delete(value);
  return saved;
}

function saveParts(value: object, form: Form, save: (part: unknown, form: Form) => unknown): unknown {
  if (value instanceof Map)
    return tagged(
      "map",
      [...value].map(([key, part]) => [save(key, form), save(part, form)]),
    );
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return Array.from(value as unknown[], (part) => save(part, form));
  const saved: [string, unknown][] = [];
  for (const [property, part] of Object.entries(value)) {
    const entry = form === "data" ? ([property, form] as const) : form && entryOf(value, form, property);
    if (entry === undefined) {
      throw new TypeError(`Cannot record: the "stored" of ${value.constructor?.name} does not name "${property}".`);
    }
    if (entry) saved.push([entry[0], save(part, entry[1])]);
  }
  return Object.fromEntries(saved);
}

/** Pours saved state into its parts. */
export class StateLoader {
  /** `upgrade` renames one part's keys, for a recording of an older version. Names that it leaves over are passed by. */
  constructor(private readonly upgrade?: (saved: Bag, part: object) => Bag) {}

  /** Gives `current` with the saved data in it, or a new value if it cannot hold that. */
  load(current: unknown, saved: unknown, outerForm?: Form, depth = 0): unknown {
    if (typeof saved !== "object" || saved === null) return saved;
    if (depth > 2 * MAX_DEPTH) throw new RangeError("Its state is nested too deeply.");
    const form = namesOfClass(current) ?? outerForm;
    if ("$" in saved) return this.loadTagged(current, saved as Tagged, form, depth);

    const isReusable = typeof current === "object" && current !== null && !Object.isFrozen(current);
    const part = (isReusable ? current : Array.isArray(saved) ? [] : {}) as Bag;
    if (Array.isArray(saved)) {
      if (Array.isArray(part)) part.length = saved.length;
      saved.forEach((item, index) => (part[index] = this.load(part[index], item, form, depth + 1)));
    } else if (typeof form === "object") {
      this.loadNamed(part, saved as Bag, form, depth);
    } else if (!Array.isArray(part)) {
      for (const [key, data] of Object.entries(saved)) {
        // An inherited name, such as `__proto__`, is never data.
        if (Object.hasOwn(part, key) || !(key in part)) part[key] = this.load(part[key], data, form, depth + 1);
      }
    }
    return part;
  }

  private loadNamed(part: Bag, saved: Bag, names: StoredNames, depth: number): void {
    const left = new Map(Object.entries(this.upgrade?.(saved, part) ?? saved));
    for (const property of Object.keys(names)) {
      const [name, form] = entryOf(part, names, property) ?? [];
      // A property that is newer than the recording stays as it starts.
      if (name === undefined || !left.has(name)) continue;
      part[property] = this.load(part[property], left.get(name), form, depth + 1);
      left.delete(name);
    }
    const [unknown] = left.keys();
    if (unknown !== undefined && !this.upgrade) throw new RangeError(`Nothing is stored as ${quote(unknown)}.`);
  }

  private loadTagged(current: unknown, { $: kind, value }: Tagged, form: Form, depth: number): unknown {
    if (kind === "undefined") return undefined;
    if (kind === "number") return Number(value);
    if (kind === "curve") return new Curve(value as CurvePoints);
    if (kind === "map") {
      const map = current instanceof Map ? current : new Map();
      for (const [key, data] of value as [unknown, unknown][])
        map.set(key, this.load(map.get(key), data, form, depth + 1));
      return map;
    }
    if (!Object.hasOwn(VECTORS, kind)) return current;
    const type = VECTORS[kind as keyof typeof VECTORS];
    return (current instanceof type ? current : new type()).fromArray(value);
  }
}
