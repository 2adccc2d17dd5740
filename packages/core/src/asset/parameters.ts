import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PARAMETER_TYPES, type ParameterInfo, type ParameterValue } from "../contracts/parameters.js";
import { type Expression, Uses } from "../expressions/expression.js";
import { CameraAssetError } from "../json/issues.js";
import { Faults, type JsonNode, readValue } from "../json/jsonNode.js";
import { quote } from "../support/names.js";
import { parameterFields } from "./grammar.js";
import { asNumber, ValueReader } from "./valueReader.js";

function inferType({ value }: JsonNode): ParameterInfo["type"] {
  if (Array.isArray(value)) return Array.isArray(value[0]?.value) ? "curve" : "vector";
  if (typeof value === "boolean") return "boolean";
  return typeof value === "string" && asNumber(value) === undefined ? "string" : "number";
}

function readLiteral(reader: ValueReader, node: JsonNode, type: ParameterInfo["type"]): ParameterValue {
  if (type === "number") return reader.literalNumber(node);
  if (type === "string") return reader.text(node) ?? "";
  if (type === "vector") return Object.freeze(reader.literalNumbers(node, 3) as [number, number, number]);
  if (type === "curve") return Object.freeze(reader.literalCurve(node).points.map((point) => Object.freeze(point)));
  reader.condition(node, { literal: true });
  return node.value === true;
}

/** Reads a declaration in its short or long form. */
export function readParameter(reader: ValueReader, node: JsonNode): ParameterInfo {
  const { faults } = reader;
  const isLong = node.value instanceof Map;
  if (isLong) reader.members(node, Object.keys(parameterFields));
  const declared = reader.word(node.get("type"), "parameter type", PARAMETER_TYPES);
  const isTrigger = declared === "trigger" || (node.get("type") && !declared);
  const initial = !isLong ? node : isTrigger ? node.get("default") : reader.required(node, "default");
  const type = declared ?? (initial ? inferType(initial) : isTrigger ? "trigger" : "number");
  const value = initial ? readLiteral(reader, initial, type) : false;
  const info: { -readonly [Key in keyof ParameterInfo]: ParameterInfo[Key] } = { type, default: value };
  for (const key of ["min", "max", "time"] as const) {
    const option = node.get(key);
    if (!option) continue;
    if (type !== "number" && type !== "vector") faults.add(option, `A ${type} parameter takes no "${key}".`);
    info[key] = reader.literalNumber(option, key === "max" ? { min: info.min } : parameterFields[key]);
  }
  if (initial && typeof value === "number" && !Number.isNaN(value)) reader.literalNumber(initial, info);
  if (initial && type === "trigger" && value) faults.add(initial, "A trigger starts as false.");
  const description = reader.text(node.get("description"));
  if (description !== undefined) info.description = description;
  return Object.freeze(info);
}

export function parameterExpression({ type }: ParameterInfo, index: number): Expression {
  return {
    type: type === "trigger" ? "boolean" : type,
    read: (scope) => scope.parameters[index].value,
    uses: type === "trigger" ? Uses.trigger : Uses.other,
  };
}

/** Checks a value that a program gives for a parameter, and copies it. */
export function checkParameter(name: string, info: ParameterInfo, given: unknown): ParameterValue {
  const { type } = info;
  if (type === "trigger") throw new TypeError(`Parameter ${quote(name)} is a trigger: use fire().`);
  // Games set these in every frame, so they take the short way.
  if (typeof given === type && (type !== "number" || Number.isFinite(given))) return given as ParameterValue;
  if (type === "vector" || type === "curve") {
    const reader = new ValueReader(new Faults());
    try {
      const node = readValue(given instanceof Vector3 ? given.asArray() : given, reader.faults);
      const value = readLiteral(reader, node, type);
      reader.faults.throwIfAny();
      return value;
    } catch (error) {
      const cause = error instanceof CameraAssetError ? error.issues[0].message : String(error);
      throw new TypeError(`Parameter ${quote(name)} takes a ${type}. ${cause}`, { cause: error });
    }
  }
  const found = typeof given === "string" ? quote(given) : String(given);
  throw new TypeError(`Parameter ${quote(name)} takes a ${type === "number" ? "finite " : ""}${type}, not ${found}.`);
}
