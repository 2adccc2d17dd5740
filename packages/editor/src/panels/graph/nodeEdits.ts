import { CameraAssetError, type Field, type NodeDefinition } from "babylon-gameplay-cameras";
import { compact, findNode, insertItem, type JsonPath, removeValue, setValue } from "../../model/jsonEdits.js";
import { childrenOf } from "./tree.js";
import { type AssetTypes, BUILT_IN_TYPES } from "../../model/assetTypes.js";

const NEW_RIG_NODES = [{ type: "Offset", offset: [0, 1.5, 0] }, { type: "BoomArm", length: 4 }, { type: "Occlusion" }];
const POINT_SPACING = 4;

/** The condition inside `false && (…)`, if that is the whole of `when`. */
function suspendedCondition(when: unknown): string | undefined {
  const inner = typeof when === "string" ? /^false && \((.*)\)$/s.exec(when)?.[1] : undefined;
  let depth = 0;
  for (const character of inner?.replace(/'[^']*'|"[^"]*"/g, "") ?? "") {
    depth += Number(character === "(") - Number(character === ")");
    if (depth < 0) return undefined;
  }
  return inner;
}

export const isDisabled = (when: unknown): boolean => when === false || suspendedCondition(when) !== undefined;

/** Disables or enables a node. Its own condition is kept in the text meanwhile. */
export function toggleNode(text: string, node: JsonPath): string {
  const path = [...node, "when"];
  const when: unknown = findNode(text, path)?.value;
  if (when === false) return removeValue(text, path);
  const condition = suspendedCondition(when);
  if (condition !== undefined) return setValue(text, path, condition === "true" || condition);
  return setValue(text, path, when === undefined ? false : `false && (${when})`);
}

function startingValue(field: Field, rig: string, index = 0): unknown {
  const { kind, min, max, item, fields = {}, choices } = field;
  switch (kind) {
    case "number":
    case "perAxis":
      return Math.min(Math.max(0, min ?? 0), max ?? Infinity);
    case "vector":
      return [0, 0, index * POINT_SPACING];
    case "vector2":
      return [0, index * POINT_SPACING];
    case "boolean":
      return true;
    case "choice":
      return choices?.[0];
    case "rig":
      return rig;
    case "variable":
      return "value";
    case "list":
      return Array.from({ length: min ?? 1 }, (_, at) => startingValue(item!, rig, at));
    case "object":
      return Object.fromEntries(
        Object.entries(fields).flatMap(([key, member]) => (member.required ? [[key, startingValue(member, rig)]] : [])),
      );
    default:
      return "target";
  }
}

function faultsOf(text: string, types: AssetTypes): string[] {
  try {
    types.parse(text);
    return [];
  } catch (error) {
    if (!(error instanceof CameraAssetError)) throw error;
    return error.issues.map(({ message }) => message);
  }
}

/** Adds a node with its required fields filled in. Throws if it cannot be done without a new fault. */
export function addNode(
  text: string,
  rig: string,
  index: number,
  { type, fields }: NodeDefinition,
  types: AssetTypes = BUILT_IN_TYPES,
): string {
  const known = new Set(faultsOf(text, types));
  const names = childrenOf(findNode(text, ["rigs"])).map(([name]) => String(name));
  let fault: string | undefined;
  // A node that runs a rig takes the first one that makes no cycle.
  for (const other of [...names.filter((name) => name !== rig), rig]) {
    const values = startingValue({ kind: "object", description: "", fields }, other) as object;
    const edited = insertItem(text, ["rigs", rig, "nodes"], index, { type, ...values });
    fault = faultsOf(edited, types).find((message) => !known.has(message));
    if (fault === undefined) return edited;
  }
  throw new Error(`A ${type} node cannot be added here. ${fault}`);
}

/** Adds a plain follow camera, one node a line. Throws if the name is empty or taken. */
export function addRig(text: string, name: string): string {
  const path = ["rigs", name];
  if (name === "") throw new Error("A rig needs a name.");
  if (findNode(text, path)) throw new Error(`There is already a rig named ${JSON.stringify(name)}.`);
  const edited = setValue(text, path, {});
  const { offset, length } = findNode(edited, path)!;
  const indent = /^[ \t]*/.exec(edited.slice(edited.lastIndexOf("\n", offset) + 1))![0];
  const nodes = NEW_RIG_NODES.map((node) => `    ${compact(node)}`).join(",\n");
  const rig = `{\n  "nodes": [\n${nodes}\n  ]\n}`.replaceAll("\n", `\n${indent}`);
  return edited.slice(0, offset) + rig + edited.slice(offset + length);
}
