import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createRandom, type Random } from "../../../survey/src/random.js";
import type { Block } from "./geometry.js";

type Span = readonly [from: number, to: number];
/** 0 is X and 1 is Z. */
type Axis = 0 | 1;

const ROOMS_A_SIDE = 3;
const SPACING = 15;
const WALL = 0.3;
const BASE = -0.5;
const STEP = 0.175;
const TREAD = 0.3;
const STOREY = 8 * STEP;

export interface Room {
  readonly spans: readonly [x: Span, z: Span];
  readonly floor: number;
  readonly height: number;
  readonly doors: { axis: Axis; end: number; span: Span; height: number }[];
}

const around = (middle: number, width: number): Span => [middle - width / 2, middle + width / 2];
const widen = ([from, to]: Span): Span => [from - WALL, to + WALL];
const wallAt = (span: Span, end: number): Span => (end ? [span[1], span[1] + WALL] : [span[0] - WALL, span[0]]);

/** Nine rooms on two storeys, with pillars and low ceilings, joined by doorways, narrow corridors and stairs. */
export class Level {
  readonly rooms: Room[] = [];
  readonly blocks: Block[] = [];
  /** The blocks to walk on, and those to walk round. */
  readonly floors: Block[] = [];
  readonly uprights: Block[] = [];
  private readonly random: Random;

  constructor(seed: number) {
    const random = (this.random = createRandom(seed));
    for (let index = 0; index < ROOMS_A_SIDE ** 2; index++) {
      const [x, z] = [index % ROOMS_A_SIDE, Math.floor(index / ROOMS_A_SIDE)];
      this.rooms.push({
        spans: [around(x * SPACING, random(6, 12)), around(z * SPACING, random(6, 12))],
        floor: random() < 0.35 ? STOREY : 0,
        height: random() < 0.25 ? random(2.4, 2.7) : random(3.2, 5.5),
        doors: [],
      });
    }
    // Every row is joined from end to end, and to the next by all but one of its rooms.
    for (let row = 0; row < ROOMS_A_SIDE; row++) {
      const closed = Math.floor(random(0, ROOMS_A_SIDE));
      for (let column = 0; column < ROOMS_A_SIDE; column++) {
        const index = row * ROOMS_A_SIDE + column;
        if (column > 0) this.join(this.rooms[index - 1], this.rooms[index], 0, row * SPACING);
        if (row > 0 && column !== closed)
          this.join(this.rooms[index - ROOMS_A_SIDE], this.rooms[index], 1, column * SPACING);
      }
    }
    for (const room of this.rooms) this.furnish(room);
  }

  /** The height of the floor, or -Infinity outside the level. */
  floorAt({ x, z }: Vector3): number {
    let height = -Infinity;
    for (const { min, max } of this.floors) {
      if (x >= min.x && x <= max.x && z >= min.z && z <= max.z) height = Math.max(height, max.y);
    }
    return height;
  }

  private add(axis: Axis, along: Span, across: Span, y: Span, list?: Block[]): void {
    const [x, z] = axis === 0 ? [along, across] : [across, along];
    const block = { min: new Vector3(x[0], y[0], z[0]), max: new Vector3(x[1], y[1], z[1]) };
    this.blocks.push(block);
    list?.push(block);
  }

  private join(from: Room, to: Room, axis: Axis, line: number): void {
    const { random } = this;
    const along: Span = [from.spans[axis][1] + WALL, to.spans[axis][0] - WALL];
    const middle = line + random(-1.5, 1.5);
    const width = random(1.5, 3);
    const across = around(middle, width);
    const [low, high] = [Math.min(from.floor, to.floor), Math.max(from.floor, to.floor)];
    const ceiling = high + random(2.5, 3.4);
    [to, from].forEach((room, end) => {
      const span = around(middle, random(1.2, Math.min(width, 2.2)));
      room.doors.push({ axis, end, span, height: random(2.1, 2.35) });
      this.add(axis, along, wallAt(across, end), [BASE, ceiling], this.uprights);
      // Closes the corridor's end, where it is higher than the room.
      const top = room.floor + room.height + WALL;
      if (top < ceiling) this.add(axis, wallAt(room.spans[axis], end), widen(across), [top, ceiling]);
    });
    this.add(axis, along, widen(across), [ceiling, ceiling + WALL]);
    this.add(axis, along, across, [BASE, low], this.floors);
    const steps = Math.round((high - low) / STEP);
    for (let step = 0; step < steps; step++) {
      const inset = (along[1] - along[0] - steps * TREAD) / 2 + step * TREAD;
      const tread: Span = to.floor === high ? [along[0] + inset, along[1]] : [along[0], along[1] - inset];
      this.add(axis, tread, across, [low + step * STEP, low + (step + 1) * STEP], this.floors);
    }
  }

  private furnish({ spans, floor, height, doors }: Room): void {
    const { random } = this;
    const [x, z] = spans;
    const y: Span = [floor, floor + height];
    this.add(0, widen(x), widen(z), [BASE, floor], this.floors);
    this.add(0, widen(x), widen(z), wallAt(y, 1));
    for (const axis of [0, 1] as const) {
      for (const end of [0, 1]) {
        const [wall, across] = [wallAt(spans[axis], end), widen(spans[1 - axis])];
        const door = doors.find((door) => door.axis === axis && door.end === end);
        this.add(axis, wall, [across[0], door?.span[0] ?? across[1]], y, this.uprights);
        if (!door) continue;
        this.add(axis, wall, [door.span[1], across[1]], y, this.uprights);
        this.add(axis, wall, door.span, [floor + door.height, y[1]]);
      }
    }
    for (let pillars = Math.floor(random(0, ((x[1] - x[0]) * (z[1] - z[0])) / 16)); pillars > 0; pillars--) {
      const width = random() < 0.5 ? random(0.12, 0.3) : random(0.6, 1.2);
      const [alongX, alongZ] = spans.map(([from, to]) => around(random(from + 2, to - 2), width));
      this.add(0, alongX, alongZ, y, this.uprights);
    }
  }
}
