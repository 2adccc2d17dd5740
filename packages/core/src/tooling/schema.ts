import type { AssetTypes } from "../asset/assetTypes.js";
import {
  assetFields,
  curveValueFields,
  directorFields,
  fieldsBeside,
  type GrammarField,
  type GrammarFields,
  nodeFields,
  transition,
} from "../asset/grammar.js";
import type { Declaration } from "../contracts/defineNode.js";
import { descriptionOf } from "./grammarHelp.js";

type Schema = Record<string, unknown>;

const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
const described = (description: string, schema: Schema): Schema =>
  "$ref" in schema ? { description, allOf: [schema] } : { description, ...schema };
const listOf = (items: Schema, minItems?: number): Schema => ({ type: "array", items, minItems });
const tupleOf = (items: Schema, size: number): Schema => ({ ...listOf(items, size), maxItems: size });
const anyOf = (...forms: Schema[]): Schema => (forms.length > 1 ? { anyOf: forms } : forms[0]);
const objectOf = (properties: Schema, required: string[] = []): Schema => ({
  type: "object",
  properties,
  required: required.length > 0 ? required : undefined,
  additionalProperties: false,
});

const VALUE_KINDS = ["number", "boolean", "string", "vector", "curve"] as const;

/** The parts of the grammar that the schema writes once, under `definitions`. */
const NAMED = new Map([
  [assetFields.parameters.item as GrammarField, "parameter"],
  [transition, "transition"],
  [assetFields.rigs.item as GrammarField, "rig"],
]);

function valueSchema(field: GrammarField): Schema {
  const or = (literal: Schema, ...computed: Schema[]): Schema =>
    field.literal ? literal : anyOf(literal, ...computed);
  const name = { type: "string" };
  const number = or({ type: "number", minimum: field.min, maximum: field.max }, name, ref("curveValue"));
  // Editors offer the first form, and a curve's input is seldom a constant.
  if (field === curveValueFields.of) return anyOf(name, { type: "number" }, ref("curveValue"));
  switch (field.kind) {
    case "number":
      return field.literal && field.min !== undefined && field.min === field.max ? { const: field.min } : number;
    case "boolean":
      return or({ type: "boolean" }, name);
    case "string":
    case "variable":
    case "rig":
      return name;
    case "choice":
      return { enum: field.choices };
    case "vector":
      return or(tupleOf(number, 3), name);
    case "vector2":
      return tupleOf(number, 2);
    case "perAxis":
      return anyOf(number, tupleOf(number, 3));
    case "curve":
      return or(ref("points"), name);
    case "pick":
    case "rigNames":
      return ref("rigNames");
    case "node":
    case "director":
      return ref(field.kind);
    case "overrides":
      return { type: "object" };
    case "value":
      return anyOf(...VALUE_KINDS.map((kind) => valueSchema({ kind, description: "", literal: true })));
    case "either":
      return anyOf(...(field.forms ?? []).map(fieldSchema));
    case "list":
      return listOf(fieldSchema(field.item as GrammarField), field.min);
    case "record":
      return {
        type: "object",
        additionalProperties: fieldSchema(field.item as GrammarField),
        minProperties: field.min,
      };
    case "object":
      return fieldsSchema(field.fields ?? {});
  }
}

function fieldSchema(field: GrammarField): Schema {
  const name = NAMED.get(field);
  const schema = name ? ref(name) : valueSchema(field);
  const description = descriptionOf(field) + (field.unit ? ` (${field.unit})` : "");
  return { ...(description ? described(description, schema) : schema), default: field.default };
}

function propertiesOf(fields: GrammarFields): Schema {
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, fieldSchema(field)]));
}

function fieldsSchema(fields: GrammarFields, common: Schema = {}): Schema {
  const entries = Object.entries(fields);
  const properties = { ...common, ...propertiesOf({ ...fields, ...fieldsBeside(fields) }) };
  const required = entries.filter(([, field]) => field.required && field.kind !== "pick").map(([key]) => key);
  const pick = entries.find(([, field]) => field.kind === "pick");
  const oneOf = pick?.[1].required ? [{ required: [pick[0]] }, { required: ["director"] }] : undefined;
  return { ...objectOf(properties, required), oneOf };
}

/** Branching on `type`, unlike `oneOf`, makes editors complete and complain about that type alone. */
function typedSchema(table: ReadonlyMap<string, Declaration>, common: GrammarFields): Schema {
  const declarations = [...table.values()];
  return {
    type: "object",
    required: Object.keys(common).filter((key) => common[key].required),
    properties: { type: { enum: declarations.map(({ type }) => type) } },
    allOf: declarations.map(({ type, description, fields }) => ({
      if: { required: ["type"], properties: { type: { const: type } } },
      then: fieldsSchema(fields, { ...propertiesOf(common), type: { description, const: type } }),
    })),
  };
}

export function schemaOf(types: AssetTypes): Record<string, unknown> {
  const name = { type: "string" };
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Camera asset",
    ...fieldsSchema(assetFields),
    definitions: {
      points: listOf(tupleOf({ type: "number" }, 2), 1),
      curveValue: fieldsSchema(curveValueFields),
      rigNames: anyOf(name, listOf(name, 1)),
      ...Object.fromEntries([...NAMED].map(([field, key]) => [key, valueSchema(field)])),
      node: typedSchema(types.nodes, nodeFields),
      director: typedSchema(types.directors, directorFields),
    },
  };
  // Drops the keys that are undefined.
  return JSON.parse(JSON.stringify(schema)) as Schema;
}
