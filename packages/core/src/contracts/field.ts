import type { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CurvePoints } from "../maths/curve.js";
import type { Space } from "../maths/space.js";
import type { Pose } from "./pose.js";

/** The value of a `field.pick`: a rig, a combination of rigs, or a nested director. */
export interface RigPick {
  /** The rig's name. Empty for a nested director. */
  readonly name: string;
}

/** The value of a `field.rig`: a rig that runs inside a node, and shares the arm of the rig around it. */
export interface SubRig {
  /** Its share in the node's result, 1 unless the node says otherwise. The heaviest shapes and steers the arm. */
  weight: number;
  /** Runs its nodes on a pose, at most once in a frame. */
  run(pose: Pose): void;
}

export type FieldKind =
  | "number"
  | "boolean"
  | "string"
  | "choice"
  | "vector"
  | "vector2"
  | "perAxis"
  | "curve"
  | "list"
  | "record"
  | "object"
  | "pick"
  | "rig"
  | "variable";

export interface FieldOptions<TJson = unknown> {
  /** What a left-out field is, written as in JSON. With none, and unless it is required, it reads as `undefined`. */
  readonly default?: TJson;
  readonly required?: boolean;
  /** Takes only a literal: no expression, curve or parameter. */
  readonly literal?: boolean;
  /** A literal outside these is an error, and a computed value is clamped. For a list, they count its items. */
  readonly min?: number;
  readonly max?: number;
  readonly unit?: string;
}

/** One field of a node or director, as plain data: enough to validate it, document it and draw a form for it. */
export interface Field<TValue = unknown> extends FieldOptions {
  /** More kinds may be added. */
  readonly kind: FieldKind;
  readonly description: string;
  readonly choices?: readonly string[];
  /** Of a list or record. */
  readonly item?: Field;
  /** Of an object. */
  readonly fields?: Fields;
  /** Carries the value's type, and is never set. */
  readonly valueType?: () => TValue;
}

export type Fields = Readonly<Record<string, Field>>;

/** The values of some fields. A computed one is worked out each time that it is read. */
export type FieldValues<TFields extends Fields> = {
  readonly [Key in keyof TFields]: TFields[Key] extends Field<infer TValue> ? TValue : never;
};

/** A field, whose value may be `undefined` unless its options give a default or require it. */
export type FieldOf<TValue, TOptions> = Field<
  TOptions extends { default: unknown } | { required: true } ? TValue : TValue | undefined
>;

export type FieldMaker<TValue, TJson> = <const TOptions extends FieldOptions<TJson> = FieldOptions<TJson>>(
  description: string,
  options?: TOptions,
) => FieldOf<TValue, TOptions>;

const maker =
  <TValue, TJson>(kind: FieldKind, choices?: readonly string[]): FieldMaker<TValue, TJson> =>
  (description, options) => ({ kind, description, choices, ...options });

/** Declares the fields of a node or director. */
export const field = {
  /** A literal, an expression or a curve. */
  number: maker<number, number | string>("number"),
  /** A literal or an expression. */
  boolean: maker<boolean, boolean | string>("boolean"),
  /** Plain text, such as a target's name. */
  string: maker<string, string>("string"),
  /** Three numbers, or a vector parameter's name. */
  vector: maker<Vector3, readonly [number, number, number]>("vector"),
  vector2: maker<Vector2, readonly [number, number]>("vector2"),
  /** A vector, or one number for all three axes. */
  perAxis: maker<Vector3, number | readonly [number, number, number]>("perAxis"),
  /** `[x, y]` points, or a curve parameter's name. */
  curve: maker<{ at(x: number): number }, CurvePoints>("curve"),
  space: maker<Space, Space>("choice", ["world", "heading", "target", "camera", "attached"]),
  /** For a director: a rig's name or a list of them. A `director` key beside it may stand in its place. */
  pick: maker<RigPick, never>("pick"),
  /** For a node: the name of a rig to run inside it. A `parameters` key beside it overrides that rig's parameters. */
  rig: maker<SubRig, never>("rig"),
  /** For a node: the name of a variable that it writes, which expressions may then read. */
  variable: maker<string, string>("variable"),

  choice: <const TWord extends string, const TOptions extends FieldOptions<TWord> = FieldOptions<TWord>>(
    description: string,
    choices: readonly TWord[],
    options?: TOptions,
  ): FieldOf<TWord, TOptions> => ({ kind: "choice", description, choices, ...options }),

  list: <TItem, const TOptions extends FieldOptions = FieldOptions>(
    description: string,
    item: Field<TItem>,
    options?: TOptions,
  ): FieldOf<readonly NonNullable<TItem>[], TOptions> => ({ kind: "list", description, item, ...options }),

  /** An object whose keys are the author's names. */
  record: <TItem, const TOptions extends FieldOptions = FieldOptions>(
    description: string,
    item: Field<TItem>,
    options?: TOptions,
  ): FieldOf<ReadonlyMap<string, NonNullable<TItem>>, TOptions> => ({ kind: "record", description, item, ...options }),

  object: <TFields extends Fields, const TOptions extends FieldOptions = FieldOptions>(
    description: string,
    fields: TFields,
    options?: TOptions,
  ): FieldOf<FieldValues<TFields>, TOptions> => ({ kind: "object", description, fields, ...options }),
};
