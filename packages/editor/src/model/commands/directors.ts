import type { DirectorDefinition } from "babylon-gameplay-cameras";
import { getNodeValue } from "jsonc-parser";
import type { GrammarField } from "../grammar.js";
import {
  compact,
  findNode,
  insertItem,
  type JsonPath,
  removeValue,
  renameKey,
  reshape,
  setSource,
  setValue,
  sourceOf,
} from "../jsonEdits.js";
import {
  directorOf,
  type Draft,
  fieldIn,
  type GrammarFields,
  isSamePath,
  keyOf,
  type Place,
  placesOf,
} from "../places.js";
import { holdsPick, nameKindOf, namesState, statesKey } from "../references.js";
import { tidyValue } from "../tidyJson.js";
import { childrenOf, get, itemsOf, type Json, startsWith, textOf } from "../tree.js";
import { type Edit, existing, firstValid, freeName, namesIn, quote, Refusal, rootOf } from "./edit.js";
import { contenders, movesFrom } from "./queueMoves.js";
import { startingValue } from "./startingValues.js";

/** The key that holds a nested director, in place of a pick. */
const NESTED = "director";

const keyWhere = (fields: GrammarFields | undefined, holds: (field: GrammarField) => boolean): string | undefined =>
  Object.entries(fields ?? {}).find(([, field]) => holds(field))?.[0];
const pickKey = (fields?: GrammarFields): string | undefined => keyWhere(fields, ({ kind }) => kind === "pick");
/** The key of a director's entries, shots or states. */
export const choicesKey = (fields?: GrammarFields): string | undefined =>
  keyWhere(fields, ({ item }) => holdsPick(item));
/** The key of a list of moves to a state: a state's `next`, or a director's `any`. */
export const movesKey = (fields?: GrammarFields): string | undefined =>
  keyWhere(fields, ({ kind, item }) => kind === "list" && !!goalKey(item));
const goalKey = (move?: GrammarField): string | undefined =>
  Object.entries(move?.fields ?? {}).find(([key, field]) => namesState(key, field))?.[0];
const firstRigOf = (draft: Draft): string | undefined => namesIn(get(rootOf(draft), "rigs"))[0];

/** Adds a move from a state to another. From the director itself, it is a move out of any state. */
export function connectStates(draft: Draft, from: JsonPath, to: JsonPath, when: boolean | string = false): Edit {
  const [source, goal] = [from, to].map((path) => existing(draft, path));
  const key = movesKey(source.field.fields);
  if (!key || nameKindOf(goal) !== "state" || !isSamePath(directorOf(source)?.path ?? [], to.slice(0, -2))) {
    throw new Refusal("A move joins two states of one director.");
  }
  if (isSamePath(from, to)) throw new Refusal("A state cannot move to itself.");
  const moves = itemsOf(get(source.node, key));
  // After one that always holds, it would never be made.
  const always = moves.findIndex((move) => (get(move, "when")?.value ?? true) === true);
  const index = always < 0 ? moves.length : always;
  const move = { [goalKey(source.field.fields![key].item)!]: keyOf(goal), ...(when !== true && { when }) };
  const text = insertItem(draft.text, [...from, key], index, move);
  return firstValid(draft, "The states cannot be connected.", [{ text, path: [...from, key, index] }]);
}

/** Puts a director in place of the rig of an entry, shot or state, with that rig as its first pick. */
export function nestDirector(draft: Draft, holder: JsonPath, definition: DirectorDefinition): Edit {
  const { node, field } = existing(draft, holder);
  const key = pickKey(field.fields);
  if (!key) throw new Refusal("A director can stand only where a rig is picked.");
  const path = [...holder, NESTED];
  if (get(node, NESTED)) return setDirectorType(draft, path, definition);
  const rig = get(node, key);
  const single = `{ "type": "Single", "rig": ${rig ? sourceOf(draft.text, rig) : quote(firstRigOf(draft))} }`;
  const text = setSource(rig ? renameKey(draft.text, [...holder, key], NESTED) : draft.text, path, single);
  const nested = convert({ types: draft.types, text }, path, definition);
  return firstValid(draft, `A ${definition.type} cannot be added here.`, withViewpoints(draft, nested, path));
}

/** Puts a nested director's first rig in its place. */
export function unnestDirector(draft: Draft, path: JsonPath): Edit {
  const holder = existing(draft, path).parent!;
  const pick = placesOf(draft).find((place) => place.field.kind === "pick" && startsWith(place.path, path));
  const key = pickKey(holder.field.fields)!;
  const rig: unknown = pick ? getNodeValue(pick.node) : firstRigOf(draft);
  const text = setSource(renameKey(draft.text, path, key), [...holder.path, key], compact(rig));
  return firstValid(draft, "This director cannot be deleted.", [{ text, path: holder.path }]);
}

/** Changes a director's type, or writes the asset's director if it has none. Picks are kept, with the fields that both types have. */
export function setDirectorType(draft: Draft, path: JsonPath, definition: DirectorDefinition): Edit {
  const isMissing = isSamePath(path, [NESTED]) && !get(rootOf(draft), NESTED);
  const text = isMissing ? setValue(draft.text, path, { type: "Single", rig: firstRigOf(draft) }) : draft.text;
  const converted = convert({ types: draft.types, text }, path, definition);
  return firstValid(draft, `The director cannot become a ${definition.type}.`, withViewpoints(draft, converted, path));
}

/** The text as it is, and then with a place beside each nested director, which one that judges views needs. */
function* withViewpoints({ types }: Draft, text: string, path: JsonPath): Iterable<Edit> {
  yield { text, path };
  const holders = placesOf({ text, types }).filter(({ node, field }) => holdsPick(field) && get(node, NESTED));
  const placed = holders.reduce((edited, { path: at, node, field }) => {
    const key = keyWhere(field.fields, (member) => member.kind === "vector" && member.default === undefined);
    return key && !get(node, key) ? setValue(edited, [...at, key], [0, 3, 0]) : edited;
  }, text);
  yield { text: placed, path };
}

function convert(draft: Draft, path: JsonPath, { type, fields }: DirectorDefinition): string {
  const director = existing(draft, path);
  if (director.field.kind !== "director") throw new Refusal("This is not a director.");
  const old = director.field.fields!;
  const [from, to] = [choicesKey(old), choicesKey(fields)];
  const hasChoices = !!from && childrenOf(get(director.node, from)).length > 0;
  let text = setValue(draft.text, [...path, "type"], type);
  const kept = [...(hasChoices && to ? [from] : []), "type", "description"];
  text = keepShared(text, path, old, fields, kept, [from]);

  // Of a director with one pick: that pick, and of any other its first.
  const holder = hasChoices
    ? placesOf(draft).find(({ parent }) => isSamePath(parent?.path ?? [], [...path, from]))
    : director;
  const nested = get(holder?.node, NESTED);
  const pick = nested ?? get(holder?.node, pickKey(holder?.field.fields) ?? "");
  const source = pick ? sourceOf(draft.text, pick) : quote(firstRigOf(draft));
  const ownKey = pickKey(fields);
  if (to && hasChoices) text = convertChoices(text, director, from, to, fields);
  else if (to) {
    const entry = `{ ${quote(nested ? NESTED : pickKey(fields[to].item!.fields))}: ${source} }`;
    const name = nameFor(holder?.node, holder?.field.fields);
    text = setSource(text, [...path, to], fields[to].kind === "record" ? `{ ${quote(name)}: ${entry} }` : `[${entry}]`);
  } else if (ownKey && !findNode(text, [...path, ownKey]) && !findNode(text, [...path, NESTED])) {
    text = setSource(text, [...path, nested ? NESTED : ownKey], source);
  }
  text = fillRequired(text, path, fields, firstRigOf(draft));
  return hasChoices && movesKey(fields) && !movesKey(old) ? tidyValue(text, path) : text;
}

/** Takes out of an object the members that its new fields lack, or mean something else by. */
function keepShared(
  text: string,
  path: JsonPath,
  old: GrammarFields,
  fields: GrammarFields,
  kept: unknown[] = [],
  dropped: unknown[] = [],
): string {
  const isShared = (key: string): boolean =>
    key === NESTED
      ? !!pickKey(fields)
      : !dropped.includes(key) && Object.hasOwn(fields, key) && fields[key].kind === fieldIn(old, key)?.kind;
  const lost = namesIn(findNode(text, path)).filter((key) => !kept.includes(key) && !isShared(key));
  return lost.reduce((edited, key) => removeValue(edited, [...path, key]), text);
}

function fillRequired(text: string, path: JsonPath, fields: GrammarFields, rig: string | undefined): string {
  const node = findNode(text, path);
  const state = namesIn(get(node, statesKey({ fields }) ?? ""))[0];
  return Object.entries(fields)
    .filter(([key, { required, kind }]) => required && !get(node, key) && !(kind === "pick" && get(node, NESTED)))
    .reduce(
      (edited, [key, field]) =>
        setValue(
          edited,
          [...path, key],
          namesState(key, field) && state !== undefined ? state : startingValue(field, { rig, state }),
        ),
      text,
    );
}

/** A state is named after the rig that it runs. */
function nameFor(holder: Json, fields?: GrammarFields): string {
  const pick = get(holder, pickKey(fields) ?? "");
  return textOf(itemsOf(pick)[0] ?? pick) || "state";
}

/** Turns one type's entries, shots or states into another's, where they stand. */
function convertChoices(text: string, director: Place, from: string, to: string, fields: GrammarFields): string {
  const { path, node, field } = director;
  const [oldFields, newFields] = [field.fields![from], fields[to]].map(({ item }) => item!.fields!);
  const choices = childrenOf(get(node, from));
  const names: string[] = [];
  for (const [key, choice] of choices)
    names.push(typeof key === "string" ? key : freeName(nameFor(choice, oldFields), names));

  const [oldPick, newPick] = [pickKey(oldFields)!, pickKey(newFields)!];
  let edited = choices.reduce((result, [key, choice]) => {
    const at = [...path, from, key];
    const shared = keepShared(result, at, oldFields, newFields, [oldPick]);
    return fillRequired(
      get(choice, oldPick) ? renameKey(shared, [...at, oldPick], newPick) : shared,
      at,
      newFields,
      undefined,
    );
  }, text);
  edited = renameKey(
    reshape(edited, [...path, from], fields[to].kind === "record" ? names : undefined),
    [...path, from],
    to,
  );

  // Conditions carry over between entries and moves.
  const [oldMoves, newMoves] = [movesKey(field.fields), movesKey(fields)];
  if (newMoves && !oldMoves && fieldIn(oldFields, "when") && choices.some(([, choice]) => get(choice, "when"))) {
    const entries = choices.map(([, choice], index) => {
      const when = String(get(choice, "when")?.value ?? true).trim();
      const priority = Number(get(choice, "priority")?.value) || 0;
      return { name: names[index], priority, when: when === "true" || (when !== "false" && when) };
    });
    const ranked = contenders(entries);
    const goal = goalKey(fields[newMoves].item)!;
    const write = (at: JsonPath, moves: ReturnType<typeof movesFrom>): void => {
      const written = moves.map(({ name, when }) => ({ [goal]: name, ...(when !== true && { when }) }));
      if (written.length > 0) edited = setValue(edited, [...path, ...at], written);
    };
    const next = movesKey(newFields);
    if (next) for (const entry of entries) write([to, entry.name, next], movesFrom(entry, ranked));
    else write([newMoves], ranked);
    const usual = ranked.find(({ when }) => when === true);
    if (usual && fieldIn(fields, "initial")) edited = setValue(edited, [...path, "initial"], usual.name);
  }
  if (oldMoves && !newMoves && fieldIn(newFields, "when") && fields[to].kind === "list") {
    const start = textOf(get(node, "initial")) || names[0];
    const ownMoves = [...choices]
      .sort(([a], [b]) => Number(b === start) - Number(a === start))
      .flatMap(([, choice]) => itemsOf(get(choice, movesKey(oldFields) ?? "")));
    const moves = [...itemsOf(get(node, oldMoves)), ...ownMoves];
    names.forEach((name, index) => {
      const order = moves.findIndex((move) => get(move, goalKey(field.fields![oldMoves].item)!)?.value === name);
      const when: unknown = get(moves[order], "when")?.value;
      if (when === undefined || (name === start && order >= moves.length - ownMoves.length)) return;
      if (fieldIn(newFields, "priority"))
        edited = setValue(edited, [...path, to, index, "priority"], moves.length - order);
      edited = setValue(edited, [...path, to, index, "when"], when);
    });
  }
  return edited;
}
