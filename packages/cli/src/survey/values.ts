import type { CameraAsset, ParameterInput, ZoneShape } from "babylon-gameplay-cameras/core";
import type { Point } from "../../../level/src/index.js";
import { UsageError } from "../files.js";

export const wrongValue = (flag: string, wanted: string, text: string): UsageError =>
  new UsageError(`--${flag} must be ${wanted}, not "${text}".`);

/** The numbers between commas, or none if anything else is there. */
export function numbersIn(text: string): number[] {
  const numbers = text.split(",").map((part) => (part.trim() === "" ? NaN : Number(part)));
  return numbers.every(Number.isFinite) ? numbers : [];
}

export function readNumber(flag: string, text: string): number {
  const numbers = numbersIn(text);
  if (numbers.length !== 1) throw wrongValue(flag, "a number", text);
  return numbers[0];
}

export function readPoint(flag: string, text: string): Point {
  const numbers = numbersIn(text);
  if (numbers.length !== 3) throw wrongValue(flag, "three numbers, X,Y,Z", text);
  return numbers as Point;
}

export function readZone(text: string): ZoneShape {
  const numbers = numbersIn(text);
  const [center, size] = [numbers.slice(0, 3), numbers.slice(3, 6)];
  if (size.every((length) => length > 0)) {
    if (numbers.length === 4) return { center, radius: size[0] };
    if (numbers.length === 6 || numbers.length === 7) return { center, size, yaw: numbers[6] ?? 0 };
  }
  throw wrongValue("zone", "X,Y,Z,RADIUS or X,Y,Z,WIDTH,HEIGHT,DEPTH[,YAW], with sizes over 0", text);
}

/** JSON, but a string needs no quotes and a vector no brackets, since shells eat both. The asset checks the type. */
export function readParameter(name: string, text: string, assets: readonly CameraAsset[]): ParameterInput {
  if (assets.some(({ parameters }) => parameters[name]?.type === "string")) return text;
  if (numbersIn(text).length > 1) return numbersIn(text);
  try {
    return numbersIn(text)[0] ?? JSON.parse(text);
  } catch {
    return text;
  }
}

/** Reads each NAME=VALUE of a repeated flag. */
export function readNamed<T>(
  flag: string,
  pairs: readonly string[] | undefined,
  read: (text: string, name: string) => T,
): Record<string, T> {
  const named = new Map<string, T>();
  for (const pair of pairs ?? []) {
    const at = pair.indexOf("=");
    if (at < 1) throw wrongValue(flag, "NAME=VALUE", pair);
    const name = pair.slice(0, at);
    if (named.has(name)) throw new UsageError(`--${flag} gives "${name}" twice.`);
    named.set(name, read(pair.slice(at + 1), name));
  }
  return Object.fromEntries(named);
}
