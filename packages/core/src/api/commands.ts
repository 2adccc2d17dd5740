import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AssetDefinition } from "../asset/definition.js";
import type { TransitionOptions } from "../contracts/transitions.js";
import type { Target } from "../contracts/world.js";
import type { ParameterValues } from "../runtime/contexts/parameterSet.js";
import type { FrameState } from "../runtime/frameState.js";

type Values = Readonly<Record<string, never>>;

export type NamedTargets<TTarget> = (readonly [name: string, TTarget | TTarget[]])[];

/** Where a pushed context stands. The parent is an id. */
interface Standing {
  priority?: number;
  parent?: number;
  realTime?: boolean;
}

/** A call that a program made, with its assets and targets in some form. All but the last two name a context's id. */
export type Command<TAsset = AssetDefinition, TTarget = Target | null> =
  | [kind: "push", id: number, TAsset, targets: NamedTargets<TTarget>, parameters: Values, TransitionOptions & Standing]
  | [kind: "priority", id: number, priority: number]
  | [kind: "setCarrier", id: number, TTarget, time: number]
  | [kind: "setUp", id: number, up: number[] | null, time: number]
  | [kind: "set", id: number, name: string, value: unknown]
  | [kind: "fire", id: number, name: string]
  | [kind: "setTarget", id: number, name: string, TTarget | TTarget[], TransitionOptions]
  | [
      kind: "addRig",
      id: number,
      rigId: number,
      names: readonly string[],
      layer: string,
      TAsset | null,
      parameters: Values | null,
      TransitionOptions,
      targets?: NamedTargets<TTarget>,
    ]
  | [kind: "removeRig", id: number, rigId: number, TransitionOptions]
  | [kind: "setView", id: number, view: object]
  | [kind: "seek", id: number, time: number]
  | [kind: "reload", id: number, TAsset]
  | [kind: "activate" | "remove", id: number, TransitionOptions]
  | [kind: "warp", delta: number[]]
  | [kind: "impulse", position: number[] | null, strength: number, radius: number, duration: number, frequency: number];

/** Every call that changes what the system will do leaves through here, once it has been made. */
export function announce({ tap }: FrameState, ...command: Command): void {
  tap?.noteCommand(command);
}

/** Values that a program gave, as JSON can hold them. */
export function valuesOf(values: ParameterValues): Values {
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    value instanceof Vector3 ? value.asArray() : value,
  ]);
  return Object.fromEntries(entries) as Values;
}
