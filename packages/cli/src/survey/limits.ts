import type { Survey } from "../../../survey/src/result.js";
import { numbersIn, wrongValue } from "./values.js";

interface Measure {
  /** Starts a sentence. */
  what: string;
  isShare?: boolean;
  of(survey: Survey): number;
}

/** By flag. They judge the first asset: the second is only there to compare with. */
const MEASURES: Record<string, Measure> = {
  "max-in-wall": { what: "The number of frames in a wall", of: ({ findings }) => findings[0].totals.inWall },
  "max-crowded": {
    what: "The share of crowded frames",
    isShare: true,
    of: ({ findings }) => findings[0].totals.crowded,
  },
  "max-hidden": { what: "The share of hidden frames", isShare: true, of: ({ findings }) => findings[0].totals.hidden },
  "max-pops": { what: "The number of pops a minute", of: ({ findings }) => findings[0].totals.pops },
  "max-flickers": { what: "The number of flickers a minute", of: ({ findings }) => findings[0].totals.flickers },
  "max-places": { what: "The number of places", of: ({ findings }) => findings[0].places.length },
  "min-reach": { what: "The mean reach", of: ({ findings }) => findings[0].totals.reach },
  "min-covered": { what: "The share of ground covered", isShare: true, of: ({ ground }) => ground.covered },
};

export const LIMIT_FLAGS = Object.keys(MEASURES);

export interface Limit {
  flag: string;
  limit: number;
}

/** Why the exit code is 1. */
export interface Failure extends Limit {
  value: number;
  message: string;
}

export function readLimits(flags: Record<string, unknown>): Limit[] {
  return Object.entries(MEASURES).flatMap(([flag, { isShare }]) => {
    const text = flags[flag];
    if (typeof text !== "string") return [];
    const isPercent = isShare && text.endsWith("%");
    const [number, ...others] = numbersIn(isPercent ? text.slice(0, -1) : text);
    const limit = isPercent ? number / 100 : number;
    if (others.length === 0 && limit >= 0 && (!isShare || limit <= 1)) return [{ flag, limit }];
    throw wrongValue(flag, isShare ? "a share from 0 to 1, or a percentage such as 3%" : "a number of 0 or more", text);
  });
}

export function passedLimits(limits: readonly Limit[], survey: Survey): Failure[] {
  return limits.flatMap(({ flag, limit }) => {
    const { what, isShare, of } = MEASURES[flag];
    const value = of(survey);
    if (flag.startsWith("max") ? value <= limit : value >= limit) return [];
    const show = (number: number): string =>
      isShare ? `${Number((100 * number).toPrecision(6))}%` : String(Number(number.toPrecision(6)));
    return [{ flag, limit, value, message: `${what} is ${show(value)}, and --${flag} is ${show(limit)}.` }];
  });
}
