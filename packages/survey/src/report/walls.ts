import type { Level } from "../../../level/src/index.js";
import type { Survey } from "../result.js";
import type { Grid } from "./floors.js";

/** In cells, to each side of a wall. The ground stops short of it by the character's radius. */
const LOOKS = [0, 1, -1, 2, -2, 3, -3];
/** The sine of the least slope of a wall. */
const STEEP = 0.75;

/** For each floor, an SVG path of where the level's steep faces cut the height of the character's waist. */
export function traceWalls(level: Level, { ground, settings }: Survey, grid: Grid, floorOf: Uint16Array): string[] {
  const { cellSize } = ground;
  const waist = settings.height / 2;
  const strokes: Set<string>[] = [];
  for (const { triangles: t } of level.meshes) {
    for (let at = 0; at < t.length; at += 9) {
      const [a, b, c] = [at, at + 3, at + 6].map((from) => [t[from] / cellSize, t[from + 1], t[from + 2] / cellSize]);
      const [u, v] = [b, c].map(([x, y, z]) => [x - a[0], (y - a[1]) / cellSize, z - a[2]]);
      const [nx, ny, nz] = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
      const flat = Math.hypot(nx, nz);
      if (!(flat > STEEP * Math.hypot(nx, ny, nz))) continue;

      const along = ([x, , z]: number[]): number => z * nx - x * nz;
      const [first, , last] = [a, b, c].sort((p, q) => along(p) - along(q));
      const [low, high] = [Math.min(a[1], b[1], c[1]), Math.max(a[1], b[1], c[1])];
      const steps = Math.min(Math.ceil((along(last) - along(first)) / flat / 2), 2000) || 1;
      const cuts = new Map<number, { floor: number; height: number }>();
      for (let step = 0.5; step < steps; step++) {
        const [x, z] = [0, 2].map((axis) => first[axis] + ((last[axis] - first[axis]) * step) / steps);
        for (const look of LOOKS) {
          for (const cell of grid.at(Math.round(x + (look * nx) / flat), Math.round(z + (look * nz) / flat))) {
            const [floor, height] = [floorOf[cell], grid.y[cell] + waist];
            if (height > low && height < high)
              cuts.set(Math.round(height / waist) * 2 ** 16 + floor, { floor, height });
          }
        }
      }
      for (const { floor, height } of cuts.values()) (strokes[floor] ??= new Set()).add(cut([a, b, c], height));
    }
  }
  return Array.from(strokes, (set = new Set()) => [...set].join(""));
}

/** The line in which a triangle crosses a height. */
function cut(corners: number[][], height: number): string {
  const ends = corners.flatMap((from, index) => {
    const to = corners[(index + 1) % 3];
    if (from[1] < height === to[1] < height) return [];
    const share = (height - from[1]) / (to[1] - from[1]);
    const [x, z] = [0, 2].map((axis) => Math.round(10 * (from[axis] + share * (to[axis] - from[axis]))) / 10);
    return [`${x} ${-z}`];
  });
  return `M${ends.sort().join("L")}`;
}
