import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { field } from "../contracts/field.js";
import type { ParameterInfo } from "../contracts/parameters.js";
import { constant, type Expression, type Names, type Read, Uses } from "../expressions/expression.js";
import type { JsonNode } from "../json/jsonNode.js";
import type { FieldCompiler } from "./fieldCompiler.js";

function readOverride(compiler: FieldCompiler, node: JsonNode, { type, min, max }: ParameterInfo): Expression {
  if (type === "number") return compiler.number(node, { min, max });
  if (type === "curve") return compiler.curve(node);
  if (type === "string") return constant(type, compiler.text(node));
  if (type !== "vector") return compiler.condition(node);
  const parts = compiler.components(node, field.vector("", { min, max }));
  const [x, y, z] = parts.map((part) => part.read);
  const vector = new Vector3();
  const read: Read<Vector3> = (scope) => vector.set(x(scope), y(scope), z(scope));
  const size = parts.reduce((total, part) => total + (part.size ?? 1), 0);
  return { type, read, uses: parts.reduce<number>((uses, part) => uses | part.uses, Uses.other), size };
}

/** The names that a rig sees when it is used inside another: its user's, with some parameters replaced. */
export function overrideNames(
  compiler: FieldCompiler,
  overrides: JsonNode | undefined,
  declared: ReadonlyMap<string, ParameterInfo>,
): Names {
  const outer = compiler.names;
  const own = new Map<string, Expression>();
  for (const [name, node] of compiler.members(overrides)) {
    const info = declared.get(name);
    if (info) own.set(name, readOverride(compiler, node, info));
    else compiler.faults.addUnknown(node, "parameter", name, declared.keys(), node.keyOffset);
  }
  return own.size > 0 ? { get: (name) => own.get(name) ?? outer.get(name), keys: () => outer.keys() } : outer;
}
