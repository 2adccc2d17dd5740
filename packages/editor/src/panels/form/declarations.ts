import { assetGrammar } from "babylon-gameplay-cameras";
import { type GrammarField, isSameWord } from "../../model/grammar.js";
import type { JsonPath } from "../../model/jsonEdits.js";
import type { AssetTypes } from "../../model/assetTypes.js";

export interface FormField extends GrammarField {
  /** The type of a node or director. */
  readonly type?: string;
}

export function memberOf(value: unknown, key: string | number): unknown {
  const isOwn = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return isOwn ? (value as Record<string, unknown>)[key] : undefined;
}

/** Gives a node or director the fields of its type, and an object the keys that may stand beside a rig's name. */
export function resolve(field: FormField, value: unknown, types: AssetTypes): FormField {
  if (field.kind === "node" || field.kind === "director") {
    const isNode = field.kind === "node";
    const declarations: readonly Pick<FormField, "type" | "description" | "fields">[] = Object.values(
      isNode ? types.nodes : types.directors,
    );
    const written = value === undefined ? "Single" : memberOf(value, "type");
    const found = declarations.find(({ type }) => isSameWord(type, written));
    const { type, description, ...common } = isNode ? assetGrammar.node : assetGrammar.director;
    if (!found) return { kind: "object", description: "", fields: { type } };
    const fields = { ...found.fields, ...common, description };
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
        fields[name] = { ...beside, required: true };
      }
    }
  }
  return field.fields ? { ...field, fields } : field;
}

/** The declaration of a place in an asset. */
export function fieldAt(root: FormField, data: unknown, path: JsonPath, types: AssetTypes): FormField | undefined {
  let field: FormField | undefined = root;
  let value = data;
  for (const key of path) {
    field = field && (field.item ?? (memberOf(resolve(field, value, types).fields, key) as FormField | undefined));
    value = memberOf(value, key);
  }
  return field;
}

/** The least that can be written for a field, to start from. */
export function starter(field: FormField, rigs: readonly string[]): unknown {
  if (field.default !== undefined) return field.default;
  const zero = Math.max(field.min ?? 0, 0);
  const required = Object.entries(field.fields ?? {}).filter(([, member]) => member.required);
  const byKind: Partial<Record<FormField["kind"], unknown>> = {
    number: zero,
    perAxis: zero,
    boolean: true,
    choice: field.choices?.[0],
    vector: [zero, zero, zero],
    vector2: [zero, zero],
    curve: [0, 1].map((at) => [at, at]),
    list: [],
    record: {},
    object: Object.fromEntries(required.map(([key, member]) => [key, starter(member, rigs)])),
    pick: rigs[0],
    rig: rigs[0],
  };
  return byKind[field.kind] ?? "";
}
