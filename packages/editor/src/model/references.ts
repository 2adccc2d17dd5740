import { assetGrammar } from "babylon-gameplay-cameras";
import type { GrammarField } from "./grammar.js";
import type { JsonPath } from "./jsonEdits.js";
import { directorOf, isSamePath, keyOf, type Place } from "./places.js";

export type NameKind = "rig" | "parameter" | "zone" | "state" | "variable";

/** A use of a name. */
export interface Reference {
  readonly place: Place;
  /** The name is the place's whole value, its key, or some characters of its expression. */
  readonly within: "value" | "key" | Span;
}

export interface Span {
  readonly from: number;
  readonly to: number;
}

type Token = ReturnType<typeof assetGrammar.tokensOf>[number];

/** In a director that has states, text under these keys names one. */
const STATE_KEYS: readonly unknown[] = ["to", "initial"];
const COMPUTED_KINDS: readonly GrammarField["kind"][] = ["number", "boolean", "perAxis", "vector", "curve"];
export const VARIABLE_PREFIX = "var.";

/** Whether a field is an object with a pick in it, such as an entry, a shot or a state. */
export const holdsPick = (field?: GrammarField): boolean =>
  Object.values(field?.fields ?? {}).some(({ kind }) => kind === "pick");

/** The key of a director's states: a record of picks. */
export const statesKey = ({ fields = {} }: Pick<GrammarField, "fields">): string | undefined =>
  Object.keys(fields).find((key) => fields[key].kind === "record" && holdsPick(fields[key].item));

export const namesState = (key: unknown, { kind }: GrammarField): boolean =>
  kind === "string" && STATE_KEYS.includes(key);

/** What a place gives a name to, if anything. */
export function nameKindOf({ path, parent, field }: Place): NameKind | undefined {
  if (field.kind === "variable") return "variable";
  if (path.length === 2) {
    const kind = ({ rigs: "rig", parameters: "parameter", zones: "zone" } as const)[path[0] as "rigs"];
    if (kind) return kind;
  }
  const director = parent?.parent;
  return parent && director?.field.kind === "director" && statesKey(director.field) === keyOf(parent)
    ? "state"
    : undefined;
}

const isComputed = ({ node, field }: Place): boolean =>
  node.type === "string" && !field.literal && COMPUTED_KINDS.includes(field.kind);

const wholeValues = (places: Place[], name: string): Reference[] =>
  places.filter(({ node }) => node.value === name).map((place) => ({ place, within: "value" }));

function inExpressions(places: Place[], find: (tokens: Token[], at: number) => Span | false): Reference[] {
  return places.filter(isComputed).flatMap((place) => {
    const tokens = assetGrammar.tokensOf(place.node.value);
    return tokens.map((_, at) => find(tokens, at)).flatMap((within) => (within ? { place, within } : []));
  });
}

/** Where a director, a layer or a node runs a rig. */
export const rigUses = (places: Place[], name: string): Reference[] =>
  wholeValues(
    places.filter(({ field }) => ["pick", "rigNames", "rig"].includes(field.kind)),
    name,
  );

/** The ends of transitions that name a rig or tag of this asset. The far end of its `enter` or `exit` is another asset's. */
export function labelUses(places: Place[], name: string): Reference[] {
  const isForeign = ({ path }: Place): boolean =>
    path[2] === (path[0] === "enter" ? "from" : path[0] === "exit" && "to");
  return wholeValues(
    places.filter((place) => place.field.refersTo === "rig or tag" && !isForeign(place)),
    name,
  );
}

export const tagsOf = (places: Place[]): Place[] =>
  places.filter(({ path }) => path.length === 4 && path[0] === "rigs" && path[2] === "tags");

export function stateUses(places: Place[], state: JsonPath): Reference[] {
  const isOwn = (place: Place): boolean => isSamePath(directorOf(place)?.path ?? [], state.slice(0, -2));
  return wholeValues(
    places.filter((place) => namesState(keyOf(place), place.field) && isOwn(place)),
    String(state.at(-1)),
  );
}

const overridesOf = (places: Place[], name: string): Place[] =>
  places.filter((place) => place.parent?.field.kind === "overrides" && keyOf(place) === name);

/** `isWhole` is for a vector or a curve, which a field names by its whole text, and no expression can hold. */
export function parameterUses(places: Place[], name: string, isWhole: boolean): Reference[] {
  const named = places.filter((place) => isComputed(place) && place.node.value.trim() === name);
  const values: Reference[] = isWhole
    ? named
        .filter(({ field }) => field.kind !== "number" && field.kind !== "boolean")
        .map((place) => ({ place, within: "value" }))
    : inExpressions(
        places.filter(({ field }) => field.kind !== "vector" && field.kind !== "curve"),
        (tokens, at) => tokens[at].isName && tokens[at].text === name && tokens[at + 1]?.text !== "(" && tokens[at],
      );
  return [...values, ...overridesOf(places, name).map((place): Reference => ({ place, within: "key" }))];
}

export const variableUses = (places: Place[], name: string): Reference[] =>
  inExpressions(places, (tokens, at) => tokens[at].text === VARIABLE_PREFIX + name && tokens[at]);

const spells = ({ text }: Token, name: string): boolean => /^['"]/.test(text) && text.slice(1, -1) === name;
const isComparison = (token?: Token): boolean => /^[=!]=/.test(token?.text ?? "");

/** The functions whose first argument names a zone. */
const ZONE_FUNCTIONS: readonly string[] = ["inside", "depth", "distance"];

/** Whether a token may be the name that such a function is given, as either name in `inside(low ? 'a' : 'b')` is. */
function isZoneArgument(tokens: Token[], at: number): boolean {
  if (isComparison(tokens[at - 1]) || isComparison(tokens[at + 1])) return false;
  for (let depth = 0, index = at - 1; index > 0; index--) {
    depth += Number(tokens[index].text === ")") - Number(tokens[index].text === "(");
    if (depth === 0 && tokens[index].text === ",") return false;
    if (depth < 0 && tokens[index - 1].isName) return ZONE_FUNCTIONS.includes(tokens[index - 1].text);
    depth = Math.max(depth, 0);
  }
  return false;
}

/** The quoted names of a zone, and the values of any text parameter that stands for one. */
export function zoneUses(places: Place[], name: string): Reference[] {
  const carriers = new Set<string>();
  for (const { node } of places.filter(isComputed)) {
    const tokens = assetGrammar.tokensOf(node.value);
    tokens.forEach(({ isName, text }, at) => isName && isZoneArgument(tokens, at) && carriers.add(text));
  }
  const isComparedWithCarrier = (tokens: Token[], at: number): boolean =>
    [-1, 1].some((side) => isComparison(tokens[at + side]) && carriers.has(tokens[at + 2 * side]?.text));
  const quoted = inExpressions(
    places,
    (tokens, at) =>
      spells(tokens[at], name) && (isZoneArgument(tokens, at) || isComparedWithCarrier(tokens, at)) && tokens[at],
  );
  const defaults = places.filter(({ path, field }) => field.kind === "value" && carriers.has(String(path[1])));
  return [
    ...quoted,
    ...wholeValues([...defaults, ...[...carriers].flatMap((each) => overridesOf(places, each))], name),
  ];
}

/** Each whole call of one function that names a zone, such as `depth('name', 2)`. One inside another goes with that. */
export function zoneCalls(places: Place[], callee: string, name: string): Reference[] {
  let last: { tokens: Token[]; end: number } | undefined;
  return inExpressions(places, (tokens, at) => {
    const [call, open, argument, next] = tokens.slice(at, at + 4);
    const isCall = call.text === callee && open?.text === "(" && /^[),]$/.test(next?.text) && spells(argument, name);
    if (!isCall || (last?.tokens === tokens && at < last.end)) return false;
    let depth = 0;
    const end = tokens.findIndex(
      ({ text }, index) => index > at && (depth += Number(text === "(") - Number(text === ")")) === 0,
    );
    last = { tokens, end };
    return end > 0 && { from: call.from, to: tokens[end].to };
  });
}

/** Puts some JSON, or some expression, in place of each reference. */
export function rewrite(text: string, references: Reference[], write: (reference: Reference) => string): string {
  const edits = new Map<Place["node"], string>();
  // From the end, so that the places still to come do not move.
  for (const reference of [...references].reverse()) {
    const {
      place: { node },
      within,
    } = reference;
    if (within === "key") edits.set(node.parent!.children![0], write(reference));
    else if (within === "value") edits.set(node, write(reference));
    else {
      const old: string = edits.has(node) ? JSON.parse(edits.get(node)!) : node.value;
      edits.set(node, JSON.stringify(old.slice(0, within.from) + write(reference) + old.slice(within.to)));
    }
  }
  return [...edits]
    .sort(([a], [b]) => b.offset - a.offset)
    .reduce(
      (edited, [{ offset, length }, json]) => edited.slice(0, offset) + json + edited.slice(offset + length),
      text,
    );
}
