import type { CompiledDirector, RigChoice } from "../asset/definition.js";
import type { Fields, FieldValues } from "../fields/field.js";
import { checkDeclaration, type Declaration } from "../rig/defineNode.js";
import type { DirectorFrame } from "../rig/frame.js";

/** The value of a `field.pick`: a rig, a combination of rigs, or a nested director. */
export interface RigPick {
  /** The rig's name. Empty for a nested director. */
  readonly name: string;
  /** @internal */
  readonly _choice?: RigChoice;
  /** @internal */
  readonly _director?: CompiledDirector;
}

export interface DirectorDefinition<TFields extends Fields = Fields, TState = unknown> extends Declaration<TFields> {
  /** Makes the director's state, as plain data. A nested director starts again each time that it is picked anew. */
  start?(fields: FieldValues<TFields>, frame: DirectorFrame): TState;

  /** Gives one of its `field.pick` values or a rig's name. If it gives nothing, the last rig stays. */
  pick(fields: FieldValues<TFields>, frame: DirectorFrame, state: TState): RigPick | string | null | undefined;

  /** Says why it picked as it did, for `inspect()`. */
  explain?(fields: FieldValues<TFields>, state: TState): string;
}

/** Declares a type of director. Pass it to `parseCameraAsset` in `directors`. */
export function defineDirector<TFields extends Fields, TState = undefined>(
  definition: DirectorDefinition<TFields, TState>,
): DirectorDefinition<TFields, TState> {
  return checkDeclaration(definition, "pick", ["type", "description", "director"]);
}
