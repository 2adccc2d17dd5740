export const RADIANS: number = Math.PI / 180;

/** Frame times that should add up to a duration may fall short of it by rounding. */
export const TIME_TOLERANCE = 1e-9;

export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

export function lerp(from: number, to: number, amount: number): number {
  return from + (to - from) * amount;
}

/** The same direction, above -180 and up to 180 degrees. */
export function wrapDegrees(angle: number): number {
  return angle - 360 * Math.ceil(angle / 360 - 0.5);
}

/** Checks a number that a program passes in. */
export function requireFinite(value: number, name: string, min: number = -Infinity): number {
  if (!(Number.isFinite(value) && value >= min)) refuse(value, name, min);
  return value;
}

function refuse(value: unknown, name: string, min: number): never {
  const bound = min === -Infinity ? "" : min === 0 ? " of 0 or more" : " above 0";
  throw new RangeError(`${name} must be a finite number${bound}, not ${typeof value === "string" ? "text" : value}.`);
}
