import type { Point } from "../../../level/src/index.js";
import { type Fault, FAULTS, type Place } from "../../../survey/src/result.js";
import type { Baseline, KnownPlace } from "./baseline.js";

/** How far from an old place its trouble may show under another seed, in metres. Less upwards, to keep floors apart. */
const ACROSS = 3;
const UPWARDS = 1.5;
/** Other routes meet the same trouble more or less often, so an old place accounts for this many times its own. */
const GROWTH = 3;

type Lookup = (cell: Point) => KnownPlace[];

/** Finds the old places that have a cell near a point. */
function lookUp(known: readonly KnownPlace[]): Lookup {
  const squareOf = (x: number, z: number): string => `${Math.floor(x / ACROSS)} ${Math.floor(z / ACROSS)}`;
  const squares = new Map<string, { place: KnownPlace; cell: Point }[]>();
  for (const place of known) {
    for (const cell of place.cells) {
      const square = squareOf(cell[0], cell[2]);
      if (!squares.has(square)) squares.set(square, []);
      squares.get(square)!.push({ place, cell });
    }
  }
  const steps = [-ACROSS, 0, ACROSS];
  return ([x, y, z]) => {
    const near = steps
      .flatMap((right) => steps.flatMap((ahead) => squares.get(squareOf(x + right, z + ahead)) ?? []))
      .filter(({ cell }) => Math.hypot(cell[0] - x, cell[2] - z) <= ACROSS && Math.abs(cell[1] - y) <= UPWARDS);
    return [...new Set(near.map(({ place }) => place))];
  };
}

/** About the seconds of bad picture, as in a place's severity. */
function secondsOf(fault: Fault, frames: number, fps: number): number {
  if (fault === "flicker") return frames / 2;
  return fault === "pop" || fault === "inWall" ? frames / 4 : frames / fps;
}

/** How much of a place's severity the old places do not account for. */
function noveltyOf({ severity, frames, cells }: Place, fps: number, placesNear: Lookup): number {
  // Cell by cell, since a new trap beside an old place joins it.
  const neighbours = cells.map(placesNear);
  const elsewhere = (severity * neighbours.filter((places) => places.length === 0).length) / cells.length;
  const old = [...new Set(neighbours.flat())];
  const growths = FAULTS.map((fault) => {
    const before = old.reduce((sum, place) => sum + secondsOf(fault, place.frames[fault], place.fps), 0);
    return secondsOf(fault, frames[fault], fps) - GROWTH * before;
  });
  return Math.max(elsewhere, ...growths);
}

/** Sorts out the places that are new by over `tolerance` seconds, and counts the slighter ones that lie apart too. */
export function findNewPlaces(
  places: readonly Place[],
  fps: number,
  { known, tolerance }: Baseline,
): { newPlaces: Set<Place>; slight: number } {
  const placesNear = lookUp(known);
  const newPlaces = new Set(places.filter((place) => noveltyOf(place, fps, placesNear) > tolerance));
  const isApart = ({ cells }: Place): boolean => cells.every((cell) => placesNear(cell).length === 0);
  return { newPlaces, slight: places.filter((place) => !newPlaces.has(place) && isApart(place)).length };
}
