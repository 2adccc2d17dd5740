import { Logger } from "@babylonjs/core/Misc/logger.js";
import { quote } from "../support/names.js";
import type { StoredNames } from "../support/stored.js";
import type { Arm, ArmShape } from "./arm.js";
import type { Fields, FieldValues } from "./field.js";
import type { NodeFrame } from "./nodeFrame.js";
import type { Pose } from "./pose.js";

/** Any later key that all nodes or directors have will start with this, and so cannot collide with a field. */
const RESERVED_PREFIX = "$";

/** Takes the faults that a `check` finds. A path leads from the node to the field, such as `["points", 2]`. */
export interface CheckReport {
  fault(path: readonly (string | number)[], message: string): void;
  /** Reports a dangling name, and suggests the nearest of `known`. */
  unknown(path: readonly (string | number)[], kind: string, name: string, known: Iterable<string>): void;
}

/** What nodes and directors have in common. */
export interface Declaration<TFields extends Fields = Fields> {
  readonly type: string;
  readonly description: string;
  readonly fields: TFields;
  /** The names that recordings store its state under, so that you can rename its properties. By default, their own. */
  readonly stored?: StoredNames;

  /** Finds faults between fields when the asset loads. A computed field reads as `undefined` here. */
  check?(fields: FieldValues<TFields>, report: CheckReport): void;
}

export interface NodeDefinition<TFields extends Fields = Fields, TState = unknown> extends Declaration<TFields> {
  /** @internal Says that it does nothing but run its field `rig`. */
  readonly _isWrapper?: true;

  /** Gives the rig an arm of this shape, which `frame.arm.place` then puts the pose on. */
  arm?(fields: FieldValues<TFields>): ArmShape;

  /** The names of the targets that it keeps in sight, whose own bodies then do not block. It is asked once, at load. */
  watches?(fields: FieldValues<TFields>): readonly string[];

  /**
   * Makes the node's state, as plain data. It is called again after a cut, and whenever the node has missed a frame.
   * A node that steers starts before its rig's nodes have run, from the pose that the rig was given.
   */
  start?(pose: Pose, fields: FieldValues<TFields>, frame: NodeFrame): TState;

  /** Turns the rig's arm, after the player's input and before any node's `update`. Not called if there is no arm. */
  steer?(arm: Arm, fields: FieldValues<TFields>, frame: NodeFrame, state: TState): void;

  /** Changes the pose that the earlier nodes left. */
  update?(pose: Pose, fields: FieldValues<TFields>, frame: NodeFrame, state: TState): void;
}

export function checkDeclaration<T extends Declaration>(declaration: T, method: keyof T, reserved: string[]): T {
  const { type, fields } = declaration;
  if (typeof type !== "string" || type === "") throw new TypeError("A declaration needs a type name.");
  if (typeof declaration[method] !== "function") throw new TypeError(`${quote(type)} needs ${String(method)}().`);
  if (typeof fields !== "object" || fields === null) throw new TypeError(`${quote(type)} needs fields, even if empty.`);
  for (const [key, field] of Object.entries(fields)) {
    if (reserved.includes(key))
      throw new TypeError(`${quote(type)} cannot have a field ${quote(key)}: it is reserved.`);
    if (key.startsWith(RESERVED_PREFIX)) {
      Logger.Warn(
        `Gameplay cameras: rename field ${quote(key)} of ${quote(type)}. Keys that start with "${RESERVED_PREFIX}" are reserved.`,
      );
    }
    if (!field?.kind) throw new TypeError(`Field ${quote(key)} of ${quote(type)} must be made with field.*().`);
  }
  return declaration;
}

/** Declares a type of node. Pass it to `parseCameraAsset` in `nodes`. */
export function defineNode<TFields extends Fields, TState = undefined>(
  definition: NodeDefinition<TFields, TState>,
): NodeDefinition<TFields, TState> {
  return checkDeclaration(definition, definition.steer ? "steer" : "update", ["type", "when", "id", "description"]);
}
