import type { RigSource } from "../rigs/rigInstance.js";
import { ParameterSet } from "./parameterSet.js";

/**
 * After a reload, gives the newer form of a rig, with the values that it had of its own. It gives nothing for a rig
 * that the new asset lacks, which runs on as it was until it is blended out or removed.
 */
export function renewerOf(old: ParameterSet, next: ParameterSet): (source: RigSource) => RigSource | undefined {
  const { asset } = next;
  const renewed = new Map<RigSource["parameters"], ParameterSet>();
  return ({ choice: before, parameters }) => {
    const choice = before.asset === old.asset ? asset.counterpart(before) : undefined;
    if (!choice) return undefined;
    if (parameters === old.slots) return { choice, parameters: next.slots };
    const own = [...old.asset.parameterIndices].filter(([, index]) => parameters[index] !== old.slots[index]);
    const kept = own.filter(([name, at]) => asset.parameters.get(name)?.type === parameters[at].info.type);
    const values = Object.fromEntries(kept.map(([name, index]) => [name, parameters[index].goal]));
    if (!renewed.has(parameters)) renewed.set(parameters, new ParameterSet(asset, values, next));
    return { choice, parameters: renewed.get(parameters)?.slots ?? [] };
  };
}
