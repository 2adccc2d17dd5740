import { ASSET_VERSION } from "../asset/assetCompiler.js";
import type { AssetTypes } from "../asset/assetTypes.js";
import { blendFields } from "../asset/blend.js";
import { zoneFields } from "../asset/zones.js";
import type { Declaration } from "../contracts/defineNode.js";
import type { Field, Fields } from "../contracts/field.js";
import { PARAMETER_TYPES } from "../contracts/parameters.js";
import { ORIENTATION_WORDS } from "../contracts/transitions.js";

type Schema = Record<string, unknown>;

const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
const described = (description: string, schema: Schema): Schema =>
  "$ref" in schema ? { description, allOf: [schema] } : { description, ...schema };
const text = (description: string): Schema => ({ description, type: "string" });
const listOf = (items: Schema, minItems?: number): Schema => ({ type: "array", items, minItems });
const tupleOf = (items: Schema, size: number): Schema => ({ ...listOf(items, size), maxItems: size });
const anyOf = (...forms: Schema[]): Schema => (forms.length > 1 ? { anyOf: forms } : forms[0]);
const objectOf = (properties: Schema, required: string[] = []): Schema => ({
  type: "object",
  properties,
  required: required.length > 0 ? required : undefined,
  additionalProperties: false,
});

function valueSchema(field: Field): Schema {
  const or = (literal: Schema, ...computed: Schema[]): Schema =>
    field.literal ? literal : anyOf(literal, ...computed);
  const name = { type: "string" };
  const number = or({ type: "number", minimum: field.min, maximum: field.max }, name, ref("curveValue"));
  switch (field.kind) {
    case "number":
      return number;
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
      return ref("rigNames");
    case "list":
      return listOf(fieldSchema(field.item as Field), field.min);
    case "record":
      return { type: "object", additionalProperties: fieldSchema(field.item as Field), minProperties: field.min };
    case "object":
      return fieldsSchema(field.fields ?? {});
  }
}

function fieldSchema(field: Field): Schema {
  const description = field.unit ? `${field.description} (${field.unit})` : field.description;
  return { ...described(description, valueSchema(field)), default: field.default };
}

function fieldsSchema(fields: Fields, common: Schema = {}): Schema {
  const entries = Object.entries(fields);
  const properties: Schema = {
    ...common,
    ...Object.fromEntries(entries.map(([key, field]) => [key, fieldSchema(field)])),
  };
  const required = entries.filter(([, field]) => field.required && field.kind !== "pick").map(([key]) => key);
  const pick = entries.find(([, field]) => field.kind === "pick");
  if (entries.some(([, field]) => field.kind === "rig")) {
    properties.parameters = { description: "Values, or expressions, for that rig's parameters.", type: "object" };
  }
  if (!pick) return objectOf(properties, required);
  const director = described("A director that picks in place of a rig.", ref("director"));
  const oneOf = pick[1].required ? [{ required: [pick[0]] }, { required: ["director"] }] : undefined;
  return { ...objectOf({ ...properties, director }, required), oneOf };
}

/** Branching on `type`, unlike `oneOf`, makes editors complete and complain about that type alone. */
function typedSchema(table: ReadonlyMap<string, Declaration>, common: Schema): Schema {
  const declarations = [...table.values()];
  const frame = { description: text("A note for the reader."), ...common };
  return {
    type: "object",
    required: ["type"],
    properties: { type: { enum: declarations.map(({ type }) => type) } },
    allOf: declarations.map(({ type, description, fields }) => ({
      if: { required: ["type"], properties: { type: { const: type } } },
      then: fieldsSchema(fields, { type: { description, const: type }, ...frame }),
    })),
  };
}

export function schemaOf(types: AssetTypes): Record<string, unknown> {
  const number = { type: "number" };
  const name = { type: "string" };
  const seconds = { ...number, minimum: 0 };
  const when = described("A boolean expression.", anyOf({ type: "boolean" }, name));
  const transitions = (description: string): Schema => described(description, listOf(ref("transition")));
  const layer = (description: string): Schema =>
    described(description, listOf(anyOf(ref("rigNames"), objectOf({ rig: ref("rigNames"), when }, ["rig"]))));
  const parameterValue = anyOf(number, { type: "boolean" }, name, tupleOf(number, 3), ref("points"));

  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Camera asset",
    ...objectOf(
      {
        $schema: name,
        version: { description: "The version of the format.", const: ASSET_VERSION },
        description: text("What the asset is for."),
        parameters: described("Values that the game sets.", { type: "object", additionalProperties: ref("parameter") }),
        director: described("Picks the Main rig.", ref("director")),
        rigs: described("The rigs, by name.", { type: "object", minProperties: 1, additionalProperties: ref("rig") }),
        transitions: transitions("How one rig gives way to another."),
        enter: transitions("How this asset takes over from another context."),
        exit: transitions("How this asset gives way to another context."),
        layers: described(
          "Rigs that the asset turns on by itself.",
          objectOf({
            base: layer("They run before the Main rigs."),
            global: layer("They run after the Main rigs, for shakes."),
            visual: layer("They run last, for looks."),
            muteGlobal: described("Silences Global and impulses while this asset is on top.", { type: "boolean" }),
          }),
        ),
        zones: described("Boxes and spheres, for inside('name').", {
          type: "object",
          additionalProperties: fieldsSchema(zoneFields),
        }),
      },
      ["rigs"],
    ),
    definitions: {
      points: listOf(tupleOf(number, 2), 1),
      curveValue: objectOf(
        {
          of: described("The curve's input.", anyOf(name, number, ref("curveValue"))),
          curve: described("[x, y] points, or a curve parameter's name.", anyOf(ref("points"), name)),
        },
        ["of", "curve"],
      ),
      rigNames: anyOf(name, listOf(name, 1)),
      parameter: anyOf(
        parameterValue,
        objectOf({
          type: { description: "By default, the type of the default.", enum: PARAMETER_TYPES },
          default: parameterValue,
          min: number,
          max: number,
          time: described("Smooths changes. (s)", seconds),
          description: text("What the parameter is for."),
        }),
      ),
      transition: objectOf({
        from: text("The old rig's name or tag."),
        to: text("The new rig's name or tag."),
        when,
        blend: described("How the weight shifts.", fieldsSchema(blendFields)),
        orientation: described(
          "How the new rig's arm is aimed.",
          anyOf(
            { enum: ORIENTATION_WORDS },
            objectOf({ heading: text("A target to face as.") }, ["heading"]),
            objectOf({ lookAt: text("A target to look at.") }, ["lookAt"]),
          ),
        ),
      }),
      rig: objectOf(
        {
          description: text("What the rig is for."),
          tags: described("Names that transitions and weight() also know it by.", listOf(name)),
          nodes: described("They run in order.", listOf(ref("node"))),
          enter: transitions("How this rig blends in."),
          exit: transitions("How this rig blends out."),
          duration: described("How long it stays once it is added to a layer. (s)", seconds),
        },
        ["nodes"],
      ),
      node: typedSchema(types.nodes, {
        when: { ...when, description: "The node runs only while this holds." },
        id: text("Keeps the node's state through a reload."),
      }),
      director: typedSchema(types.directors, {}),
    },
  };
  // Drops the keys that are undefined.
  return JSON.parse(JSON.stringify(schema)) as Schema;
}
