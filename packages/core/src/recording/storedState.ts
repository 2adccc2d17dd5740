import { Quaternion, Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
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

/** The node or director whose own state a property is. */
const declarerOf = (part: object, property: string): Declaration | undefined =>
  property === "state" ? (part as { definition?: Declaration }).definition : undefined;

/** The stored name of a property, and the form of what it holds. A node or a director declares that of its `state`. */
function entryOf(part: object, names: StoredNames, property: string): readonly [name: string, Form] | null {
  const entry = names[property];
  if (typeof entry !== "string") return entry;
  const definition = declarerOf(part, property);
  return [entry, definition && (definition.stored ?? "data")];
}

/** Throws for a part that has not said how each of its properties is saved. `owner` is the type whose state it is in. */
export function saveState(value: unknown, form?: Form, seen = new Set<unknown>(), owner?: string): unknown {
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
  const saved = saveParts(value, namesOfClass(value) ?? form, seen, owner);
  seen.delete(value);
  return saved;
}

function saveParts(value: object, form: Form, seen: Set<unknown>, owner?: string): unknown {
  const save = (part: unknown): unknown => saveState(part, form, seen, owner);
  if (value instanceof Map)
    return tagged(
      "map",
      [...value].map(([key, part]) => [save(key), save(part)]),
    );
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], save);
  const saved: [string, unknown][] = [];
  for (const [property, part] of Object.entries(value)) {
    const entry = form === "data" ? ([property, form] as const) : form && entryOf(value, form, property);
    if (entry === undefined) {
      const holder = owner && value.constructor === Object ? "its state" : value.constructor?.name;
      const what = owner ? ` ${quote(owner)}` : "";
      throw new TypeError(`Cannot record${what}: the "stored" of ${holder} does not name "${property}".`);
    }
    if (entry) saved.push([entry[0], saveState(part, entry[1], seen, owner ?? declarerOf(value, property)?.type)]);
  }
  return Object.fromEntries(saved);
}

/** Pours saved state into its parts. */
export class StateLoader {
  private readonly warnings = new Set<string>();

  /** `upgrade` renames one part's keys, for a recording of an older version. Names that it leaves over are passed by. */
  constructor(private readonly upgrade?: (saved: Bag, part: object) => Bag) {}

  /** Gives `current` with the saved data in it, or a new value if it cannot hold that. `owner` is as for `saveState`. */
  load(current: unknown, saved: unknown, outerForm?: Form, depth = 0, owner?: string): unknown {
    if (typeof saved !== "object" || saved === null) return saved;
    if (depth > 2 * MAX_DEPTH) throw new RangeError("Its state is nested too deeply.");
    const form = namesOfClass(current) ?? outerForm;
    if ("$" in saved) return this.loadTagged(current, saved as Tagged, form, depth, owner);

    const isReusable = typeof current === "object" && current !== null && !Object.isFrozen(current);
    const part = (isReusable ? current : Array.isArray(saved) ? [] : {}) as Bag;
    if (Array.isArray(saved)) {
      if (Array.isArray(part)) part.length = saved.length;
      saved.forEach((item, index) => (part[index] = this.load(part[index], item, form, depth + 1, owner)));
    } else if (typeof form === "object") {
      this.loadNamed(part, saved as Bag, form, depth, owner);
    } else if (!Array.isArray(part)) {
      if (owner) this.warnOfRenaming(part, saved, owner);
      for (const [key, data] of Object.entries(saved)) {
        // An inherited name, such as `__proto__`, is never data.
        if (Object.hasOwn(part, key) || !(key in part)) part[key] = this.load(part[key], data, form, depth + 1, owner);
      }
    }
    return part;
  }

  /** State may gain keys after `start`, and a later version may have more. Only both at once point to a renaming. */
  private warnOfRenaming(fresh: Bag, saved: object, owner: string): void {
    const unknown = Object.keys(saved).find((key) => !(key in fresh));
    const unsaved = Object.keys(fresh).filter((key) => !Object.hasOwn(saved, key));
    if (unknown === undefined || unsaved.length === 0) return;
    const warning =
      `Gameplay cameras: the recording has ${quote(unknown)} in the state of ${quote(owner)}, which no longer has that ` +
      `key, so the replay may be wrong. In its "stored", give that name to the property that took its place.`;
    if (!this.warnings.has(warning)) Logger.Warn(warning);
    this.warnings.add(warning);
  }

  private loadNamed(part: Bag, saved: Bag, names: StoredNames, depth: number, owner?: string): void {
    const left = new Map(Object.entries(this.upgrade?.(saved, part) ?? saved));
    const take = (property: string, key: string, data: unknown): void => {
      const entry = entryOf(part, names, property);
      const inner = owner ?? declarerOf(part, property)?.type;
      if (entry) part[property] = this.load(part[property], data, entry[1], depth + 1, inner);
      left.delete(key);
    };
    const missing: string[] = [];
    for (const property of Object.keys(names)) {
      const [name] = entryOf(part, names, property) ?? [];
      if (name !== undefined && left.has(name)) take(property, name, left.get(name));
      else missing.push(property);
    }
    // A type that had no `stored` yet was saved by its property names. Any other property is newer than the recording,
    // and stays as it starts.
    for (const property of owner ? missing : []) {
      if (this.upgrade ? Object.hasOwn(saved, property) : left.has(property)) take(property, property, saved[property]);
    }
    const [unknown] = left.keys();
    if (unknown === undefined || this.upgrade) return;
    if (!owner) throw new RangeError(`Nothing is stored as ${quote(unknown)}.`);
    throw new RangeError(
      `Nothing in the state of ${quote(owner)} is stored as ${quote(unknown)}. In its "stored", give that name to the ` +
        `property that took its place, or add ${quote(unknown)}: null if none did.`,
    );
  }

  private loadTagged(current: unknown, { $: kind, value }: Tagged, form: Form, depth: number, owner?: string): unknown {
    if (kind === "undefined") return undefined;
    if (kind === "number") return Number(value);
    if (kind === "curve") return new Curve(value as CurvePoints);
    if (kind === "map") {
      const map = current instanceof Map ? current : new Map();
      for (const [key, data] of value as [unknown, unknown][])
        map.set(key, this.load(map.get(key), data, form, depth + 1, owner));
      return map;
    }
    if (!Object.hasOwn(VECTORS, kind)) return current;
    const type = VECTORS[kind as keyof typeof VECTORS];
    return (current instanceof type ? current : new type()).fromArray(value);
  }
}
