import { assetGrammar, type ParameterInfo } from "babylon-gameplay-cameras";
import type { AssetTypes } from "../../model/assetTypes.js";
import { type GrammarField, isSameWord } from "../../model/grammar.js";
import type { JsonPath } from "../../model/jsonEdits.js";

export interface FormField extends GrammarField {
  /** The type of a node or director. */
  readonly type?: string;
}

export const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function memberOf(value: unknown, key: string | number): unknown {
  const isOwn = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return isOwn ? (value as Record<string, unknown>)[key] : undefined;
}

/** Of an object that may be written as one of its members alone, as a parameter or a layer's entry may: that member's key. */
export function shortKeyOf({ forms: [short, long] = [] }: FormField): string | undefined {
  return Object.entries(long?.fields ?? {}).find(([, { kind }]) => kind === short.kind)?.[0];
}

/** The field that takes a parameter's values. */
export function fieldOfParameter({ type, min, max, description = "" }: Omit<ParameterInfo, "default">): FormField {
  return { kind: type === "trigger" ? "boolean" : type, min, max, description };
}

/** Gives a node or director the fields of its type, and an object the keys that may stand beside a rig's name. */
export function resolve(field: FormField, value: unknown, types: AssetTypes): FormField {
  if (shortKeyOf(field)) return { ...field.forms![1], description: field.description };
  if (field.kind === "node" || field.kind === "director") {
    const isNode = field.kind === "node";
    const declarations: readonly Pick<FormField, "type" | "description" | "fields">[] = isNode
      ? types.nodes
      : types.directors;
    const found = declarations.find(({ type }) => isSameWord(type, memberOf(value, "type")));
    const { type, description, ...common } = isNode ? assetGrammar.node : assetGrammar.director;
    const choice: FormField = { ...type, kind: "choice", choices: declarations.map((each) => each.type!) };
    if (!found) return { kind: "object", description: "", fields: { type: choice } };
    const fields = { ...(!isNode && { type: choice }), ...found.fields, ...common, description };
    return resolve({ kind: "object", type: found.type, description: found.description, fields }, value, types);
  }
  const fields = { ...field.fields };
  for (const [key, member] of Object.entries(fields)) {
    for (const [name, beside] of Object.entries(assetGrammar.fieldsBeside({ [key]: member }))) {
      if (member.kind !== "pick") {
        fields[name] = beside;
      } else if (memberOf(value, name) !== undefined) {
        // It stands in place of the pick, so it shows only where it is written.
        if (memberOf(value, key) === undefined) delete fields[key];
        fields[name] = beside;
      }
    }
  }
  return field.fields ? { ...field, fields } : field;
}

/** The declaration of a place in an asset. */
export function fieldAt(data: unknown, path: JsonPath, types: AssetTypes): FormField | undefined {
  let field: FormField | undefined = assetGrammar.asset;
  let value = data;
  for (const key of path) {
    field = field && (field.item ?? (memberOf(resolve(field, value, types).fields, key) as FormField | undefined));
    value = memberOf(value, key);
  }
  return field;
}
