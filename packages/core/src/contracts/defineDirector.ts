import { checkDeclaration, type Declaration } from "./defineNode.js";
import type { Fields, FieldValues, RigPick } from "./field.js";
import type { DirectorFrame } from "./nodeFrame.js";
import type { SequenceControl } from "./sequenceHandle.js";

export interface DirectorDefinition<TFields extends Fields = Fields, TState = unknown> extends Declaration<TFields> {
  /** Makes the director's state, as plain data. A nested director starts again each time that it is picked anew. */
  start?(fields: FieldValues<TFields>, frame: DirectorFrame): TState;

  /** Gives one of its `field.pick` values or a rig's name. If it gives nothing, the last rig stays. */
  pick(fields: FieldValues<TFields>, frame: DirectorFrame, state: TState): RigPick | string | null | undefined;

  /** The name of a target that it casts to or from, whose own bodies then do not block. It is asked once, at load. */
  watches?(fields: FieldValues<TFields>): string;

  /** The priority of what it last picked, which a child context must match to take over. By default 0. */
  priority?(fields: FieldValues<TFields>, state: TState): number;

  /** Says why it picked as it did, for `inspect()`. */
  explain?(fields: FieldValues<TFields>, state: TState): string;

  /** @internal Gives a context's `sequence`, so that a game without this director has none of that code. */
  _control?(context: never): SequenceControl;
}

/** Declares a type of director. Pass it to `parseCameraAsset` in `directors`. */
export function defineDirector<TFields extends Fields, TState = undefined>(
  definition: DirectorDefinition<TFields, TState>,
): DirectorDefinition<TFields, TState> {
  return checkDeclaration(definition, "pick", ["type", "description", "director"]);
}
