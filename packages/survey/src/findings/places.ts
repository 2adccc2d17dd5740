import type { CameraAsset } from "babylon-gameplay-cameras";
import type { Point } from "../../../level/src/index.js";
import type { Terrain } from "../ground/terrain.js";
import { FAULTS, type Place } from "../result.js";
import { alsoBlamed, remedyFor } from "./remedies.js";
import { type Moment, noFaults, type Sore, type Tally } from "./tally.js";

/** In cells: how far a place reaches from its worst cell, over the ground and never through a wall. */
const PLACE_RADIUS = 9;
/** In seconds. A blink, as when the hero passes behind a lamp post, counts in the totals but is no place. */
const LEAST_SEVERITY = 0.2;
/** A mesh with this share of the chief one's blame would keep the place alive by itself. */
const NOTABLE_BLAME = 0.2;

const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;
const roundedPoint = (point: Point): Point => point.map(rounded) as Point;
const weightOf = (sores: readonly Sore[]): number => sores.reduce((sum, { weight }) => sum + weight, 0);

function greatest<T>(items: Iterable<T>, measure: (item: T) => number): T {
  return [...items].reduce((best, item) => (measure(item) > measure(best) ? item : best));
}

/** Groups the cells that had faults into places, worst first, each with the moment that shows it best. */
export function findPlaces(tally: Tally, terrain: Terrain, asset: CameraAsset): [Place, Moment][] {
  const { cells } = terrain;
  const left = new Map([...tally.sores].sort(([, a], [, b]) => weightOf(b) - weightOf(a)));
  const places: [Place, Moment][] = [];
  for (const centre of left.keys()) {
    const [x, , z] = cells.middleOf(centre);
    const members: number[] = [];
    cells.spread(centre, (cell, steps) => {
      if (steps > 1.5 * PLACE_RADIUS || cells.distance(cell, x, z) > PLACE_RADIUS * cells.size) return false;
      if (left.delete(cell)) members.push(cell);
      return true;
    });
    const sores = members.flatMap((cell) => tally.sores.get(cell)!);
    if (weightOf(sores) >= LEAST_SEVERITY) places.push(describe(members, sores, terrain, asset));
  }
  return places.sort(([a], [b]) => b.severity - a.severity);
}

function describe(members: number[], sores: Sore[], { cells, solids }: Terrain, asset: CameraAsset): [Place, Moment] {
  const frames = noFaults();
  for (const sore of sores) frames[sore.fault] += sore.frames;
  const byFault = FAULTS.map((fault) => sores.filter((sore) => sore.fault === fault));
  const main = greatest(byFault, weightOf);

  const blame = new Map<number, number>();
  for (const [mesh, count] of main.flatMap((sore) => [...sore.blame])) blame.set(mesh, (blame.get(mesh) ?? 0) + count);
  const [[culprit, most], ...rest] = [...blame].sort(([, a], [, b]) => b - a);
  const mesh = solids.meshes[culprit];
  const others = rest.flatMap(([other, count]) =>
    other >= 0 && count >= NOTABLE_BLAME * most ? [solids.meshes[other].name] : [],
  );
  // The moment that is shown must be one that the named mesh caused.
  const caused = main.filter((sore) => sore.worst.mesh === culprit);
  const { fault, worst } = greatest(caused.length > 0 ? caused : main, (sore) => sore.worst.badness);
  const place = {
    fault,
    frames,
    severity: rounded(weightOf(sores)),
    position: roundedPoint(worst.feet),
    camera: roundedPoint(worst.camera),
    cells: members.map((cell) => roundedPoint(cells.middleOf(cell))),
    mesh: mesh?.name ?? null,
    remedy: remedyFor(fault, mesh, asset, worst.rig) + alsoBlamed(others, mesh?.name),
    player: worst.leg.player.name,
  };
  return [place, worst];
}
