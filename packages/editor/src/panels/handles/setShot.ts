import { Quaternion, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { anglesOf } from "../../internals.js";
import { Refusal } from "../../model/commands/edit.js";
import { isSameWord } from "../../model/grammar.js";
import { insertItem, setValue } from "../../model/jsonEdits.js";
import { type Place } from "../../model/places.js";
import { get, itemsOf, textOf } from "../../model/tree.js";
import { type Moment, plainNumber } from "./nodeReader.js";
import { isOfType } from "./selected.js";
import { rounded } from "./shape.js";

const TURNS = ["yaw", "pitch", "roll"] as const;

const says = (node: Place["node"], key: string, word: string): boolean => isSameWord(word, textOf(get(node, key)));

function aims(node: Place["node"]): boolean {
  if (isOfType(node, "GroupFrame")) return says(node, "fit", "fov");
  return ["LookAt", "LockOn", "TwoShot", "BoomArm"].some((type) => isOfType(node, type));
}

/** Puts a fixed shot at a view's place. Unless a later node aims it, a `Rotate` gives it the view's direction too. */
export function setShot(
  text: string,
  { node, path, parent }: Place,
  view: { position: Vector3; rotation: Quaternion },
  { snapshot, context }: Moment,
): { text: string; message: string } {
  const refuse = (name: string): Refusal =>
    new Refusal(`The shot was not set: ${name} comes from an expression. Make it plain numbers first.`);
  const written = itemsOf(get(node, "position")).map(plainNumber);
  if (written.length === 0 || written.some(Number.isNaN)) throw refuse('its "position"');
  const place = view.position.asArray().map((value) => rounded(value));
  let edited = setValue(text, [...path, "position"], place);

  const next = Number(path.at(-1)) + 1;
  const later = itemsOf(parent!.node).slice(next);
  const aimer = later.find(aims);
  if (aimer) return { text: edited, message: `Set the shot's place. Its ${textOf(get(aimer, "type"))} aims it.` };

  // `Attach` faces the scene's +Z, and `Rotate` adds to that about the context's axes.
  const fromScene = Quaternion.FromArray(context?.axes ?? [0, 0, 0, 1]).conjugate();
  const [from, to] = [fromScene, fromScene.multiply(view.rotation)].map((each) => anglesOf(each, snapshot.handedness));
  const turns = TURNS.map((key) => [key, rounded(to[key] - from[key], 1)] as const);
  const needed = turns.filter(([key, angle]) => key !== "roll" || angle !== 0);
  if (says(node, "rotation", "keep")) edited = setValue(edited, [...path, "rotation"], "world");

  const at = later.findIndex((each) => isOfType(each, "Rotate") && !get(each, "when"));
  if (at < 0) edited = insertItem(edited, parent!.path, next, { type: "Rotate", ...Object.fromEntries(needed) });
  for (const [key, angle] of at < 0 ? [] : needed) {
    const old = get(later[at], key);
    if (old && Number.isNaN(plainNumber(old))) throw refuse(`the "${key}" of its Rotate`);
    edited = setValue(edited, [...parent!.path, next + at, key], angle);
  }
  return { text: edited, message: "Set the shot's place and direction." };
}
