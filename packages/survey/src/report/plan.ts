import type { Level, Point } from "../../../level/src/index.js";
import { FAULT_LOOKS } from "../faultLooks.js";
import { FAULTS, type Findings, type Survey } from "../result.js";
import { Grid, splitFloors } from "./floors.js";
import { html, type Markup } from "./markup.js";
import { traceWalls } from "./walls.js";

const SHADES = ["#d3d8de", "#dadee3", "#e1e4e8", "#e7eaed", "#edeff1", "#f3f4f6", "#f9fafb", "#ffffff"];
/** For trouble that is rare, frequent and constant. */
const OPACITIES = [0.35, 0.65, 1];
const TROUBLE_STEPS = [0.1, 0.35];
/** In cells. */
const MARGIN = 6;
const LEAST_WIDTH = 32;

export interface Floor {
  cells: number[];
  /** Heights, in metres. */
  low: number;
  high: number;
  /** An SVG view box. */
  box: number[];
}

/** The ground from above, as SVG. A unit is a cell, x runs to the right, and z runs up the page. */
export class Plan {
  readonly floors: Floor[];
  private readonly grid: Grid;
  private readonly floorOf: Uint16Array;

  constructor(
    private readonly level: Level,
    private readonly survey: Survey,
  ) {
    const grid = (this.grid = new Grid(survey.ground));
    this.floorOf = new Uint16Array(grid.y.length);
    this.floors = splitFloors(grid, 0.75 * survey.settings.height).map((cells, floor) => {
      for (const cell of cells) this.floorOf[cell] = floor;
      cells.sort((a, b) => grid.z[a] - grid.z[b] || grid.x[a] - grid.x[b]);
      const [[left, right], [low, high], [near, far]] = [grid.x, grid.y, grid.z].map((values) => [
        cells.reduce((least, cell) => Math.min(least, values[cell]), Infinity),
        cells.reduce((most, cell) => Math.max(most, values[cell]), -Infinity),
      ]);
      const [width, depth] = [right - left, far - near].map((size) => Math.max(size * 1.08 + 2 * MARGIN, LEAST_WIDTH));
      return { cells, low, high, box: [(left + right - width) / 2, -(near + far + depth) / 2, width, depth] };
    });
  }

  /** The floor that a pair of feet is on, and where on its map. */
  locate([x, y, z]: Point): { floor: number; left: number; top: number } {
    const { grid } = this;
    const [left, top] = [x, -z].map((metres) => Math.round((100 * metres) / this.survey.ground.cellSize) / 100);
    const around = [0, -1, 1].flatMap((dx) =>
      [0, -1, 1].flatMap((dz) => grid.at(Math.round(left) + dx, Math.round(-top) + dz)),
    );
    const [nearest] = around.sort((a, b) => Math.abs(grid.y[a] - y) - Math.abs(grid.y[b] - y));
    return { floor: this.floorOf[nearest] ?? 0, left, top };
  }

  /** What the maps of all assets share: `#ground-N`, `#missed-N` and `#walls-N` for each floor. */
  drawShared(): Markup[] {
    const { grid, survey } = this;
    const walls = traceWalls(this.level, survey, grid, this.floorOf);
    return this.floors.map(({ cells, low, high }, floor) => {
      const span = Math.max(high - low, 2 * survey.settings.height);
      const shades = this.paths(cells, (cell) => Math.round(7 - (7 * (high - grid.y[cell])) / span));
      const missed = this.paths(cells, (cell) => (survey.ground.passed[cell] ? undefined : 0));
      return html`<g id="ground-${floor}"
          >${shades.map((d, shade) => html`<path fill="${SHADES[shade]}" d="${d}" />`)}</g
        >
        <path id="missed-${floor}" fill="url(#hatch)" d="${missed[0]}" />
        <path id="walls-${floor}" class="walls" d="${walls[floor]}" />`;
    });
  }

  drawTrouble({ cells }: Floor, { trouble, troubleFaults }: Findings): Markup[] {
    const kindOf = (cell: number): number | undefined =>
      trouble[cell] > 0
        ? 3 * troubleFaults[cell] + TROUBLE_STEPS.filter((step) => trouble[cell] >= step).length
        : undefined;
    return this.paths(cells, kindOf).map((d, kind) => {
      const fault = FAULTS[Math.floor(kind / 3)];
      const { colour } = FAULT_LOOKS[fault];
      return html`<path data-fault="${fault}" fill="${colour}" fill-opacity="${OPACITIES[kind % 3]}" d="${d}" />`;
    });
  }

  /** A path for each kind of cell that there is, with a rectangle for each run along x. */
  private paths(cells: number[], kindOf: (cell: number) => number | undefined): string[] {
    const { x, z } = this.grid;
    const paths: string[] = [];
    for (let at = 0, length; at < cells.length; at += length) {
      const [first, kind] = [cells[at], kindOf(cells[at])];
      const continues = (cell: number, by: number): boolean =>
        z[cell] === z[first] && x[cell] === x[first] + by && kindOf(cell) === kind;
      for (length = 1; continues(cells[at + length], length);) length++;
      if (kind === undefined) continue;
      paths[kind] = `${paths[kind] ?? ""}M${x[first] - 0.5} ${-z[first] - 0.5}h${length}v1h-${length}z`;
    }
    return paths;
  }
}
