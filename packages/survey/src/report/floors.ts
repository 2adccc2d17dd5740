import type { Ground } from "../result.js";

/** The ground's cells by their columns, which count in cells along x and z. */
export class Grid {
  readonly x: Int32Array;
  readonly y: Float32Array;
  readonly z: Int32Array;
  private readonly columns = new Map<number, number[]>();

  constructor({ cells, cellSize }: Ground) {
    const length = cells.length / 3;
    this.x = Int32Array.from({ length }, (_, cell) => Math.round(cells[3 * cell] / cellSize));
    this.y = Float32Array.from({ length }, (_, cell) => cells[3 * cell + 1]);
    this.z = Int32Array.from({ length }, (_, cell) => Math.round(cells[3 * cell + 2] / cellSize));
    this.x.forEach((x, cell) => this.columns.set(keyOf(x, this.z[cell]), [...this.at(x, this.z[cell]), cell]));
  }

  at(x: number, z: number): readonly number[] {
    return this.columns.get(keyOf(x, z)) ?? [];
  }
}

/** Wrapped, so that it stays a small integer. No survey is so wide that two columns meet. */
const keyOf = (x: number, z: number): number => ((x & 0x7fff) << 15) | (z & 0x7fff);

/** Ground in one piece, of which no part lies over another. */
interface Sheet {
  cells: number[];
  /** The columns that it shares with other ground. */
  stacks: Set<number>;
  /** Those that it is known to lie over or under. */
  rivals: Set<Sheet>;
}

/**
 * Deals the cells into floors, from the lowest up. Ground gets a higher floor only if it lies over other ground.
 * Cells side by side are joined if they differ by less than `rise` in height.
 */
export function splitFloors(grid: Grid, rise: number): number[][] {
  const heightOf = ({ cells }: Sheet): number => cells.reduce((sum, cell) => sum + grid.y[cell], 0) / cells.length;
  const sheets = findSheets(grid, rise).map((sheet) => ({ ...sheet, height: heightOf(sheet) }));
  const floors: number[][][] = [];
  const floorsUsed = new Map<number, number>();
  for (const { cells, stacks } of sheets.sort((a, b) => a.height - b.height)) {
    const floor = [...stacks].reduce((most, stack) => Math.max(most, floorsUsed.get(stack) ?? 0), 0);
    for (const stack of stacks) floorsUsed.set(stack, floor + 1);
    (floors[floor] ??= []).push(cells);
  }
  return floors.map((parts) => parts.flat());
}

/** The flattest joins come first, so each storey is whole before a stair can tie a part of it to another. */
function findSheets(grid: Grid, rise: number): Sheet[] {
  const { x, y, z } = grid;
  const joins: { from: number; to: number; step: number }[] = [];
  y.forEach((height, from) => {
    for (const to of [...grid.at(x[from] + 1, z[from]), ...grid.at(x[from], z[from] + 1)]) {
      const step = Math.abs(y[to] - height);
      if (step < rise) joins.push({ from, to, step });
    }
  });

  const sheetOf = new Array<Sheet | undefined>(y.length);
  const sheetAt = (cell: number): Sheet => {
    const stacks = sheetOf[cell] || grid.at(x[cell], z[cell]).length === 1 ? [] : [keyOf(x[cell], z[cell])];
    return (sheetOf[cell] ??= { cells: [cell], stacks: new Set(stacks), rivals: new Set() });
  };
  for (const { from, to } of joins.sort((a, b) => a.step - b.step)) {
    const [small, large] = [sheetAt(from), sheetAt(to)].sort((a, b) => a.cells.length - b.cells.length);
    if (small === large || small.rivals.has(large)) continue;
    if ([...small.stacks].some((stack) => large.stacks.has(stack))) small.rivals.add(large);
    else {
      for (const stack of small.stacks) large.stacks.add(stack);
      for (const cell of small.cells) (sheetOf[cell] = large).cells.push(cell);
    }
  }
  return [...new Set(Array.from(y, (_, cell) => sheetAt(cell)))];
}
