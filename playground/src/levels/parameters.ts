import type { CameraContext } from "babylon-gameplay-cameras";

// An asset can be edited while it runs, so a level cannot count on its parameters being there, or on their types.

type Curve = readonly (readonly number[])[];
type Value = boolean | number | string | readonly number[] | Curve;

/** Sets a parameter, if the running asset has one of that name and type. */
export function offer(context: CameraContext, name: string, value: Value): void {
  if (context.asset.parameters[name]?.type === typeOf(value)) context.set(name, value);
}

/** Fires a trigger, if the running asset has it. */
export function offerTrigger(context: CameraContext, name: string): void {
  if (context.asset.parameters[name]?.type === "trigger") context.fire(name);
}

function typeOf(value: Value): string {
  if (typeof value !== "object") return typeof value;
  return typeof value[0] === "number" ? "vector" : "curve";
}
