import { getNodeValue } from "jsonc-parser";
import { compact, type JsonPath, removeValue, setValue } from "../jsonEdits.js";
import { directorOf, type Draft, keyOf, parameterType, type Place, placesOf } from "../places.js";
import {
  holdsPick,
  labelUses,
  nameKindOf,
  parameterUses,
  type Reference,
  rewrite,
  rigUses,
  stateUses,
  tagsOf,
  variableUses,
  zoneCalls,
} from "../references.js";
import { get, pathText, startsWith } from "../tree.js";
import { unnestDirector } from "./directors.js";
import { type Edit, existing, faultsOf, firstValid, namesIn, quote, Refusal } from "./edit.js";

type PlacesIn = (text: string) => Place[];

/** Deletes anything, with its comments, and mends whatever used it. */
export function remove(draft: Draft, path: JsonPath): Edit {
  const place = existing(draft, path);
  const { parent, field } = place;
  const kind = nameKindOf(place);
  if (field.kind === "director" && path.length > 1) return unnestDirector(draft, path);
  if (!parent) throw new Refusal("The asset itself cannot be deleted.");
  if (isAtMinimum(parent)) {
    const least = parent.field.min ?? 1;
    const what = least === 1 && kind ? `The last ${kind}` : "This";
    throw new Refusal(`${what} cannot be deleted: there must be at least ${least === 1 ? "one" : least}.`);
  }

  const placesIn: PlacesIn = (text) => placesOf({ types: draft.types, text });
  const name = String(keyOf(place));
  let text = kind === "parameter" ? inlineParameter(draft, place) : removeValue(draft.text, path);
  if (kind === "rig") text = dropUses(text, placesIn, (places) => rigUses(places, name));
  if (kind === "state") text = dropUses(text, placesIn, (places) => stateUses(places, path));
  if (kind === "zone") {
    text = rewrite(text, zoneCalls(placesIn(text), "inside", name), () => "false");
    text = rewrite(text, zoneCalls(placesIn(text), "depth", name), () => "0");
  }
  text = dropLostLabels(draft.text, text, placesIn);
  text = zeroLostVariables(draft, text, placesIn);
  const refusal = `${parent.field.kind === "record" ? quote(name) : "This"} cannot be deleted.`;
  return firstValid(draft, refusal, [{ text, path: path.slice(0, field.kind === "node" ? -2 : -1) }]);
}

const isAtMinimum = ({ field, node }: Place): boolean =>
  !!field.item && (node.children?.length ?? 0) <= (field.min ?? 0);

/** Takes out each use of a name that is gone. */
function dropUses(text: string, placesIn: PlacesIn, find: (places: Place[]) => Reference[]): string {
  let edited = text;
  // One at a time, as each may move or remove the others.
  for (let places = placesIn(edited), use = find(places).at(-1); use; use = find((places = placesIn(edited))).at(-1)) {
    const doomed = whatGoesWith(use.place);
    const [otherRig] = namesIn(get(places[0].node, "rigs"));
    if (!doomed && use.place.field.kind === "string") throw new Refusal(`${pathText(use.place.path)} needs it.`);
    edited = doomed ? removeValue(edited, doomed.path) : setValue(edited, use.place.path, otherRig);
  }
  return edited;
}

/** The least that cannot stand without a value. Nothing, for a state or a director's only pick: those take another rig. */
function whatGoesWith(place: Place): Place | undefined {
  const { parent, field } = place;
  if (!parent || field.kind === "director" || parent.field.kind === "record") return undefined;
  const isOnly = parent.node.children?.length === 1;
  if (parent.node.type !== "array")
    return field.required || field.kind === "pick" || field.refersTo ? whatGoesWith(parent) : place;
  const isNeeded = parent.field.item
    ? isAtMinimum(parent) || (isOnly && holdsPick(field) && !!directorOf(place))
    : isOnly;
  if (!isNeeded) return place;
  return parent.field.item && directorOf(place) ? undefined : whatGoesWith(parent);
}

/** Takes out the transitions from or to a rig or tag that is gone. */
function dropLostLabels(before: string, text: string, placesIn: PlacesIn): string {
  const [old, kept] = [before, text]
    .map(placesIn)
    .map((places): string[] => [
      ...namesIn(get(places[0].node, "rigs")),
      ...tagsOf(places).map(({ node }) => node.value),
    ]);
  const lost = old.filter((label) => !kept.includes(label));
  return dropUses(text, placesIn, (places) => lost.flatMap((label) => labelUses(places, label)));
}

/** A variable is 0 until it is set, so that is what is read once nothing sets it. */
function zeroLostVariables({ text: before, types }: Draft, text: string, placesIn: PlacesIn): string {
  const [old, kept] = [before, text].map((each): string[] =>
    placesIn(each).flatMap(({ field, node }) => (field.kind === "variable" ? node.value : [])),
  );
  return old
    .filter((name) => !kept.includes(name))
    .reduce((edited, name) => inline({ text: edited, types }, variableUses(placesIn(edited), name), 0), text);
}

/** Deletes a parameter and its overrides. Its other uses take its default. */
function inlineParameter(draft: Draft, place: Place): string {
  const { node, path } = place;
  const initial = node.type === "object" ? get(node, "default") : node;
  const type = parameterType(node);
  const written: unknown = initial ? getNodeValue(initial) : false;
  const usesIn = (text: string): Reference[] =>
    parameterUses(placesOf({ types: draft.types, text }), String(keyOf(place)), Array.isArray(written));
  const overrides = usesIn(draft.text).filter(({ within }) => within === "key");
  const text = overrides.reduce(
    (edited, { place: { path: at, parent } }) =>
      removeValue(edited, parent?.node.children?.length === 1 ? parent.path : at),
    draft.text,
  );
  return removeValue(
    inline({ types: draft.types, text }, usesIn(text), type === "number" ? Number(written) : written),
    path,
  );
}

/** Writes a value in place of its name. A computed value is clamped to a field's limits, so the written one is too. */
function inline({ text, types }: Draft, uses: Reference[], value: unknown): string {
  const whole = uses.map(({ place, within }): Reference => {
    const isAll = typeof within !== "string" && place.node.value.trim().length === within.to - within.from;
    return { place, within: isAll ? "value" : within };
  });
  const edited = rewrite(text, whole, ({ place: { field }, within }) => {
    if (within !== "value")
      return typeof value === "string" && !value.includes("'")
        ? `'${value}'`
        : typeof value === "string"
          ? `"${value}"`
          : String(value);
    const { min = -Infinity, max = Infinity } = field;
    const limited = (each: unknown): unknown => (typeof each === "number" ? Math.min(Math.max(each, min), max) : each);
    return compact(Array.isArray(value) ? value.map(limited) : limited(value));
  });
  if (whole.every(({ within }) => within === "value")) return edited;

  const faulty = faultsOf({ text: edited, types }).map(({ path }) => path);
  const outOfRange = placesOf({ text: edited, types }).filter(
    ({ path, node }) =>
      node.type === "string" &&
      faulty.includes(pathText(path)) &&
      uses.some(({ place }) => startsWith(path, place.path)),
  );
  return outOfRange.reduce((result, { path, node, field: { min, max } }) => {
    const raised = min === undefined ? node.value : `max(${node.value}, ${min})`;
    return setValue(result, path, max === undefined ? raised : `min(${raised}, ${max})`);
  }, edited);
}
