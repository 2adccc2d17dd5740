import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import {
  builtInNodes,
  CameraAssetError,
  CameraSystemEvaluator,
  defineNode,
  field,
  parseCameraAsset,
} from "babylon-gameplay-cameras";
import { isSameWord } from "../../model/grammar.js";
import { memberOf } from "./declarations.js";
import { type Place, valueOf } from "./place.js";

/**
 * What an expression or a curve would come to if its rig started now, with the game's parameters and a target at rest.
 * The library works it out, in a camera of its own. Undefined if it reads what only a director or the game's nodes know.
 */
export function valueInTrial(place: Place, kind: "number" | "boolean"): unknown {
  const { source, path } = place;
  let found: unknown;
  const reader = defineNode({
    type: "ValueReader",
    description: "Hands over its value.",
    fields: { value: kind === "number" ? field.number("The value.") : field.boolean("The value.") },
    update: (_, { value }) => void (found = value),
  });
  // A game's own nodes are left out, as running one might change the game.
  const builtInsOf = (rig: string): unknown[] =>
    [source.get(["rigs", rig, "nodes"])]
      .flat()
      .filter((node) => builtInNodes.some(({ type }) => isSameWord(type, memberOf(node, "type"))));
  const names = source.names(["rigs"]);
  const own = path[0] === "rigs" ? path[1] : names[0];
  const readerNode = { type: reader.type, value: valueOf(place) };
  const trial = {
    parameters: source.get(["parameters"]) ?? {},
    zones: source.get(["zones"]) ?? {},
    director: { type: "Single", rig: own },
    rigs: Object.fromEntries(
      names.map((rig) => [rig, { nodes: builtInsOf(rig).concat(rig === own ? readerNode : []) }]),
    ),
  };
  try {
    const asset = parseCameraAsset(JSON.stringify(trial), { nodes: [reader] });
    const { context } = source.workspace;
    const settable = Object.entries(context?.asset.parameters ?? {}).filter(
      ([name, { type }]) => type !== "trigger" && type === asset.parameters[name]?.type,
    );
    const parameters = Object.fromEntries(settable.map(([name]) => [name, context!.get(name)]));
    const evaluator = new CameraSystemEvaluator();
    evaluator.push(asset, { target: Vector3.Zero(), parameters });
    evaluator.update(0);
  } catch (error) {
    if (!(error instanceof CameraAssetError)) throw error;
  }
  return found;
}
