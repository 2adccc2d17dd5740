import type { ArmValues } from "../contracts/arm.js";
import type { BaseFrame } from "../contracts/nodeFrame.js";

export type ValueType = "number" | "boolean" | "string" | "vector" | "curve";

/** What an expression can ask of the rig or director that it belongs to. @sealed */
export interface ExpressionScope extends BaseFrame {
  readonly motionScale: number;
  readonly aspectRatio: number;
  /** What `arm.*` means. */
  readonly armValues: Readonly<ArmValues>;
  /** In the order of the asset's declarations. */
  readonly parameters: readonly { readonly value: unknown }[];
  /** Only in the replay of a recording in which the `distance` of any zone was 0, and shots rewound when covered. */
  readonly isOldReplay: boolean;
  /** Whether the main target is in a zone, or else its signed distance. With no such zone, false or 0. */
  askZone(name: string, isDistance: boolean): boolean | number;
}

export type Read<T> = (scope: ExpressionScope) => T;

/** What an expression depends on, as bits. One that depends on nothing is a constant. */
export const Uses = { armLength: 1, armYaw: 2, armPitch: 4, trigger: 8, other: 16 } as const;

/** @sealed */
export interface Expression<T = unknown> {
  readonly type: ValueType;
  readonly read: Read<T>;
  readonly uses: number;
  /** Its parts, counting those of the overrides that it names. */
  readonly size?: number;
}

/** The parameters that an expression can name. */
export type Names = Pick<ReadonlyMap<string, Expression>, "get" | "keys">;

export function constant<T>(type: ValueType, value: T): Expression<T> {
  return { type, read: () => value, uses: 0 };
}

/** The value of an expression that uses nothing, and so never looks at its scope. */
export function constantValue<T>(expression: Expression<T>): T {
  return expression.read(undefined as never);
}
