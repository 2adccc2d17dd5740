import type { Point } from "../../../level/src/index.js";
import type { Terrain } from "../ground/terrain.js";
import type { Leg } from "../play/legs.js";
import { type Fault, FAULTS, type Findings, type Totals } from "../result.js";

/** A frame with a fault. Among frames with the same one, the greatest `badness` shows it best. */
export interface Moment {
  leg: Leg;
  frame: number;
  badness: number;
  feet: Point;
  camera: Point;
  rig: string;
  /** The mesh to blame, or -1. */
  mesh: number;
}

/** All frames of one fault in one cell. */
export interface Sore {
  fault: Fault;
  frames: number;
  /** In seconds of bad picture. */
  weight: number;
  worst: Moment;
  /** Frames, by the mesh to blame. */
  blame: Map<number, number>;
}

export const noFaults = (): Record<Fault, number> =>
  Object.fromEntries(FAULTS.map((fault) => [fault, 0])) as Record<Fault, number>;

/** Adds up one entrant's frames, cell by cell. */
export class Tally {
  readonly sores: Map<number, Sore[]> = new Map();
  private readonly counts = noFaults();
  private readonly framesIn: Uint32Array;
  private readonly weights: Record<Fault, number>;
  private frames = 0;
  private reach = 0;
  private cell = 0;

  constructor(private readonly terrain: Terrain) {
    const frame = 1 / terrain.settings.fps;
    this.framesIn = new Uint32Array(terrain.cells.count);
    this.weights = {
      inWall: Math.max(4 * frame, 0.25),
      crowded: frame,
      hidden: frame,
      offScreen: frame,
      pop: 0.25,
      flicker: 0.5,
    };
  }

  get totals(): Totals {
    const { counts, frames } = this;
    const minutes = frames / this.terrain.settings.fps / 60;
    return {
      frames,
      minutes,
      inWall: counts.inWall,
      crowded: counts.crowded / frames,
      hidden: (counts.hidden + counts.offScreen) / frames,
      pops: counts.pop / minutes,
      flickers: counts.flicker / minutes,
      reach: this.reach / frames,
    };
  }

  /** For each cell, its weight over the time that was spent in it. */
  get paint(): Pick<Findings, "trouble" | "troubleFaults"> {
    const trouble = new Float32Array(this.framesIn.length);
    const troubleFaults = new Uint8Array(this.framesIn.length);
    for (const [cell, sores] of this.sores) {
      const weight = sores.reduce((sum, sore) => sum + sore.weight, 0);
      trouble[cell] = Math.min((weight * this.terrain.settings.fps) / this.framesIn[cell], 1);
      troubleFaults[cell] = FAULTS.indexOf(sores.reduce((a, b) => (b.weight > a.weight ? b : a)).fault);
    }
    return { trouble, troubleFaults };
  }

  addFrame(feet: Point, reach: number): void {
    const cell = this.terrain.cells.at(feet[0], feet[1], feet[2]);
    // A hero who cuts a corner may be just off the cells.
    if (cell >= 0) this.cell = cell;
    this.framesIn[this.cell]++;
    this.frames++;
    this.reach += reach;
  }

  /** Adds a fault to the last frame. */
  add(fault: Fault, moment: Moment): void {
    const { mesh } = moment;
    const sores = this.sores.get(this.cell) ?? [];
    this.sores.set(this.cell, sores);
    let sore = sores.find((other) => other.fault === fault);
    if (!sore) sores.push((sore = { fault, frames: 0, weight: 0, worst: moment, blame: new Map() }));
    this.counts[fault]++;
    sore.frames++;
    sore.weight += this.weights[fault];
    sore.blame.set(mesh, (sore.blame.get(mesh) ?? 0) + 1);
    if (moment.badness > sore.worst.badness) sore.worst = moment;
  }
}
