import type { AssetTypes } from "../asset/assetTypes.js";
import type { CameraAsset } from "../asset/cameraAsset.js";
import { assetFields, fieldsBeside, type GrammarField, layerFields, rigFields } from "../asset/grammar.js";
import { asNumber } from "../asset/valueReader.js";
import type { DirectorDefinition } from "../contracts/defineDirector.js";
import type { Declaration, NodeDefinition } from "../contracts/defineNode.js";
import { priorityQueue } from "../directors/priorityQueue.js";
import { single } from "../directors/single.js";
import { stateMachine } from "../directors/stateMachine.js";
import type { CameraAssetIssue } from "../json/issues.js";
import { Faults, type JsonNode } from "../json/jsonNode.js";
import { readText } from "../json/jsonText.js";
import { aimAssist } from "../nodes/aimAssist.js";
import { avoid } from "../nodes/avoid.js";
import { boomArm } from "../nodes/boomArm.js";
import { groupFrame } from "../nodes/groupFrame.js";
import { hint } from "../nodes/hint.js";
import { lag } from "../nodes/lag.js";
import { occlusion } from "../nodes/occlusion.js";
import { recenter } from "../nodes/recenter.js";
import { describeUnknown, normalizeWord, quote } from "../support/names.js";

const ZONE_CALL = /\b(?:inside|depth)\s*\(\s*(['"])([^'"]*)\1\s*[,)]/g;

const itemsOf = (node?: JsonNode): JsonNode[] => (Array.isArray(node?.value) ? node.value : []);
const membersOf = (node?: JsonNode): ReadonlyMap<string, JsonNode> =>
  node?.value instanceof Map ? node.value : new Map();
const namesOf = (node?: JsonNode): string[] =>
  (Array.isArray(node?.value) ? node.value : node ? [node] : []).map(({ value }) => String(value));

const isWord = (node: JsonNode | undefined, word: string): boolean =>
  normalizeWord(String(node?.value)) === normalizeWord(word);
const transitionsOf = (owner?: JsonNode): JsonNode[] =>
  ["transitions", "enter", "exit"].flatMap((key) => itemsOf(owner?.get(key)));

/** Whether a `when` always or never holds. Undefined if it depends. */
function fixedWhen(owner: JsonNode): boolean | undefined {
  const text = String(owner.get("when")?.value ?? true).trim();
  return text === "true" ? true : text === "false" ? false : undefined;
}

type Shape = Pick<GrammarField, "item" | "fields" | "forms"> & Partial<Pick<GrammarField, "kind">>;

/** The values of some kinds, from this one down, in the grammar's order. It does not look inside those that it finds. */
function find(node: JsonNode | undefined, shape: Shape, ...kinds: GrammarField["kind"][]): JsonNode[] {
  const { kind, item, fields = {}, forms } = shape;
  if (!node) return [];
  if (kind && kinds.includes(kind)) return [node];
  if (forms) {
    const fitting = forms.filter((form) => (form.kind === "object") === node.value instanceof Map);
    return fitting.flatMap((form) => find(node, form, ...kinds));
  }
  if (item) return [...itemsOf(node), ...membersOf(node).values()].flatMap((part) => find(part, item, ...kinds));
  const members = Object.entries({ ...fields, ...fieldsBeside(fields) });
  return members.flatMap(([key, field]) => find(node.get(key), field, ...kinds));
}

function declarationOf<T extends Declaration>(node: JsonNode, types: ReadonlyMap<string, T>): T {
  return types.get(normalizeWord(String(node.get("type")?.value))) as T;
}

class Linter {
  readonly warnings = new Map<string, CameraAssetIssue>();
  private readonly rigs: ReadonlyMap<string, JsonNode>;
  private readonly nodeTypes: ReadonlyMap<string, NodeDefinition>;
  private readonly directorTypes: ReadonlyMap<string, DirectorDefinition>;
  private readonly used = new Set<string>();
  /** The combinations that can be on Main. */
  private readonly picks = new Map<string, string[]>();
  private mayPickAnything = false;

  constructor(
    private readonly root: JsonNode,
    private readonly faults: Faults,
    types: AssetTypes,
    private readonly builtInDirectors: readonly DirectorDefinition[],
  ) {
    this.nodeTypes = types.nodes;
    this.directorTypes = types.directors;
    this.rigs = membersOf(root.get("rigs"));
  }

  lint(): void {
    const { root, rigs, used } = this;
    this.visitDirector(root.get("director"));
    this.checkZoneNames(root);
    const layered = find(root.get("layers"), assetFields.layers, "rigNames").flatMap(namesOf);
    for (const name of layered) this.nodesOf(name);
    const picked = new Set([...this.picks.values()].flat());
    for (const name of this.mayPickAnything ? [] : layered) if (!picked.has(name)) this.checkAdditive(name);
    for (const rule of [root, ...rigs.values()].flatMap(transitionsOf)) this.checkBlend(rule.get("blend"));
    for (const rig of rigs.values())
      for (const node of itemsOf(rig.get("nodes"))) {
        this.checkTumble(node);
        this.checkLength(node);
      }
    const baseRigs = find(root.get("layers")?.get("base"), layerFields.base, "rigNames").flatMap(namesOf);
    const base = baseRigs.flatMap((name) => this.nodesOf(name));
    for (const names of this.picks.values())
      this.checkOrder(
        base,
        names.flatMap((name) => this.nodesOf(name)),
      );

    // A rig with a duration is made to be added by a call.
    for (const [name, rig] of rigs) if (rig.get("duration")) this.nodesOf(name);
    for (const [name, rig] of this.mayPickAnything ? [] : rigs) {
      if (!used.has(name))
        this.warn(rig, `Rig ${quote(name)} is never reached, unless the game adds it with addRig.`, rig.keyOffset);
    }
  }

  private warn(node: JsonNode, message: string, offset?: number): void {
    this.warnings.set(node.path + message, this.faults.locate(node, message, offset));
  }

  /** A rig's nodes in running order, with those of the rigs inside them. */
  private nodesOf(name: string): [JsonNode, NodeDefinition][] {
    this.used.add(name);
    return find(this.rigs.get(name), { fields: rigFields }, "node").flatMap((node) => {
      const definition = declarationOf(node, this.nodeTypes);
      const inner = find(node, { fields: definition.fields }, "rig").flatMap(namesOf);
      const nodes: [JsonNode, NodeDefinition][] = [[node, definition], ...inner.flatMap((part) => this.nodesOf(part))];
      return fixedWhen(node) === false ? [] : nodes;
    });
  }

  /** The game may set any zone, so only a name that is nearly one of the asset's is suspect. */
  private checkZoneNames(node: JsonNode): void {
    for (const part of [...itemsOf(node), ...membersOf(node).values()]) this.checkZoneNames(part);
    if (typeof node.value !== "string" || node.key === "description") return;
    const zones = membersOf(this.root.get("zones"));
    for (const [, , name] of node.value.matchAll(ZONE_CALL)) {
      const unknown = zones.has(name) ? "" : describeUnknown("zone", name, zones.keys());
      if (unknown.endsWith("?")) this.warn(node, `${unknown} Nothing is in it, unless the game sets it with setZone.`);
    }
  }

  private checkAdditive(name: string): void {
    const reason = `works only on Main, and no director picks ${quote(name)}.`;
    for (const rule of transitionsOf(this.rigs.get(name))) {
      const [merge, path] = [rule.get("merge"), rule.get("blend")?.get("path")];
      if (merge && isWord(merge, "true")) this.warn(merge, `"merge" ${reason}`);
      if (path && isWord(path, "around")) this.warn(path, `"around" ${reason}`);
    }
  }

  private checkBlend(blend: JsonNode | undefined): void {
    const path = blend?.get("path");
    const isCut = isWord(blend?.get("type"), "Cut") || asNumber(blend?.get("duration")?.value ?? 1) === 0;
    if (path && isCut && isWord(path, "around"))
      this.warn(
        path,
        'A cut takes no time, so it cannot go "around". Give the blend a duration, and another type than "Cut".',
      );
  }

  private checkTumble(node: JsonNode): void {
    const tumble = declarationOf(node, this.nodeTypes) === lag ? node.get("tumble") : undefined;
    if (tumble && isWord(tumble, "true") && asNumber(node.get("rotationTime")?.value ?? 0) === 0)
      this.warn(tumble, '"tumble" does nothing until "rotationTime" is above 0.');
  }

  private checkLength(node: JsonNode): void {
    if (declarationOf(node, this.nodeTypes) !== boomArm) return;
    const written = node.get("length");
    const length = asNumber(written ? written.value : boomArm.fields.length.default) ?? NaN;
    for (const [key, side, sign] of [
      ["minLength", "under", -1],
      ["maxLength", "over", 1],
    ] as const) {
      const limit = asNumber(node.get(key)?.value) ?? NaN;
      if (Math.sign(length - limit) === sign)
        this.warn(written ?? node, `"length" (${length}) is ${side} "${key}", so the arm is ${limit} m long instead.`);
    }
  }

  private checkOrder(base: [JsonNode, NodeDefinition][], nodes: [JsonNode, NodeDefinition][]): void {
    const hasOwnArm = nodes.some(([, { arm }]) => arm);
    let hasArm = base.some(([, { arm }]) => arm);
    for (const [at, [node, definition]] of nodes.entries()) {
      if (definition === avoid)
        this.checkAvoid(
          node,
          nodes.map(([, each]) => each),
          at,
        );
      hasArm ||= !!definition.arm;
      if (definition === occlusion && !hasArm) {
        this.warn(node, "Occlusion has no arm before it, so it has nothing to pull in. Put it after a BoomArm.");
      }
      if (definition === hint && nodes.slice(at).some(([, later]) => later === recenter)) {
        this.warn(node, "A later Recenter pulls the arm off this Hint's goal. Put the Hint after it.");
      }
      if ((definition === hint || definition === aimAssist || (definition.steer && !definition.update)) && !hasOwnArm) {
        this.warn(node, `${definition.type} turns an arm, and this rig has none.`);
      }
    }
  }

  private checkAvoid(node: JsonNode, types: NodeDefinition[], at: number): void {
    const before = types
      .slice(0, at)
      .filter((type) => type.arm || type === occlusion)
      .at(-1);
    const after = types.slice(at + 1).find((type) => [avoid, groupFrame, occlusion].includes(type));
    if (!before?.arm || after !== occlusion)
      this.warn(node, "Avoid must come after a BoomArm and any GroupFrame, once, and before Occlusion, in their rig.");
  }

  private visitDirector(node: JsonNode | undefined): void {
    const definition = node ? declarationOf(node, this.directorTypes) : single;
    const isFirstRig = definition === single && !node?.get("rig") && !node?.get("director");
    if (isFirstRig) this.picks.set("", [...this.rigs.keys()].slice(0, 1));
    if (!node) return;
    this.mayPickAnything ||= !this.builtInDirectors.includes(definition);
    if (definition === stateMachine) this.checkStates(node);
    if (definition === priorityQueue) this.checkEntries(itemsOf(node.get("entries")));
    for (const pick of find(node, { fields: definition.fields }, "pick", "director")) {
      if (pick.value instanceof Map) this.visitDirector(pick);
      else this.picks.set(JSON.stringify(namesOf(pick)), namesOf(pick));
    }
  }

  private checkStates(machine: JsonNode): void {
    const states = membersOf(machine.get("states"));
    const goalsOf = (list?: JsonNode): string[] => {
      const moves = itemsOf(list);
      const always = moves.findIndex((move) => fixedWhen(move));
      if (always >= 0 && moves[always + 1])
        this.warn(moves[always + 1], "This move is never made: the one before it always is.");
      const possible = moves.filter((move, index) => fixedWhen(move) !== false && (always < 0 || index <= always));
      return possible.flatMap((move) => namesOf(move.get("to")));
    };
    const [initial] = [...namesOf(machine.get("initial")), ...states.keys()];
    const reached = new Set([initial, ...goalsOf(machine.get("any"))]);
    const winner = itemsOf(machine.get("any")).find((move) => fixedWhen(move));
    for (const name of winner ? [] : reached)
      for (const goal of goalsOf(states.get(name)?.get("next"))) reached.add(goal);
    for (const [name, state] of states) {
      if (winner)
        for (const move of itemsOf(state.get("next")))
          this.warn(move, `This move is never made: any[${winner.key}] always holds, and is tried first.`);
      if (!reached.has(name))
        this.warn(state, `State ${quote(name)} is never reached from ${quote(initial)}.`, state.keyOffset);
    }
  }

  private checkEntries(entries: JsonNode[]): void {
    const priorityOf = (entry: JsonNode): number => asNumber(entry.get("priority")?.value ?? 0) ?? NaN;
    const winner = entries
      .filter((entry) => fixedWhen(entry))
      .reduce<JsonNode | undefined>(
        (best, entry) => (priorityOf(entry) > (best ? priorityOf(best) : -Infinity) ? entry : best),
        undefined,
      );
    for (const entry of entries) {
      if (!winner || entry === winner) continue;
      if (priorityOf(entry) < priorityOf(winner) || (priorityOf(entry) === priorityOf(winner) && fixedWhen(entry))) {
        this.warn(entry, `This entry is never picked: entries[${winner.key}] always holds, and wins over it.`);
      }
    }
  }
}

/** Of any director but `builtInDirectors`, nothing is assumed. */
export function lintAsset(
  { _definition: { text }, _types: types }: CameraAsset,
  builtInDirectors: readonly DirectorDefinition[],
): CameraAssetIssue[] {
  const faults = new Faults(text);
  const linter = new Linter(readText(text, faults), faults, types, builtInDirectors);
  linter.lint();
  return [...linter.warnings.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
