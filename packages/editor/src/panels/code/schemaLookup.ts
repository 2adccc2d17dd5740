import type { AssetTypes } from "../../model/assetTypes.js";
import type { Node } from "jsonc-parser";
import { isSameWord } from "../../model/grammar.js";
import type { JsonPath } from "../../model/jsonEdits.js";
import { childOf } from "./syntax.js";

/** The part of JSON Schema that the asset's schema uses. */
export interface Schema {
  $ref?: string;
  /** What `$ref` names. `schemaFor` fills it in. */
  referred?: Schema;
  definitions?: Record<string, Schema>;
  description?: string;
  type?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  maxItems?: number;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  if?: Schema;
  then?: Schema;
}

const schemas = new WeakMap<AssetTypes, Schema>();

/** The schema of an asset that may name these types. */
function schemaFor(types: AssetTypes): Schema {
  const known = schemas.get(types);
  if (known) return known;
  const references: Schema[] = [];
  const schema = JSON.parse(JSON.stringify(types.createSchema()), (_, value: Schema | null) => {
    if (typeof value?.$ref === "string") references.push(value);
    return value;
  }) as Schema;
  for (const each of references) each.referred = schema.definitions?.[each.$ref!.replace("#/definitions/", "")];
  schemas.set(types, schema);
  return schema;
}

/** A schema and every form that it allows. Of the branches by `type`, only the one that `node` names. */
export function formsOf(schema: Schema, node?: Node): Schema[] {
  if (schema.if && !isSameWord(schema.if.properties?.type.const, childOf(node, "type")?.value)) return [];
  const inner = [schema.referred, schema.then, ...(schema.allOf ?? []), ...(schema.anyOf ?? [])];
  return [schema, ...inner.flatMap((form) => (form ? formsOf(form, node) : []))];
}

/** Every form that the value at a path may take. */
export function formsAt(types: AssetTypes, root: Node | undefined, path: JsonPath): Schema[] {
  let node = root;
  let forms = formsOf(schemaFor(types));
  for (const key of path) {
    node = childOf(node, key);
    forms = forms.flatMap(({ items, properties = {}, additionalProperties }) => {
      const member = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
      const schema = typeof key === "number" ? items : member;
      return schema ? formsOf(schema, node) : [];
    });
  }
  return forms;
}

/** The schema of each node or director type, where one of those may stand. */
export function typesAmong(forms: Schema[]): Schema[] {
  return forms.flatMap(({ allOf = [] }) => allOf.flatMap(({ then }) => then ?? []));
}

export function descriptionOf(forms: Schema[]): string | undefined {
  return forms.find(({ description }) => description)?.description;
}
