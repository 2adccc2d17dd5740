import { Quaternion, Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { NodeInstance, NodeList } from "./nodeList.js";
import type { RigScope } from "./rigScope.js";

type Bag = Record<string, unknown>;
type Visit = (from: NodeInstance, to: NodeInstance) => void;

/** A list's nodes by id, or else by type and count, as if those of the rigs that it only runs were its own. */
function flatten({ nodes }: NodeList, byKey = new Map<string, NodeInstance>()): Map<string, NodeInstance> {
  for (const node of nodes) {
    if (node.definition._isWrapper && !node.compiled.when) {
      flatten(node.subRigs[0], byKey);
      continue;
    }
    let key = node.compiled.id === undefined ? node.definition.type : `#${node.compiled.id}`;
    while (byKey.has(key)) key += "'";
    byKey.set(key, node);
  }
  return byKey;
}

function visitPairs(from: NodeList, to: NodeList, visit: Visit): void {
  const old = flatten(from);
  to.weight = from.weight;
  for (const [key, node] of flatten(to)) {
    const before = old.get(key);
    if (before?.definition !== node.definition) continue;
    node.lastFrame = before.lastFrame;
    visit(before, node);
    node.subRigs.forEach((rig, index) => before.subRigs[index] && visitPairs(before.subRigs[index], rig, visit));
  }
}

/** Gives the state of each node to its match in another list, which runs in this one's place. */
export function handOver(from: NodeList, to: NodeList): void {
  visitPairs(from, to, (before, node) => {
    node.state = before.state;
    before.state = undefined;
  });
  from.restart();
}

/**
 * Gives a copy of the state of each node to its match in another list, which runs beside this one. Nodes that steer
 * start afresh if the arm is aimed anew, or they would take that for a turn.
 */
export function shareState(from: NodeList, to: NodeList, scope: RigScope, isReaimed: boolean): void {
  visitPairs(from, to, (before, node) => {
    if (isReaimed && node.definition.steer) return void (node.lastFrame = -1);
    const fresh = before.state === undefined ? undefined : node.definition.start?.(scope.pose, node.fields, scope);
    node.state = pour(before.state, fresh, new Set([scope, scope.arm, ...node.subRigs, node.fields]));
  });
}

/**
 * Copies state into the parts that `start` has built. Cloning it would be simpler, but would also clone whatever of the
 * game's it refers to. `kept` are the parts to leave alone.
 */
function pour(from: unknown, into: unknown, kept: Set<unknown>): unknown {
  if (typeof from !== "object" || from === null || from === into) return from;
  if (kept.has(into)) return into;
  const type = from.constructor as new () => object;
  const isData =
    [Object, Array, Map, Set].includes(type as never) ||
    [Vector2, Vector3, Quaternion].some((base) => from instanceof base);
  if (into?.constructor !== type || Object.isFrozen(into)) {
    if (ArrayBuffer.isView(from)) return (from as Float64Array).slice();
    if (!isData || kept.has(from)) return from;
    into = new type();
  }
  kept.add(into).add(from);
  if (from instanceof Map || from instanceof Set) return new (type as new (items: unknown) => object)(from);
  if (Array.isArray(from)) (into as unknown[]).length = from.length;
  for (const [key, part] of Object.entries(from)) (into as Bag)[key] = pour(part, (into as Bag)[key], kept);
  return into;
}
