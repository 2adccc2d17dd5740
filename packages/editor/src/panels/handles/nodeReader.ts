import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CameraSnapshot } from "babylon-gameplay-cameras";
import type { JsonPath } from "../../model/jsonEdits.js";
import type { Place } from "../../model/places.js";
import { get, itemsOf, type Json, pathText, textOf } from "../../model/tree.js";
import { AXES, Space } from "./shape.js";

type NodeSnapshot = CameraSnapshot["layers"]["main"][number]["nodes"][number];

/** The game as it is now, and which of its contexts runs the open asset. */
export interface Moment {
  readonly snapshot: CameraSnapshot;
  readonly context: CameraSnapshot["contexts"][number] | undefined;
}

export interface WrittenVector {
  readonly path: JsonPath;
  readonly value: Vector3;
  /** Those that are plain numbers, and so may be written. */
  readonly axes: readonly number[];
}

/** NaN for an expression or a curve. */
export const plainNumber = (node: Json): number => Number(textOf(node).trim() || NaN);

const withInner = (nodes: NodeSnapshot[]): NodeSnapshot[] =>
  nodes.flatMap((node) => [node, ...node.subRigs.flatMap((rig) => withInner(rig.nodes))]);

/** Reads a node's places from the text, and from the game those that only the game knows. */
export class NodeReader {
  /** What has no handle, and why. */
  readonly notes: string[] = [];
  /** Whether what was read may be different in the next frame. */
  isLive = false;

  constructor(
    readonly place: Place,
    private readonly moment: Moment,
  ) {}

  get subject(): Vector3 {
    return Vector3.FromArray(this.moment.context?.targets.target.position ?? [0, 0, 0]);
  }

  /** Undefined while the anchor is not in the game. */
  space(): Space | undefined {
    const anchor = get(this.place.node, "anchor");
    if (!anchor) return new Space();
    this.isLive = true;
    const { snapshot, context } = this.moment;
    const target = Object.entries(context?.targets ?? {}).find(([name]) => name === anchor.value)?.[1];
    if (target?.isAlive) {
      return new Space(Vector3.FromArray(target.position), Quaternion.FromArray(target.rotation), snapshot.handedness);
    }
    this.notes.push(`There are no handles until the game sets the anchor "${textOf(anchor)}".`);
    return undefined;
  }

  /** Undefined if it is not written, or is computed by a rig that is not running. */
  vector(key: string): WrittenVector | undefined {
    const node = get(this.place.node, key);
    if (!node) return undefined;
    const path = [...this.place.path, key];
    const written = AXES.map((axis) => plainNumber(itemsOf(node)[axis]));
    const axes = AXES.filter((axis) => Number.isFinite(written[axis]));
    if (axes.length === AXES.length) return { path, value: Vector3.FromArray(written), axes };

    this.isLive = true;
    const now = this.liveField(key) ?? this.moment.context?.parameters[textOf(node).trim()];
    const computed = AXES.filter((axis) => !axes.includes(axis)).map((axis) => "xyz"[axis]);
    const outcome = Array.isArray(now) ? "a drag leaves that alone" : "it is shown only while its rig runs";
    this.notes.push(`"${key}" takes its ${computed.join(", ")} from an expression, so ${outcome}.`);
    if (!Array.isArray(now)) return undefined;
    const value = AXES.map((axis) => (axes.includes(axis) ? written[axis] : Number(now[axis])));
    return { path, value: Vector3.FromArray(value), axes };
  }

  /** A list of points, which the grammar keeps free of expressions. */
  points(key: string): number[][] {
    return itemsOf(get(this.place.node, key)).map((point) => itemsOf(point).map(plainNumber));
  }

  private liveField(key: string): unknown {
    const { snapshot, context } = this.moment;
    const rigs = Object.values(snapshot.layers).flat();
    const nodes = rigs.flatMap((rig) => (snapshot.contexts[rig.context] === context ? withInner(rig.nodes) : []));
    return nodes.find(({ path }) => path === pathText(this.place.path))?.fields[key];
  }
}
