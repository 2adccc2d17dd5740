import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Probe } from "./probe.js";

/** The search steps aside by these metres at first, and then by this factor more each time, up to some 60 m. */
const FIRST_STEP = 0.4;
const GROWTH = 1.25;
const STEPS = 23;
/** As `[sideways, up]` along the wall, in the order that they are tried. */
const WAYS = [
  [0, 1],
  [1, 0],
  [-1, 0],
  [0.7, 0.7],
  [-0.7, 0.7],
  [0, -1],
];
/** The room that is left at a wall, where there is that much, for the corners to be rounded in. */
const ROOM = 1;
const PATH_CASTS = 12;

/** Whether a sphere can follow a path, which gives its point at a share of the way. */
export function canFollow(probe: Probe, radius: number, path: (share: number) => Vector3): boolean {
  let from = path(0);
  for (let index = 1; index <= PATH_CASTS; index++) {
    const to = path(index / PATH_CASTS);
    if (probe.cast(from, to, radius, "around")) return false;
    from = to;
  }
  return true;
}

/** Where a sphere on its way is a little short of the first wall, and that wall's normal. */
function approach(probe: Probe, from: Vector3, to: Vector3, radius: number): Vector3[] | undefined {
  const hit = probe.cast(from, to, radius, "around");
  if (!hit) return undefined;
  const stop = Vector3.Lerp(from, to, hit.distance / Vector3.Distance(from, to));
  return [stop.add(hit.normal.scale(Math.min(ROOM, hit.distance / 2))), hit.normal.clone()];
}

/** Two corners by which a sphere gets from one place to another, if a search of at most 420 casts finds any. */
export function findCorners(probe: Probe, from: Vector3, to: Vector3, radius: number): Vector3[] | undefined {
  const [near, normal] = approach(probe, from, to, radius) ?? [];
  if (!near) return [1, 2].map((third) => Vector3.Lerp(from, to, third / 3));
  const [far] = approach(probe, to, from, radius) ?? [to];
  const side = Vector3.Cross(normal, Math.abs(normal.y) < 0.9 ? Vector3.UpReadOnly : Vector3.RightReadOnly).normalize();
  const up = Vector3.Cross(side, normal);

  const tryAside = ([across, above]: number[], distance: number): Vector3[] | undefined => {
    const aside = side.scale(across * distance).add(up.scale(above * distance));
    const [first, second] = [near.add(aside), far.add(aside)];
    const legs = [
      [first, second],
      [from, first],
      [to, second],
    ];
    return legs.some(([start, end]) => probe.cast(start, end, radius, "around")) ? undefined : [first, second];
  };
  for (let step = 0; step < STEPS; step++) {
    const distance = FIRST_STEP * GROWTH ** step;
    for (const way of WAYS) {
      const corners = tryAside(way, distance);
      if (corners) return tryAside(way, distance + ROOM) ?? corners;
    }
  }
  return undefined;
}
