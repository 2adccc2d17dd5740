import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CameraAsset } from "../asset/cameraAsset.js";
import { checkChange, transitionOf } from "../asset/transitions.js";
import type { TransitionOptions } from "../contracts/transitions.js";
import type { Target } from "../contracts/world.js";
import { requireFinite } from "../maths/scalars.js";
import { ContextState } from "../runtime/contexts/contextState.js";
import { ParameterSet } from "../runtime/contexts/parameterSet.js";
import type { Pipeline } from "../runtime/pipeline.js";
import { CameraContext, type ParameterInput } from "./cameraContext.js";
import { announce, valuesOf } from "./commands.js";
import { resolveTargets } from "./namedTargets.js";

export interface PushOptions<TSource = Target | Vector3> extends TransitionOptions {
  /** The main target. */
  target?: TSource | null;
  /** Named targets. A list is a group. */
  targets?: Readonly<Record<string, TSource | readonly TSource[] | null>>;
  parameters?: Readonly<Record<string, ParameterInput>>;
  /** The stack is ordered by this, and then by recency. By default 0. */
  priority?: number;
  /** Makes it a child, which directs in its parent's place whenever it picks a rig with enough priority. */
  parent?: CameraContext<never> | CameraContext<TSource>;
  /** Whether it, and the blends to and from it, ignore `timeScale`. By default false, or as its parent. */
  realTime?: boolean;
}

/** Makes a context and puts it on the stack. Options that are refused change nothing. */
export function pushContext<TSource>(
  pipeline: Pipeline,
  asset: CameraAsset,
  options: PushOptions<TSource>,
  toTarget: (source: TSource) => Target,
): CameraContext<TSource> {
  const change = checkChange("push", options, "target", "targets", "parameters", "priority", "parent", "realTime");
  const parent = parentOf(pipeline, options);
  const { priority = 0, realTime = parent?.isRealTime ?? false } = options;
  requireFinite(priority, "priority");
  if (typeof realTime !== "boolean") throw new TypeError("realTime must be true or false.");
  const parameters = new ParameterSet(asset._definition, options.parameters);
  const targets = resolveTargets({ ...options.targets, ...(options.target && { target: options.target }) }, toTarget);
  const state = new ContextState(pipeline, asset, parameters, null);
  const context = new CameraContext<TSource>(state, toTarget);
  for (const [name, target] of targets) state.setTarget(name, target);
  state.priority = priority;
  state.isRealTime = realTime;
  state.frame.isMixed ||= realTime;
  parent?.adopt(state);
  pipeline.raise(state, change);
  announce(state.frame, "push", state.id, state.definition, targets, valuesOf(options.parameters ?? {}), {
    ...transitionOf(options),
    priority: options.priority,
    parent: parent?.id,
    realTime: options.realTime,
  });
  return context;
}

function parentOf<TSource>(pipeline: Pipeline, { parent }: PushOptions<TSource>): ContextState | undefined {
  if (parent === undefined) return undefined;
  if (parent?._state?.pipeline !== pipeline)
    throw new TypeError("A parent must be a context of the same camera system.");
  if (parent._state.isRemoved) throw new Error("Cannot push a child onto a camera context that was removed.");
  return parent._state;
}
