import type { Point } from "../../../level/src/index.js";
import type { Findings, Place } from "../../../survey/src/result.js";
import { printable } from "../files.js";
import type { Outcome } from "./outcome.js";

/** Users keep this output as a baseline, so every version must stay readable. */
export const FORMAT = "gameplay-cameras-survey";
export const VERSION = 1;

const toCentimetres = (point: Point): number[] => point.map((metres) => Math.round(100 * metres) / 100);

function describeFindings({ asset, totals, places }: Findings, newPlaces?: ReadonlySet<Place>): object {
  return {
    asset,
    totals,
    places: places.map((place) => ({
      fault: place.fault,
      isNew: newPlaces?.has(place),
      severity: place.severity,
      position: toCentimetres(place.position),
      camera: toCentimetres(place.camera),
      mesh: place.mesh,
      remedy: place.remedy,
      player: place.player,
      frames: place.frames,
      cells: place.cells.map(toCentimetres),
    })),
  };
}

/** Indented, but with each list of numbers or points on one line, which keeps a baseline short. */
function layOut(value: unknown, indent = ""): string {
  const isFlat = typeof value !== "object" || !value || (Array.isArray(value) && value.flat().every(Number.isFinite));
  if (isFlat) return printable(JSON.stringify(value));
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const lines = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${indent}  ${open === "{" ? `"${key}": ` : ""}${layOut(member, `${indent}  `)}`);
  return `${open}\n${lines.join(",\n")}\n${indent}${close}`;
}

export function toJson({ levelFile, survey, newPlaces, failures }: Outcome): string {
  const { cellSize, area, covered, unreachableArea, starts } = survey.ground;
  const [first, second] = survey.findings;
  return layOut({
    format: FORMAT,
    version: VERSION,
    level: levelFile,
    settings: { ...survey.settings, recordings: undefined },
    ground: { area, covered, unreachableArea, cellSize, starts: starts.map(toCentimetres) },
    notes: survey.notes,
    failures,
    ...describeFindings(first, newPlaces),
    compared: second && describeFindings(second),
  });
}
