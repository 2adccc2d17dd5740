// The form's own commands. Like the model's, each gives an edit that has no new fault, or throws a refusal.
import { NEW_PARAMETERS } from "../../model/commands/add.js";
import { type Edit, existing, faultsOf, firstValid, quote } from "../../model/commands/edit.js";
import { remove } from "../../model/commands/remove.js";
import { startingValue } from "../../model/commands/startingValues.js";
import {
  findNode,
  type JsonPath,
  removeValue,
  renameKey,
  setSource,
  setValue,
  sourceOf,
} from "../../model/jsonEdits.js";
import { type Draft, fieldAt, placesOf } from "../../model/places.js";
import { labelUses, rewrite } from "../../model/references.js";

const NOT_WRITTEN = "Not written.";

const checked = (draft: Draft, path: JsonPath, ...texts: string[]): Edit =>
  firstValid(
    draft,
    NOT_WRITTEN,
    texts.map((text) => ({ text, path })),
  );

/** Sets a value, or removes it if it is undefined. */
export function write(draft: Draft, path: JsonPath, value: unknown): Edit {
  if (value !== undefined) return checked(draft, path, setValue(draft.text, path, value));
  return findNode(draft.text, path) ? remove(draft, path) : { text: draft.text, path };
}

/** Sets a word, and adds or removes a field beside it that the word needs or forbids, as a blend's type does its curve. */
export function writeWord(draft: Draft, path: JsonPath, word: string): Edit {
  const text = setValue(draft.text, path, word);
  const edited = { types: draft.types, text };
  const faults = faultsOf(edited);
  const owner = path.slice(0, -1);
  const mended = Object.entries(fieldAt(edited, owner)?.fields ?? {})
    .filter(([key]) => key !== path.at(-1) && faults.some(({ message }) => message.includes(quote(key))))
    .map(([key, field]) => {
      const at = [...owner, key];
      return findNode(text, at) ? removeValue(text, at) : setValue(text, at, startingValue(field, {}));
    });
  return checked(draft, path, text, ...mended);
}

/** The text with an object that is written as one member alone, such as `4`, in full: `{ "default": 4 }`. */
export function inFull(text: string, path: JsonPath, shortKey: string): string {
  const node = findNode(text, path)!;
  return node.type === "object" ? text : setSource(text, path, `{ ${quote(shortKey)}: ${sourceOf(text, node)} }`);
}

export function writeInFull(draft: Draft, path: JsonPath, shortKey: string, members: object): Edit {
  const text = Object.entries(members).reduce(
    (edited, [key, value]) => setValue(edited, [...path, key], value),
    inFull(draft.text, path, shortKey),
  );
  return checked(draft, path, text);
}

/** Starts a parameter afresh as another type. Its description stays. */
export function setParameterType(draft: Draft, path: JsonPath, type: keyof typeof NEW_PARAMETERS): Edit {
  const members = Object.entries(NEW_PARAMETERS[type]);
  const stale = ["type", "default", "min", "max", "time"].filter((key) => !members.some(([kept]) => kept === key));
  let text = inFull(draft.text, path, "default");
  for (const [key, value] of members) text = setValue(text, [...path, key], value);
  for (const key of stale) text = removeValue(text, [...path, key]);
  return firstValid(draft, `It cannot become a ${type} while it is used as it is.`, [{ text, path }]);
}

/** Turns a box into the sphere that is as wide, or the reverse. */
export function setZoneShape(draft: Draft, path: JsonPath, shape: string, width: number): Edit {
  const [old, key, value] = shape === "box" ? ["radius", "size", [width, width, width]] : ["size", "radius", width / 2];
  const renamed = findNode(draft.text, [...path, old]) ? renameKey(draft.text, [...path, old], key) : draft.text;
  const text = setValue(renamed, [...path, key], value);
  return checked(draft, path, shape === "box" ? text : removeValue(text, [...path, "yaw"]));
}

/** Renames a tag that only one rig has, with the transitions that name it. */
export function renameTag(draft: Draft, path: JsonPath, name: string): Edit {
  const place = existing(draft, path);
  const uses = labelUses(placesOf(draft), place.node.value);
  return checked(
    draft,
    path,
    rewrite(draft.text, [{ place, within: "value" }, ...uses], () => quote(name)),
  );
}
