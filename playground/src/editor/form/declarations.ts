import { builtInDirectors, builtInNodes, createAssetSchema, type Field } from "babylon-gameplay-cameras";
import type { JsonPath } from "../jsonEdits.js";

/** A field of the library, or one of the places in an asset that only its schema describes. */
export interface FormField extends Omit<Field, "kind" | "item" | "fields"> {
  readonly kind: Field["kind"] | "node" | "director" | "orientation" | "json";
  readonly item?: FormField;
  readonly fields?: Readonly<Record<string, FormField>>;
  /** The type of a node or director. */
  readonly type?: string;
}

interface Schema {
  $ref?: string;
  type?: string;
  description?: string;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  maxItems?: number;
  enum?: string[];
  required?: string[];
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  definitions?: Record<string, Schema>;
}

const NOTE: FormField = { kind: "string", description: "A note for the reader." };
const NODE_EXTRAS: FormField["fields"] = {
  when: { kind: "boolean", description: "The node runs only while this holds.", default: true },
  id: { kind: "string", description: "Keeps the node's state through a reload." },
};

/** Type names and choices may be spelled in any case, with `-` or `_`. */
export function isSameWord(a: unknown, b: unknown): boolean {
  const plain = (word: unknown): string => String(word).trim().toLowerCase().replace(/[-_]/g, "");
  return typeof a === "string" && typeof b === "string" && plain(a) === plain(b);
}

export function memberOf(value: unknown, key: string | number): unknown {
  const isOwn = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return isOwn ? (value as Record<string, unknown>)[key] : undefined;
}

function fromSchema(outer: Schema, definitions: Record<string, Schema>): FormField {
  const name = (outer.allOf?.[0] ?? outer).$ref?.split("/").at(-1);
  const schema = { ...(name ? definitions[name] : {}), ...outer };
  const [, description, unit] = /^(.*?)(?: \((\S+)\))?$/s.exec(schema.description ?? "")!;
  const base = { description, unit, default: schema.default, min: schema.minimum, max: schema.maximum, literal: true };
  const inner = (part: Schema): FormField => fromSchema(part, definitions);
  const { type, anyOf, items, properties, additionalProperties } = schema;

  if (name === "node" || name === "director") return { ...base, kind: name };
  if (name === "points") return { ...base, kind: "curve" };
  if (schema.enum) return { ...base, kind: "choice", choices: schema.enum };
  if (anyOf?.[0].enum) return { ...base, kind: "orientation", choices: anyOf[0].enum, default: "auto" };
  if (anyOf?.[0].type === "boolean") return { ...base, kind: "boolean", literal: false, default: true };
  if (type === "number" || type === "boolean" || type === "string") return { ...base, kind: type };
  if (items) return schema.maxItems === 3 ? { ...base, kind: "vector" } : { ...base, kind: "list", item: inner(items) };
  if (additionalProperties) return { ...base, kind: "record", item: inner(additionalProperties) };
  if (!properties) return { ...base, kind: "json" };
  const members = Object.entries(properties).map(([key, part]): [string, FormField] => [
    key,
    { ...inner(part), required: schema.required?.includes(key) },
  ]);
  return { ...base, kind: "object", fields: Object.fromEntries(members) };
}

export function describeAsset(): FormField {
  const schema = createAssetSchema() as Schema;
  return fromSchema(schema, schema.definitions ?? {});
}

/** Gives a node or director the fields of its type, and an object the keys that may stand beside a rig's name. */
export function resolve(field: FormField, value: unknown): FormField {
  if (field.kind === "node" || field.kind === "director") {
    const isNode = field.kind === "node";
    const declarations: readonly Pick<FormField, "type" | "description" | "fields">[] = Object.values(
      isNode ? builtInNodes : builtInDirectors,
    );
    const written = value === undefined ? "Single" : memberOf(value, "type");
    const found = declarations.find(({ type }) => isSameWord(type, written));
    if (!found) return { kind: "object", description: "", fields: { type: { ...NOTE, description: "Its type." } } };
    const fields = { ...found.fields, ...(isNode && NODE_EXTRAS), description: NOTE };
    return resolve({ kind: "object", type: found.type, description: found.description, fields }, value);
  }
  const fields = { ...field.fields };
  for (const [key, { kind }] of Object.entries(fields)) {
    if (kind === "rig") fields.parameters = { kind: "json", description: "Values for that rig's parameters." };
    if (kind === "pick" && memberOf(value, "director") !== undefined) {
      if (memberOf(value, key) === undefined) delete fields[key];
      fields.director = { kind: "director", description: "Picks in place of a rig.", required: true };
    }
  }
  return field.fields ? { ...field, fields } : field;
}

/** The declaration of a place in an asset. */
export function fieldAt(root: FormField, data: unknown, path: JsonPath): FormField | undefined {
  let field: FormField | undefined = root;
  let value = data;
  for (const key of path) {
    field = field && (field.item ?? (memberOf(resolve(field, value).fields, key) as FormField | undefined));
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
