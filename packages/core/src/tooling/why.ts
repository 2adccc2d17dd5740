// The compiled asset keeps no condition's text, which a game would pay for. So it is read from the JSON again here.
import type { AssetDefinition } from "../asset/definition.js";
import { Faults, type JsonNode } from "../json/jsonNode.js";
import { readText } from "../json/jsonText.js";
import type { DirectorScope, RunningDirector } from "../runtime/contexts/directorRunner.js";
import { Condition } from "./conditions.js";

const MAX_LINES = 6;

/** An entry, or a move between states. `from` is unset for a move out of any state. */
interface Option {
  readonly name: string;
  readonly from?: string;
  readonly when: Condition | undefined;
}

const optionsByAsset = new WeakMap<AssetDefinition, Map<string, Option[]>>();

function childrenOf(node: JsonNode | undefined): JsonNode[] {
  const value = node?.value;
  return value instanceof Map ? [...value.values()] : Array.isArray(value) ? value : [];
}

/** The options of each of an asset's directors, by its path. */
function readOptions(asset: AssetDefinition): Map<string, Option[]> {
  const found = new Map<string, Option[]>();
  const option = (node: JsonNode, from?: string): Option => {
    const when = node.get("when")?.value ?? true;
    const named = node.get("to") ?? node.get("rig");
    const names = Array.isArray(named?.value) ? childrenOf(named) : named ? [named] : [];
    const name = names.map(({ value }) => value).join("+") || `entries[${node.key}]`;
    return { name, from, when: when === true ? undefined : new Condition(String(when).trim(), asset) };
  };
  const paths = new Set(asset.directors.map(({ path }) => path));
  const visit = (node: JsonNode): void => {
    if (node.key === "director" && paths.has(node.path)) {
      found.set(node.path, [
        ...childrenOf(node.get("entries") ?? node.get("any")).map((each) => option(each)),
        ...childrenOf(node.get("states")).flatMap((state) =>
          childrenOf(state.get("next")).map((move) => option(move, String(state.key))),
        ),
      ]);
    }
    childrenOf(node).forEach(visit);
  };
  const root = readText(asset.text, new Faults()).get("director");
  if (root) visit(root);
  return found;
}

/** The entry that won, and then those that would have beaten it. */
function whyEntry(options: Option[], { fields, state }: RunningDirector, scope: DirectorScope): string[] {
  const { entries } = fields as { entries: { priority: number }[] };
  const { picked, shots } = state as { picked: number; shots?: { isClear: boolean }[] };
  const winner = options[picked] as Option | undefined;
  const lines = options.flatMap(({ name, when }, at) => {
    const lead = winner ? entries[at].priority - entries[picked].priority : 1;
    if (at === picked || lead < 0 || (lead === 0 && winner?.when)) return [];
    if (when && !when.holds(scope)) return `not ${name}: ${when.describe(scope)}`;
    return shots && !shots[at].isClear ? `not ${name}: it has no clear view` : [];
  });
  if (!winner) return lines;
  const { name, when } = winner;
  // A trigger is over by now, and the game may have set a parameter since.
  const since = when?.holds(scope) === false ? "it held at the pick, and now " : "";
  return [`${name}: ${since}${when?.describe(scope) ?? "it has no condition"}`, ...lines];
}

/** The moves into the state that still hold, and then the moves out of it. */
function whyState(options: Option[], { state }: RunningDirector, scope: DirectorScope): string[] {
  const current = (state as { name: string }).name;
  const into = options.filter(({ name, when }) => name === current && when?.holds(scope));
  const out = options.filter(({ name, from = current }) => name !== current && from === current);
  const lines = [
    ...into.map(({ when }) => `${current}: ${when?.describe(scope)}`),
    ...out.map(({ name, when }) =>
      when?.holds(scope) === false
        ? `not ${name}: ${when.describe(scope)}`
        : `${name} is waiting: ${when?.describe(scope) ?? "it has no condition"}`,
    ),
  ];
  return [...new Set(lines)];
}

const EXPLAINERS = new Map([
  ["PriorityQueue", whyEntry],
  ["BestShot", whyEntry],
  ["StateMachine", whyState],
]);

/** The conditions behind a built-in director's pick, with their present values, a line each. */
export function whyPicked(running: RunningDirector, scope: DirectorScope): string[] {
  const { asset } = scope;
  const explain = EXPLAINERS.get(running.definition.type);
  // After a reload, the last pick was another asset's.
  if (!explain || !asset.directors.includes(running.director)) return [];
  const options = optionsByAsset.get(asset) ?? readOptions(asset);
  optionsByAsset.set(asset, options);
  try {
    const lines = explain(options.get(running.director.path) ?? [], running, scope);
    return lines.length > MAX_LINES
      ? [...lines.slice(0, MAX_LINES - 1), `and ${lines.length - MAX_LINES + 1} more`]
      : lines;
  } catch {
    // A field that fails is reported by its context, and a game's own director may have taken a built-in's name.
    return [];
  }
}
