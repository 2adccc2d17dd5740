import type { ParameterInput, ParseOptions, ZoneShape } from "babylon-gameplay-cameras";
import type { Point } from "../../level/src/index.js";

/** A fault in what the user gave. Its message is for them, and names the cause. */
export class SurveyError extends Error {}

/** Each number with its default and its range. Lengths are in metres. */
export const NUMBERS = {
  height: { initial: 1.8, least: 0.2, most: 20 },
  radius: { initial: 0.35, least: 0.05, most: 5 },
  /** The highest step that the character walks up. */
  step: { initial: 0.4, least: 0, most: 5 },
  /** The steepest floor, in degrees. */
  slope: { initial: 45, least: 1, most: 80 },
  /** The highest ledge that it jumps onto, and the highest that it drops from. */
  jump: { initial: 0, least: 0, most: 20 },
  drop: { initial: 3, least: 0, most: 100 },
  speed: { initial: 5, least: 0.5, most: 50 },
  /** Ground that is farther than this from every start, along x or z, may be left out. */
  range: { initial: 2000, least: 1, most: 5000 },
  fps: { initial: 60, least: 10, most: 240 },
  aspectRatio: { initial: 16 / 9, least: 0.2, most: 6 },
  seed: { initial: 1, least: 0, most: 2 ** 31 },
  /** How many of each asset's worst places get a recording. */
  recordings: { initial: 200, least: 0, most: 10_000 },
} as const;

export type Settings = Record<keyof typeof NUMBERS, number>;

export interface SurveyOptions extends Partial<Settings>, ParseOptions {
  /** Where the character's feet start. By default, the level's spawn. */
  starts?: readonly Point[];
  /** With two assets, each takes those that it has. One that no asset has is an error. */
  parameters?: Readonly<Record<string, ParameterInput>>;
  /** Named targets that stand still, and zones that the game would set. */
  targets?: Readonly<Record<string, Point>>;
  zones?: Readonly<Record<string, ZoneShape>>;
  /** Called often. `share` is of the whole survey, from 0 to 1. */
  onProgress?(doing: string, share: number): void;
}

/** The survey's own lengths are for a character of the usual height, and grow with it. */
export const scaleOf = ({ height }: Settings): number => height / NUMBERS.height.initial;

export function settle(options: SurveyOptions): Settings {
  const entries = Object.entries(NUMBERS).map(([name, { initial, least, most }]) => {
    const value = options[name as keyof Settings] ?? initial;
    const isWhole = name === "seed" || name === "recordings";
    if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) return [name, value];
    throw new SurveyError(
      `The ${name} must be a ${isWhole ? "whole " : ""}number from ${least} to ${most}, not ${value}.`,
    );
  });
  const settings: Settings = Object.fromEntries(entries);
  if (settings.step >= settings.height)
    throw new SurveyError(`A step of ${settings.step} m is too high for a character of ${settings.height} m.`);
  return settings;
}
