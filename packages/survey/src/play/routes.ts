import * as nav from "navcat";
import type { Point } from "../../../level/src/index.js";
import type { Footing } from "../ground/starts.js";
import type { Terrain } from "../ground/terrain.js";
import type { Random } from "../random.js";
import { Walk } from "./walk.js";

// Lengths are in cells.
const STRIDE = 0.5;
const PASSING = 2;
/** Open ground that another player has passed needs no errand from this near. That saves many, for slivers. */
const PASSING_AGAIN = 3;
const ERRAND = 28;
/** With nothing left this near, the player is set down at the next ground that it has not seen. */
const LONGEST_WAY = 50;
const CHOICES = 16;
const PAUSE_CHANCE = 0.1;
const FILTER = nav.DEFAULT_QUERY_FILTER;

/** Plans one player's errands, until it has been everywhere. */
export class Route {
  readonly walks: Walk[] = [];
  private readonly isSeen: Uint8Array;
  private readonly stride: number;
  private readonly tick: number;
  private seenCount = 0;
  private steps: number[] = [];
  private here: Footing;
  private cell = 0;

  /** `passed` is shared by the players, and gains each cell that this one passes. */
  constructor(
    private readonly terrain: Terrain,
    private readonly passed: Uint8Array,
    private readonly random: Random,
  ) {
    this.isSeen = new Uint8Array(passed.length);
    this.stride = STRIDE * terrain.cells.size;
    this.tick = this.stride / terrain.settings.speed;
    this.here = terrain.starts[0];
  }

  plan(roams: boolean, onProgress: (share: number) => void): Walk[] {
    const { cells } = this.terrain;
    this.setDown(this.here);
    for (let unseen = 0; unseen >= 0; unseen = this.isSeen.indexOf(0, unseen)) {
      onProgress(this.seenCount / cells.count);
      const goal = this.chooseGoal();
      if (goal === undefined || !this.goTo(cells.footingOf(goal))) this.setDown(cells.footingOf(goal ?? unseen));
      this.isSeen[goal ?? unseen] = 1;
      if (roams && this.random() < 0.5) this.stray();
      if (this.random() < PAUSE_CHANCE) this.pause(this.random(0.4, 1.2));
    }
    this.finishWalk();
    return this.walks;
  }

  /** Of a few cells that it has not seen, the one with the most new ground on the way there. */
  private chooseGoal(): number | undefined {
    const { cells } = this.terrain;
    const unseen: number[] = [];
    cells.spread(this.cell, (cell, steps) => {
      if (!this.isSeen[cell]) unseen.push(cell);
      return steps < (unseen.length > 0 ? ERRAND : LONGEST_WAY);
    });
    let best: number | undefined;
    let most = -1;
    for (let choice = 0; choice < Math.min(CHOICES, unseen.length); choice++) {
      const goal = unseen[Math.floor(this.random() ** 2 * unseen.length)];
      const from = this.here.position;
      const [x, y, z] = cells.footingOf(goal).position.map((part, axis) => part - from[axis]);
      const length = Math.ceil(Math.hypot(x, z) / cells.size);
      let gain = 0;
      for (let along = 1; along <= length; along++) {
        const share = along / length;
        if (this.isSeen[cells.at(from[0] + x * share, from[1] + y * share, from[2] + z * share)] === 0) gain++;
      }
      if (gain / (length + 4) > most) [best, most] = [goal, gain / (length + 4)];
    }
    return best;
  }

  private goTo(goal: Footing): boolean {
    const { navMesh, cells } = this.terrain;
    const { here } = this;
    const found = nav.findNodePath(navMesh, here.polygon, goal.polygon, here.position, goal.position, FILTER);
    if (!(found.flags & nav.FindNodePathResultFlags.COMPLETE_PATH)) return false;
    const corners = nav
      .findStraightPath(navMesh, here.position, goal.position, found.path)
      .path.map(({ position }) => position);
    const lengths = corners.slice(1).map(([x, , z], at) => Math.hypot(x - corners[at][0], z - corners[at][2]));
    if (lengths.reduce((sum, length) => sum + length, 0) > 2 * LONGEST_WAY * cells.size) return false;
    let along = this.stride;
    for (const [at, length] of lengths.entries()) {
      const [from, to] = [corners[at], corners[at + 1]];
      for (; along <= length; along += this.stride)
        this.stepTo(from[0] + ((to[0] - from[0]) * along) / length, from[2] + ((to[2] - from[2]) * along) / length);
      this.slideTo(to[0], to[2]);
      along -= length;
    }
    this.noteStep();
    return true;
  }

  /** Runs straight on for a second or so, and slides along whatever is in the way. */
  private stray(): void {
    const angle = this.random(0, 2 * Math.PI);
    for (let left = this.random(0.4, 1.4); left > 0; left -= this.tick) {
      const [x, , z] = this.here.position;
      this.stepTo(x + this.stride * Math.sin(angle), z + this.stride * Math.cos(angle));
    }
  }

  private pause(seconds: number): void {
    for (let left = seconds; left > 0; left -= this.tick) this.steps.push(...this.steps.slice(-3));
  }

  private setDown(footing: Footing): void {
    this.finishWalk();
    this.here = footing;
    this.noteStep();
  }

  private finishWalk(): void {
    if (this.steps.length === 0) return;
    this.pause(0.5);
    this.walks.push(new Walk(this.steps, this.tick));
    this.steps = [];
  }

  private stepTo(x: number, z: number): void {
    this.slideTo(x, z);
    this.noteStep();
  }

  private slideTo(x: number, z: number): void {
    const { polygon, position } = this.here;
    const moved = nav.moveAlongSurface(this.terrain.navMesh, polygon, position, [x, position[1], z], FILTER);
    if (moved.success) this.here = { position: moved.position, polygon: moved.nodeRef };
  }

  private noteStep(): void {
    const { cells, solids, settings } = this.terrain;
    const [x, y, z] = this.here.position;
    // The navigation mesh only roughly follows the floor.
    const [above, below]: Point[] = [0.5, -0.3].map((share) => [x, y + share * settings.height, z]);
    const share = solids.cast(above, below);
    this.steps.push(x, share < 1 ? above[1] + (below[1] - above[1]) * share : y, z);

    const cell = cells.at(x, y, z);
    if (cell < 0) return;
    cells.spread((this.cell = cell), (near) => {
      const distance = cells.distance(near, x, z) / cells.size;
      if (distance > PASSING_AGAIN) return false;
      if (distance <= PASSING) this.passed[near] = 1;
      if (!this.isSeen[near] && (distance <= PASSING || (this.passed[near] && !cells.isAtEdge[near]))) {
        this.isSeen[near] = 1;
        this.seenCount++;
      }
      return true;
    });
  }
}
