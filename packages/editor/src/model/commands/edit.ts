// A command takes a draft and gives an edit that has no new fault. One that cannot do so throws a refusal.
import { CameraAssetError, type CameraAssetIssue } from "babylon-gameplay-cameras";
import { BUILT_IN_TYPES } from "../assetTypes.js";
import type { JsonPath } from "../jsonEdits.js";
import { type Draft, type Place, placeAt } from "../places.js";
import { childrenOf, type Json, pathText, readTree } from "../tree.js";

export interface Edit {
  readonly text: string;
  /** What it made or changed, for the editor to select. */
  readonly path: JsonPath;
}

/** Says why a command cannot be done, in words for the user. */
export class Refusal extends Error {}

export const quote = (name: unknown): string => JSON.stringify(name);

export function faultsOf({ text, types = BUILT_IN_TYPES }: Draft): readonly CameraAssetIssue[] {
  try {
    types.parse(text);
    return [];
  } catch (error) {
    if (!(error instanceof CameraAssetError)) throw error;
    return error.issues;
  }
}

/** The first of some ways to edit a draft that adds no fault. `refusal` is said, with the first one's fault, if none does. */
export function firstValid(draft: Draft, refusal: string, edits: Iterable<Edit>): Edit {
  const before = faultsOf(draft);
  const known = new Set(before.map(({ message }) => message));
  let reason: string | undefined;
  for (const edit of edits) {
    const after = faultsOf({ types: draft.types, text: edit.text });
    // Counted, as a fault that was there may now be worded otherwise.
    if (after.length <= before.length) return edit;
    reason ??= (after.find(({ message }) => !known.has(message)) ?? after[0]).message;
  }
  throw new Refusal(reason ? `${refusal} ${reason}` : refusal);
}

export function rootOf({ text }: Draft): Json {
  const root = readTree(text);
  if (!root) throw new Refusal("Mend the JSON's syntax first.");
  return root;
}

export function existing(draft: Draft, path: JsonPath): Place {
  const place = rootOf(draft) && placeAt(draft, path);
  if (!place) throw new Refusal(`There is nothing to edit at ${pathText(path)}.`);
  return place;
}

export const namesIn = (record: Json): string[] =>
  record?.type === "object" ? childrenOf(record).map(([name]) => String(name)) : [];

/** The name, or else the name with the next number that is free. It has no space, so an expression can hold it. */
export function freeName(name: string, taken: readonly string[]): string {
  let free = name;
  for (let count = 2; taken.includes(free); count++) free = (name.replace(/\d+$/, "") || name) + count;
  return free;
}

export function checkName(kind: string, name: string, taken: readonly string[]): void {
  if (name === "") throw new Refusal(`A ${kind} needs a name.`);
  if (taken.includes(name)) throw new Refusal(`There is already a ${kind} named ${quote(name)}.`);
}
