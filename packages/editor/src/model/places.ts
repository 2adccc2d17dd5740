import { assetGrammar } from "babylon-gameplay-cameras";
import type { Node } from "jsonc-parser";
import { type AssetTypes, BUILT_IN_TYPES } from "./assetTypes.js";
import type { GrammarField } from "./grammar.js";
import type { JsonPath } from "./jsonEdits.js";
import { childrenOf, declarationOf, get, type Json, readTree } from "./tree.js";

/** An asset's text, with the types of node and director that it may name. An `AssetDocument` is one. */
export interface Draft {
  readonly text: string;
  readonly types?: AssetTypes;
}

export type GrammarFields = NonNullable<GrammarField["fields"]>;

/** A value in the text, with what the grammar says of it. */
export interface Place {
  readonly path: JsonPath;
  readonly node: Node;
  /** In the form that is written: a node has the fields of its type, and a number that is read off a curve has a curve's. */
  readonly field: GrammarField;
  readonly parent?: Place;
}

export const keyOf = ({ path }: Place): string | number => path[path.length - 1];
export const fieldIn = (fields: GrammarFields | undefined, key: string | number): GrammarField | undefined =>
  fields && Object.hasOwn(fields, key) ? fields[key] : undefined;

function formOf(field: GrammarField, node: Json, types: AssetTypes): GrammarField {
  const { kind, forms } = field;
  const isObject = node?.type === "object";
  if (forms) {
    const fitting = forms.filter((form) => (form.kind === "object") === isObject);
    const hasKeys = ({ fields = {} }: GrammarField): boolean => Object.keys(fields).some((key) => get(node, key));
    return formOf(fitting.find(hasKeys) ?? fitting[0] ?? forms[0], node, types);
  }
  if ((kind === "number" || kind === "perAxis") && isObject) return { ...field, fields: assetGrammar.curveValue };
  let { fields } = field;
  if (kind === "node") fields = { ...declarationOf(node, types.nodes)?.fields, ...assetGrammar.node };
  if (kind === "director") fields = { ...declarationOf(node, types.directors)?.fields, ...assetGrammar.director };
  return fields ? { ...field, fields: { ...fields, ...assetGrammar.fieldsBeside(fields) } } : field;
}

/** The type of a parameter, as the library infers it from a declaration. */
export function parameterType(declaration: Json): string {
  const written: unknown = get(declaration, "type")?.value;
  if (typeof written === "string") return assetGrammar.normalizeWord(written);
  const value = declaration?.type === "object" ? get(declaration, "default") : declaration;
  if (value?.type === "array") return value.children?.[0]?.type === "array" ? "curve" : "vector";
  return value?.type === "string" && !Number.isFinite(Number(value.value.trim() || NaN))
    ? "string"
    : value?.type === "boolean"
      ? "boolean"
      : "number";
}

function memberField({ field, node }: Place, key: string | number, root: Node): GrammarField | undefined {
  const { kind, literal, min, max } = field;
  const plain = { description: "", literal };
  if (kind === "overrides") {
    const declaration = get(get(root, "parameters"), String(key));
    const type = parameterType(declaration);
    const [low, high] = ["min", "max"].map((limit) => get(declaration, limit)?.value as number | undefined);
    return { ...plain, kind: (type === "trigger" ? "boolean" : type) as GrammarField["kind"], min: low, max: high };
  }
  if (field.item || node.type !== "array") return field.item ?? fieldIn(field.fields, key);
  if (kind === "pick" || kind === "rigNames") return { ...plain, kind: "rigNames" };
  if (kind === "curve") return { ...plain, kind: "vector2", literal: true };
  if (kind === "value") return field;
  return { ...plain, kind: "number", min, max, required: true };
}

/** Every value that the grammar knows, each before those inside it. None if the text is not well-formed. */
export function placesOf({ text, types = BUILT_IN_TYPES }: Draft): Place[] {
  const root = readTree(text);
  const places: Place[] = [];
  const visit = (node: Node, declared: GrammarField, path: JsonPath, parent?: Place): void => {
    const place = { path, node, field: formOf(declared, node, types), parent };
    places.push(place);
    for (const [key, child] of childrenOf(node)) {
      const field = memberField(place, key, places[0].node);
      if (field) visit(child, field, [...path, key], place);
    }
  };
  if (root) visit(root, assetGrammar.asset, []);
  return places;
}

export const isSamePath = (a: JsonPath, b: JsonPath): boolean =>
  a.length === b.length && a.every((key, index) => key === b[index]);

export const placeAt = (draft: Draft, path: JsonPath): Place | undefined =>
  placesOf(draft).find((place) => isSamePath(place.path, path));

/** What the grammar says of a path, whether or not anything is written there. */
export function fieldAt(draft: Draft, path: JsonPath): GrammarField | undefined {
  const written = placeAt(draft, path)?.field;
  if (written || path.length === 0) return written;
  const parent = fieldAt(draft, path.slice(0, -1));
  return parent?.item ?? fieldIn(parent?.fields, path[path.length - 1]);
}

/** The innermost director that a place is in, or is. */
export const directorOf = (place?: Place): Place | undefined =>
  !place || place.field.kind === "director" ? place : directorOf(place.parent);
