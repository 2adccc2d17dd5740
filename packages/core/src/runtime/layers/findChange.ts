import type { Change, Transition } from "../../asset/definition.js";
import type { RigInstance } from "../rigs/rigInstance.js";

/** Fills what `change` lacks from the first of `owner`'s transitions that match. */
export function completeChange(
  change: Change,
  transitions: readonly Transition[],
  owner: RigInstance,
  from: RigInstance | undefined,
  to: RigInstance | undefined,
): Change {
  for (const transition of transitions) {
    if (transition.from !== undefined && !from?.choice.labels.has(transition.from)) continue;
    if (transition.to !== undefined && !to?.choice.labels.has(transition.to)) continue;
    if (!owner.holds(transition.when)) continue;
    change.blend ??= transition.blend;
    change.orientation ??= transition.orientation;
    change.merge ??= transition.merge;
  }
  return change;
}

/** Searches the transitions between two Main rigs, most particular first. A rig that was only covered is not entered. */
export function findChange(call: Change, from: RigInstance, to: RigInstance, wasCovered: boolean): Change {
  const change = { ...call };
  if (wasCovered) return completeChange(change, from.choice.asset.exit, from, from, to);
  if (from.context !== to.context) {
    completeChange(change, to.choice.asset.enter, to, from, to);
    completeChange(change, from.choice.asset.exit, from, from, to);
  }
  completeChange(change, from.choice.exit, from, from, to);
  completeChange(change, to.choice.enter, to, from, to);
  return completeChange(change, to.choice.asset.transitions, to, from, to);
}
