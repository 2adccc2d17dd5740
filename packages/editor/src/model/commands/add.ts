import type { NodeDefinition } from "babylon-gameplay-cameras";
import { getNodeValue } from "jsonc-parser";
import { grammarAt, type GrammarField } from "../grammar.js";
import {
  compact,
  copyEntry,
  findNode,
  insertItem,
  type JsonPath,
  moveItem,
  setSource,
  setValue,
} from "../jsonEdits.js";
import { type Draft, fieldAt, keyOf, placesOf } from "../places.js";
import { rigUses, statesKey } from "../references.js";
import { get, itemsOf, type Json, startsWith, textOf } from "../tree.js";
import { checkName, type Edit, existing, firstValid, freeName, namesIn, quote, Refusal, rootOf } from "./edit.js";
import { type Names, startingValue } from "./startingValues.js";

const NEW_RIG_NODES = [{ type: "Offset", offset: [0, 1.5, 0] }, { type: "BoomArm", length: 4 }, { type: "Occlusion" }];
const NEW_ZONE = { center: [0, 2, 0], size: [4, 4, 4] };
const NEW_TRANSITION = { blend: { type: "EaseInOut", duration: 0.5 } };

/** A new parameter's declaration, by its type. */
export const NEW_PARAMETERS = {
  number: { default: 0 },
  boolean: { default: false },
  trigger: { type: "trigger" },
  string: { default: "" },
  vector: { default: [0, 0, 0] },
  curve: {
    default: [
      [0, 0],
      [1, 1],
    ],
  },
};

/** The names to try in a new value at a path: first the rigs that nothing runs yet, then those not run from there. */
export function namesFor(draft: Draft, path: JsonPath): Names[] {
  const places = placesOf(draft);
  const rank = (rig: string): number => {
    const uses = rigUses(places, rig);
    if (path[0] === "rigs" && path[1] === rig) return 3;
    return Number(uses.length > 0) + Number(uses.some(({ place }) => startsWith(place.path, path)));
  };
  const director = places.filter((place) => place.field.kind === "director" && startsWith(path, place.path)).at(-1);
  const states = director ? namesIn(get(director.node, statesKey(director.field) ?? "")) : [];
  const state = states.find((name) => name !== path.at(-2)) ?? states[0];
  const variables = places.flatMap(({ field, node }) => (field.kind === "variable" ? textOf(node) : []));
  return namesIn(get(rootOf(draft), "rigs"))
    .map((rig) => ({ rig, rank: rank(rig) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ rig }) => ({ rig, state, variable: freeName("value", variables) }));
}

/** Puts the first of some values that leaves the asset valid into a list. */
function insert(draft: Draft, list: JsonPath, index: number, values: unknown[], refusal: string): Edit {
  const at = Math.min(index, itemsOf(findNode(draft.text, list)).length);
  const distinct = [...new Map(values.map((value) => [compact(value), value])).values()];
  function* edits(): Iterable<Edit> {
    for (const value of distinct) yield { text: insertItem(draft.text, list, at, value), path: [...list, at] };
  }
  return firstValid(draft, refusal, edits());
}

/** Adds a node with its required fields filled in. One that runs a rig takes a rig that makes no cycle. */
export function addNode(draft: Draft, rig: string, index: number, { type, fields }: NodeDefinition): Edit {
  const list = [...existing(draft, ["rigs", rig]).path, "nodes"];
  const field: GrammarField = { kind: "object", description: "", fields };
  const values = namesFor(draft, list).map((names) => ({ type, ...(startingValue(field, names) as object) }));
  return insert(draft, list, index, values, `A ${type} node cannot be added here.`);
}

/** Adds an item to any list, or a point to a curve, with a valid starting value. The list need not be written yet. `rig` is the one to name, where one is needed. */
export function addItem(draft: Draft, list: JsonPath, index: number = Infinity, rig?: string): Edit {
  const field = rootOf(draft) && fieldAt(draft, list);
  const written = findNode(draft.text, list);
  const refusal = "Nothing can be added here.";
  if (field?.kind === "record") return addMember(draft, list, freeName("item", namesIn(written)));
  const isRigs = field?.kind === "pick" || field?.kind === "rigNames";
  const item = isRigs
    ? field
    : field?.kind === "curve"
      ? { ...field, kind: "vector2" as const, default: undefined }
      : field?.item;
  if (!field || !item) throw new Refusal(`${refusal} It is not a list.`);
  const names = namesFor(draft, list).filter((each) => each.rig === (rig ?? each.rig));
  if (isRigs && written?.type === "string") {
    const edits = names.map((each) => ({
      text: setValue(draft.text, list, [written.value, each.rig]),
      path: [...list, 1],
    }));
    return firstValid(draft, refusal, edits);
  }
  if (!written && (field.kind === "curve" || (field.min ?? 0) > 1)) {
    const edits = names.map((each) => ({ text: setValue(draft.text, list, startingValue(field, each)), path: list }));
    return firstValid(draft, refusal, edits);
  }
  const items = itemsOf(written);
  const at = Math.min(index, items.length);
  const plain =
    item === grammarAt("transitions") ? [NEW_TRANSITION] : names.map((each) => startingValue(item, each, at));
  const points = item.kind === "vector" || item.kind === "vector2" ? pointsAt(items, at) : [];
  const ordered = plain.map((value) => inOrder(value, item, items, at));
  return insert(draft, list, at, [...points, ...plain, ...ordered], refusal);
}

const tidy = (value: number): number => Number(value.toPrecision(12));

/** Points that fit in at an index: between its neighbours, or beyond the end, or on the edge that closes an outline. */
function pointsAt(items: Json[], at: number): number[][] {
  const points = items.map((item) => [getNodeValue(item!)].flat().map(Number));
  const mix = (a: number[] | undefined, b: number[] | undefined, share: number): number[][] =>
    a && b ? [a.map((value, axis) => tidy(value + (b[axis] - value) * share))] : [];
  const [end, inner] = at === 0 ? points : [...points].reverse();
  const beside = end ? [[end[0] + (at === 0 ? -1 : 1), ...end.slice(1)]] : [];
  return [
    ...mix(points[at - 1], points[at], 0.5),
    ...mix(inner, end, 2),
    ...mix(points[0], points.at(-1), 0.5),
    ...beside,
  ].filter((point) => point.every(Number.isFinite));
}

/** An object with its plain numbers put between its neighbours', for a list that must rise, as a `Mix`'s does. */
function inOrder(value: unknown, { fields }: GrammarField, items: Json[], at: number): unknown {
  const numbers = Object.entries(fields ?? {}).filter(([, { kind, literal }]) => kind === "number" && literal);
  const members = numbers.map(([key]) => {
    const [before, after] = [at - 1, at].map((index, shift) => Number(get(items[index], key)?.value ?? index + shift));
    return [key, tidy(at === items.length ? before + 1 : at === 0 ? after - 1 : (before + after) / 2)];
  });
  return fields ? { ...(value as object), ...Object.fromEntries(members) } : value;
}

function addNamed(draft: Draft, record: JsonPath, kind: string, name: string, sources: string[]): Edit {
  checkName(kind, name, namesIn(rootOf(draft) && findNode(draft.text, record)));
  const path = [...record, name];
  const edits = sources.map((source) => ({ text: setSource(draft.text, path, source), path }));
  return firstValid(draft, `${quote(name)} cannot be added.`, edits);
}

/** Adds a plain follow camera, one node a line. */
export function addRig(draft: Draft, name: string): Edit {
  const nodes = NEW_RIG_NODES.map((node) => `    ${compact(node)}`).join(",\n");
  return addNamed(draft, ["rigs"], "rig", name, [`{\n  "nodes": [\n${nodes}\n  ]\n}`]);
}

export function addParameter(draft: Draft, name: string, type: keyof typeof NEW_PARAMETERS): Edit {
  return addNamed(draft, ["parameters"], "parameter", name, [compact(NEW_PARAMETERS[type])]);
}

export function addZone(draft: Draft, name: string): Edit {
  return addNamed(draft, ["zones"], "zone", name, [compact(NEW_ZONE)]);
}

/** Adds to any record, such as a director's states. A state named after a rig runs that rig. */
export function addMember(draft: Draft, record: JsonPath, name: string): Edit {
  if (record.length === 1 && record[0] === "rigs") return addRig(draft, name);
  if (record.length === 1 && record[0] === "zones") return addZone(draft, name);
  if (record.length === 1 && record[0] === "parameters") return addParameter(draft, name, "number");
  const field = rootOf(draft) && fieldAt(draft, record);
  if (field?.kind !== "record") throw new Refusal("Nothing with a name can be added here.");
  const names = namesFor(draft, record).sort((a, b) => Number(b.rig === name) - Number(a.rig === name));
  const sources = names.map((each) => compact(startingValue(field.item!, each)));
  return addNamed(draft, record, record.at(-1) === "states" ? "state" : "member", name, sources);
}

/** Adds a given item to the end of a list, such as a transition between two rigs. */
export function addValue(draft: Draft, list: JsonPath, value: unknown): Edit {
  rootOf(draft);
  return insert(draft, list, Infinity, [value], "That cannot be added.");
}

/** Adds a transition. It goes before any that would otherwise match first. */
export function addTransition(draft: Draft, from?: string, to?: string): Edit {
  const matchesFirst = (rule: Json): boolean =>
    !get(rule, "when") &&
    Object.entries({ from, to }).every(([side, name]) => [undefined, name].includes(get(rule, side)?.value));
  const index = itemsOf(get(rootOf(draft), "transitions")).findIndex(matchesFirst);
  const ends = Object.fromEntries(Object.entries({ from, to }).filter(([, name]) => name !== undefined));
  return insert(
    draft,
    ["transitions"],
    index < 0 ? Infinity : index,
    [{ ...ends, ...NEW_TRANSITION }],
    "That transition cannot be added.",
  );
}

/** Puts a copy, comments and all, after an item of a list or a member of a record. */
export function duplicate(draft: Draft, path: JsonPath): Edit {
  const place = existing(draft, path);
  const { parent, node } = place;
  if (!parent?.field.item) throw new Refusal("There can be only one of these.");
  const key = keyOf(place);
  const copyKey = typeof key === "number" ? key + 1 : freeName(key, namesIn(parent.node));
  const copy = [...parent.path, copyKey];
  let text = copyEntry(draft.text, path, copyKey);
  if (place.field.kind === "node" && get(node, "id")) {
    const ids = itemsOf(parent.node).map((other) => textOf(get(other, "id")));
    text = setValue(text, [...copy, "id"], freeName(textOf(get(node, "id")), ids));
  }
  return firstValid(draft, "This cannot be duplicated.", [{ text, path: copy }]);
}

/** Moves an item along its list, with its comments. */
export function move(draft: Draft, path: JsonPath, places: number): Edit {
  const place = existing(draft, path);
  const [list, from] = [path.slice(0, -1), keyOf(place)];
  if (typeof from !== "number") throw new Refusal("Only an item of a list can be moved.");
  const to = Math.min(Math.max(from + places, 0), itemsOf(place.parent?.node).length - 1);
  return firstValid(draft, "This cannot be moved there.", [
    { text: moveItem(draft.text, list, from, to), path: [...list, to] },
  ]);
}
