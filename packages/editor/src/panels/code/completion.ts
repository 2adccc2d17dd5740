import { type Completion, type CompletionResult, snippetCompletion } from "@codemirror/autocomplete";
import type { Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { createScanner, getLocation, type Node } from "jsonc-parser";
import { namesFor } from "../../model/commands/add.js";
import { faultsOf } from "../../model/commands/edit.js";
import { startingValue } from "../../model/commands/startingValues.js";
import { compact, type JsonPath, setValue } from "../../model/jsonEdits.js";
import type { Draft } from "../../model/places.js";
import { readTree } from "../../model/tree.js";
import { EXPRESSION_NAMES } from "./expressionNames.js";
import { descriptionOf, formsAt, formsOf, type Schema, typesAmong } from "./schemaLookup.js";
import { childOf, keysOf, nodeAt, treeOf } from "./syntax.js";
import { type AssetTypes, BUILT_IN_TYPES } from "../../model/assetTypes.js";

/** What may be written at a place in an asset's text. Unless it is asked for, nothing is offered before a word begins. */
export function completionsAt(
  text: string,
  position: number,
  isExplicit: boolean,
  types: AssetTypes = BUILT_IN_TYPES,
): CompletionResult | null {
  const [from, to] = wordAround(text, position);
  const word = text.slice(from, to);
  if (word.startsWith("/") || (!isExplicit && !/^["a-z]/i.test(word))) return null;
  const isQuoted = word.startsWith('"');
  if (isQuoted && position === to && /.["]$/.test(word)) return null;

  const [commaAt, isFollowed] = neighbours(text, from, to);
  const before = text.slice(0, from) + (commaAt === undefined ? "" : ",");
  const { path, isAtPropertyKey } = getLocation(before, before.length);
  const hasValue = /^\s*:/.test(text.slice(to));
  // A half-written word would throw the parser off what follows it.
  const standIn = !isAtPropertyKey ? "null" : hasValue ? '""' : '"": null';
  const commaAfter = isFollowed ? "," : "";
  const mended = before + standIn + commaAfter + text.slice(to);
  const root = treeOf(mended);
  const forms = isAtPropertyKey ? [] : formsAt(types, root, path);

  if (isQuoted && takesExpression(forms)) {
    const name = /[a-z_][\w.]*$/i.exec(text.slice(from, position))?.[0] ?? "";
    return name || isExplicit ? { from: position - name.length, options: expressionOptions(root) } : null;
  }
  const options = isAtPropertyKey
    ? keyOptions(types, root, path.slice(0, -1), hasValue)
    : valueOptions({ text: mended, types }, root, path, forms);
  // Only what is typed so far filters the options, but the whole word is replaced, with its quotes.
  const replacing = options.map(({ template, ...option }): Completion => ({
    ...option,
    apply: (view, picked) => {
      const { apply } = snippetCompletion(template() + commaAfter, option);
      if (typeof apply !== "function") return;
      if (commaAt === undefined) return apply(view, picked, from, to);
      // The missing comma and the snippet are one step of the history.
      const comma = { changes: { from: commaAt, insert: "," } };
      const dispatch = ({ changes, selection, effects }: Transaction): void =>
        view.dispatch(
          view.state.update(comma, { changes, selection, effects, sequential: true, userEvent: "input.complete" }),
        );
      apply({ state: view.state.update(comma).state, dispatch } as EditorView, picked, from + 1, to + 1);
    },
  }));
  return { from: isQuoted ? from + 1 : from, options: replacing };
}

interface Option extends Completion {
  /** A CodeMirror snippet. */
  template(): string;
}

/** Where the entry before a word lacks its comma, if it does, and whether another entry follows the word with no comma. */
function neighbours(text: string, from: number, to: number): [commaAt: number | undefined, isFollowed: boolean] {
  const scanner = createScanner(text, true);
  let end = 0;
  for (scanner.scan(); scanner.getTokenOffset() < from; scanner.scan()) end = scanner.getPosition();
  scanner.setPosition(to);
  scanner.scan();
  return [/[^[{,:]/.test(text[end - 1] ?? "") ? end : undefined, /[^\]},:]/.test(text[scanner.getTokenOffset()] ?? "")];
}

/** The string, word or comment that holds a place, or else the place alone. */
function wordAround(text: string, position: number): [from: number, to: number] {
  const scanner = createScanner(text, false);
  do scanner.scan();
  while (scanner.getPosition() < position);
  const [from, to] = [scanner.getTokenOffset(), scanner.getPosition()];
  const token = text.slice(from, to);
  if (from >= position || /^[\s{}[\]:,]/.test(token)) return [position, position];
  const isOpenString = token.startsWith('"') && !/.["]$/.test(token);
  return [from, isOpenString ? position : to];
}

/** In a snippet, a brace after `$` or `#` would start a field. */
const literal = (value: unknown): string => compact(value).replace(/[{}]/g, "\\$&");

function takesExpression(forms: Schema[]): boolean {
  const types = forms.map(({ type }) => type);
  return types.includes("string") && (types.includes("number") || types.includes("boolean"));
}

function expressionOptions(root: Node | undefined): Completion[] {
  return [
    ...keysOf(childOf(root, "parameters")).map((label) => ({ label, detail: "parameter", boost: 1 })),
    ...[...EXPRESSION_NAMES].map(([template, info]) =>
      snippetCompletion(template, { label: template.replace(/\(.*/, ""), info }),
    ),
  ];
}

/** A value to start from, with the snippet's field of that `order` in it. */
function blankOf(forms: Schema[], order = 1): string {
  const field = (content: unknown = ""): string => `\${${order}:${content}}`;
  const { default: usual } = forms[0];
  if (typeof usual === "number" || typeof usual === "boolean") return field(usual);
  const form = forms.find((each) => each.type ?? each.enum ?? each.const);
  if (form?.const !== undefined) return literal(form.const);
  if (form?.type === "number") return field(form.minimum ?? 0);
  if (form?.type === "boolean") return field(true);
  if (form?.type === "object") return `{ ${field()} }`;
  if (form?.type !== "array") return `"${field(usual)}"`;
  if (form.maxItems === undefined) return `[${field()}]`;
  return usual ? literal(usual) : `[${field(0)}${", 0".repeat(form.maxItems - 1)}]`;
}

function keyOptions(types: AssetTypes, root: Node | undefined, path: JsonPath, hasValue: boolean): Option[] {
  const present = keysOf(nodeAt(root, path));
  const members = new Map(formsAt(types, root, path).flatMap(({ properties = {} }) => Object.entries(properties)));
  return [...members]
    .filter(([key]) => !present.includes(key))
    .map(([key, schema]) => ({
      label: key,
      detail: schema.default === undefined ? undefined : compact(schema.default),
      info: schema.description,
      template: () => (hasValue ? literal(key) : `${literal(key)}: ${blankOf(formsOf(schema))}`),
    }));
}

function valueOptions(draft: Required<Draft>, root: Node | undefined, path: JsonPath, forms: Schema[]): Option[] {
  const typeOptions = (types: Schema[], write: (type: Schema) => string): Option[] =>
    types.map((type) => ({
      label: String(type.properties?.type.const),
      info: type.properties?.type.description,
      template: () => write(type),
    }));
  const named = path.at(-1) === "type" ? typesAmong(formsAt(draft.types, root, path.slice(0, -1))) : [];
  if (named.length > 0) return typeOptions(named, ({ properties }) => literal(properties?.type.const));

  const words = [
    ...forms.flatMap((form) => form.enum ?? (form.type === "boolean" ? [true, false] : [])),
    ...(forms.some(({ type }) => type === "string") ? ownNames(root, path) : []),
  ];
  return [
    ...typeOptions(typesAmong(forms), ({ properties }) => wholeObject(draft, path, properties?.type.const)),
    ...words.map((word) => ({ label: String(word), info: descriptionOf(forms), template: () => literal(word) })),
  ];
}

/** A node or director with a valid starting value in each field that it needs. */
function wholeObject({ text, types }: Required<Draft>, path: JsonPath, type: unknown): string {
  const { fields } = (path.at(-1) === "director" ? types.directors : types.nodes).find((each) => each.type === type)!;
  const names = readTree(text) ? namesFor({ text, types }, path) : [];
  const values = [...names, { rig: "" }].map(
    (each) => startingValue({ kind: "object", description: "", fields }, each) as object,
  );
  const fits = (value: object): boolean =>
    faultsOf({ text: setValue(text, path, { type, ...value }), types }).length === 0;
  const members = Object.entries(values.slice(0, names.length).find(fits) ?? values[0]).map(([key, value], index) => {
    const json = compact(value);
    // A snippet's field can hold no brace.
    return `, ${literal(key)}: ${/[{}]/.test(json) ? literal(value) : `\${${index + 1}:${json}}`}`;
  });
  return `{ "type": ${literal(type)}${members.join("") || "${}"} }`;
}

/** The names from the asset itself that suit a place. */
function ownNames(root: Node | undefined, path: JsonPath): string[] {
  const keys = path.filter((key) => typeof key === "string");
  const key = keys.at(-1) ?? "";
  const rigs = keysOf(childOf(root, "rigs"));
  if (key === "rig" || (keys[0] === "layers" && keys.length === 2)) return rigs;
  if (key === "curve") return keysOf(childOf(root, "parameters"));
  if (keys[0] === "director" && (key === "to" || key === "initial")) {
    const owners = path.map((_, length) => nodeAt(root, [...path.slice(0, length), "states"]));
    return keysOf(owners.filter(Boolean).at(-1));
  }
  if (key !== "from" && key !== "to") return [];
  const tags = rigs.flatMap((rig) => nodeAt(root, ["rigs", rig, "tags"])?.children ?? []);
  return [...new Set([...rigs, ...tags.map(({ value }) => String(value))])];
}
