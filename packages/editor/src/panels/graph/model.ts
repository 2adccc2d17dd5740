import type { Field, Fields } from "babylon-gameplay-cameras";
import { grammarAt, type GrammarField, isSameWord } from "../../model/grammar.js";
import type { JsonPath } from "../../model/jsonEdits.js";
import { choicesKey } from "../../model/commands/directors.js";
import { isDisabled } from "../../model/commands/toggle.js";
import { parameterType } from "../../model/places.js";
import { statesKey } from "../../model/references.js";
import { childrenOf, declarationOf, get, itemsOf, type Json, textOf } from "../../model/tree.js";
import { type AssetTypes, BUILT_IN_TYPES } from "../../model/assetTypes.js";

/** Anything in the graph that can be selected. */
export interface Part {
  path: JsonPath;
  label: string;
  detail?: string;
  hint?: string;
  /** The cards that it leads to. */
  links?: JsonPath[];
  /** Of a layer's rule. */
  layer?: string;
  isState?: boolean;
  isMove?: boolean;
  isDisabled?: boolean;
}

export interface Card extends Part {
  kind: "director" | "list" | "rig" | "names";
  /** What its + adds, such as "a state". It has no + without one. */
  adds?: string;
  /** How many directors lie above it. */
  depth: number;
  /** Its rows, or a rig's nodes. */
  parts: Part[];
  /** A rig's own transitions. */
  badges?: Part[];
}

const MAX_NESTING = 32;
const DEFAULT_DURATION = grammarAt("transitions", "blend", "duration").default;

/** The keys of an asset, or of a rig, that hold transitions. */
function transitionKeys({ fields = {} }: GrammarField): string[] {
  return Object.keys(fields).filter((key) => fields[key].item === grammarAt("transitions"));
}

const words = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");
const namesOf = (rig: Json): string[] => (rig?.type === "array" ? itemsOf(rig) : rig ? [rig] : []).map(textOf);
const rigPath = (name: string): JsonPath => ["rigs", name];
const hasPick = ({ kind, item, fields }: Field): boolean =>
  kind === "pick" || (item ? hasPick(item) : Object.values(fields ?? {}).some(hasPick));

/** The cards of an asset, which need not be a valid one. */
export function readCards(root: Json, types: AssetTypes = BUILT_IN_TYPES): Card[] {
  const rigsNode = get(root, "rigs");
  const rigs =
    rigsNode?.type === "object" ? childrenOf(rigsNode).map(([name, rig]) => readRig(`${name}`, rig, types)) : [];
  const lists = [...readLayers(get(root, "layers")), readTransitions(root)].filter(({ parts }) => parts.length > 0);
  return [
    ...readDirector(get(root, "director"), ["director"], 0, rigs[0]?.label, types),
    ...lists,
    ...rigs,
    ...readNames(root),
  ];
}

/** A director's card, and then those of the directors inside it. */
function readDirector(
  node: Json,
  path: JsonPath,
  depth: number,
  firstRig: string | undefined,
  types: AssetTypes,
): Card[] {
  const declaration = node ? declarationOf(node, types.directors) : types.directors.find((d) => d.type === "Single");
  const parts: Part[] = [];
  const nested: Card[] = [];

  const readPick = (owner: Json, fields: Fields, at: JsonPath, key: string): void => {
    const inner = depth < MAX_NESTING ? get(owner, "director") : undefined;
    const cards = inner ? readDirector(inner, [...at, "director"], depth + 1, firstRig, types) : [];
    const names = namesOf(get(owner, key));
    if (!inner && names.length === 0 && !fields[key].required && firstRig !== undefined) names.push(firstRig);
    const picked = inner ? cards[0].label : names.join(" + ");
    const settings = Object.entries(fields).map(([name, { kind, unit }]) => {
      const value = at !== path && kind === "number" && textOf(get(owner, name));
      return value && (name === "priority" ? `↑${value}` : `${name === "minTime" ? "≥ " : ""}${value} ${unit ?? ""}`);
    });
    const stateName = at !== path && typeof at.at(-1) === "string" ? String(at.at(-1)) : undefined;
    const detail = words(condition(owner).detail, ...settings);
    const label = stateName ?? picked;
    const hint = words(stateName, picked, condition(owner).hint, ...settings);
    parts.push({
      path: at,
      label,
      detail,
      hint,
      isState: stateName !== undefined,
      links: inner ? [cards[0].path] : names.map(rigPath),
    });
    nested.push(...cards);
  };

  const readFields = (owner: Json, fields: Fields, at: JsonPath): void => {
    for (const [key, { kind, item }] of Object.entries(fields)) {
      if (kind === "pick") readPick(owner, fields, at, key);
      if (!item?.fields) continue;
      for (const [name, child] of childrenOf(get(owner, key))) {
        const childPath = [...at, key, name];
        if (hasPick(item)) {
          readFields(child, item.fields, childPath);
        } else if (item.fields.to) {
          const label = `${at === path ? `${key} ` : ""}→ ${textOf(get(child, "to"))}`;
          parts.push({ path: childPath, label, ...condition(child), isMove: at !== path });
        }
      }
    }
  };

  readFields(node, declaration?.fields ?? {}, path);
  const label = declaration?.type ?? (textOf(get(node, "type")) || "?");
  const hint = declaration?.description;
  const adds = choicesKey(declaration?.fields) && (statesKey(declaration ?? {}) ? "a state" : "an entry");
  return [{ kind: "director", path, depth, label, detail: "director", hint, parts, adds }, ...nested];
}

/** The parameters and the zones, which expressions name. */
function readNames(root: Json): Card[] {
  const card = (key: string, label: string, adds: string, typeOf: (value: Json) => string): Card => {
    const record = get(root, key);
    const parts = childrenOf(record?.type === "object" ? record : undefined).map(([name, value]): Part => ({
      path: [key, name],
      label: `${name}`,
      hint: words(typeOf(value), textOf(get(value, "description"))),
    }));
    return { kind: "names", path: [key], depth: 0, label, parts, adds };
  };
  return [
    card("parameters", "Parameters", "a parameter", parameterType),
    card("zones", "Zones", "a zone", (zone) => (get(zone, "size") ? "box" : "sphere")),
  ];
}

function readLayers(layers: Json): Card[] {
  return childrenOf(layers).map(([key, rules]) => {
    const [layer, path] = [`${key}`, ["layers", key]];
    const parts = itemsOf(rules).map((rule, index): Part => {
      const names = namesOf(rule.type === "object" ? get(rule, "rig") : rule);
      return { path: [...path, index], label: names.join(" + "), ...condition(rule), layer, links: names.map(rigPath) };
    });
    const label = layer.replace(/^./, (first) => first.toUpperCase());
    return { kind: "list", path, depth: 0, label, detail: "layer", parts, adds: "a rig" };
  });
}

/** A rule's `when`, shortened to fit its row, and whole for hovering. */
function condition(rule: Json): Pick<Part, "detail" | "hint"> {
  const when = textOf(get(rule, "when"));
  return { detail: when.replace(/\btarget\./g, ""), hint: when && `when ${when}` };
}

function readTransitions(root: Json): Card {
  const parts = transitionKeys(grammarAt()).flatMap((key) => readRules(root, [], key));
  return { kind: "list", path: ["transitions"], depth: 0, label: "Transitions", parts, adds: "a transition" };
}

function readRules(owner: Json, at: JsonPath, key: string): Part[] {
  return itemsOf(get(owner, key)).map((rule, index) => {
    const [from, to, when, orientation] = ["from", "to", "when", "orientation"].map((name) =>
      namesOf(get(rule, name)).join(", "),
    );
    const blend = get(rule, "blend");
    const type = textOf(get(blend, "type"));
    const time = blend && (isSameWord(type, "Cut") ? "cut" : `${textOf(get(blend, "duration")) || DEFAULT_DURATION} s`);
    const ends = `${from || "any"} → ${to || "any"}`;
    const isPlain = key === "transitions";
    const label = isPlain ? ends : words(key, from && `from ${from}`, to && `to ${to}`);
    const detail = at.length > 0 ? time : words(time, time !== "cut" && !from && !to && type, when);
    const way = words(textOf(get(blend, "path")), get(rule, "merge")?.value === true && "merge");
    const hint = words(!isPlain && key, ends, type, time, way, orientation, when && `when ${when}`);
    return { path: [...at, key, index], label, detail, hint };
  });
}

function readRig(name: string, rig: Json, types: AssetTypes): Card {
  const path = rigPath(name);
  const parts = itemsOf(get(rig, "nodes")).map((node, index): Part => {
    const declaration = declarationOf(node, types.nodes);
    const used = rigsUsedBy(node, declaration?.fields ?? {});
    const when = get(node, "when");
    const isOff = isDisabled(when?.value);
    const description = textOf(get(node, "description")) || declaration?.description;
    return {
      path: [...path, "nodes", index],
      label: declaration?.type ?? (textOf(get(node, "type")) || "?"),
      detail: words(textOf(get(node, "id")), used.join(", "), when && !isOff && "if"),
      hint: words(description, isOff ? "Disabled" : when && `when ${textOf(when)}`),
      links: used.map(rigPath),
      isDisabled: isOff,
    };
  });
  const badges = transitionKeys(grammarAt("rigs")).flatMap((key) => readRules(rig, path, key));
  const detail = words(...namesOf(get(rig, "tags")).map((tag) => `#${tag}`));
  return {
    kind: "rig",
    path,
    depth: 0,
    label: name,
    detail,
    hint: textOf(get(rig, "description")),
    parts,
    badges,
    adds: "a node",
  };
}

function rigsUsedBy(node: Json, fields: Fields): string[] {
  return Object.entries(fields).flatMap(([key, { kind, item }]) =>
    kind === "rig"
      ? namesOf(get(node, key))
      : childrenOf(get(node, key)).flatMap(([, child]) => rigsUsedBy(child, item?.fields ?? {})),
  );
}
