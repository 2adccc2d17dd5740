import type { Place } from "../../../survey/src/index.js";
import { type Course, outside, type Trap } from "./course.js";

export interface Score {
  /** Each trap, with the places that lie in its region. It is found if there is one. */
  traps: { trap: Trap; places: Place[]; isBlamed: boolean }[];
  /** A sentence for each trap with no place, and for each place in no trap's region. */
  missed: string[];
  falsePlaces: string[];
}

const listed = (numbers: readonly number[]): string => numbers.map((value) => value.toFixed(1)).join(", ");

export function score({ traps }: Course, all: readonly Place[]): Score {
  const gap = (trap: Trap, { position: [x, , z] }: Place): number => outside(trap, [x, z]);
  const scored = traps.map((trap) => {
    const places = all.filter((place) => gap(trap, place) <= 0);
    return { trap, places, isBlamed: places.some(({ mesh }) => mesh !== null && trap.meshes.includes(mesh)) };
  });
  const missed = scored
    .filter(({ places }) => places.length === 0)
    .map(({ trap }) => `${trap.name}, at ${listed(trap.middle)}`);
  const falsePlaces = all
    .filter((place) => traps.every((trap) => gap(trap, place) > 0))
    .map((place) => {
      const nearest = traps.reduce((a, b) => (gap(a, place) <= gap(b, place) ? a : b));
      const where = `${gap(nearest, place).toFixed(2)} m outside the region of ${nearest.name}`;
      return `${place.fault} at ${listed(place.position)}, ${where}, blaming ${place.mesh ?? "no mesh"}`;
    });
  return { traps: scored, missed, falsePlaces };
}
