import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createRandom, type Random } from "../../../survey/src/random.js";
import { wrap, yawOf } from "./geometry.js";
import type { Level, Room } from "./level.js";
import { CLEARANCE, Routes } from "./routes.js";

const RATE = 120;
const RUN_SPEED = 5;
const WALK_SPEED = 2.5;
const TURN_SPEED = 540;
/** Averaging the path over this many samples rounds its corners, starts, stops and stairs. */
const EASING = 18;

export interface Moment {
  readonly position: Vector3;
  /** In degrees. It is not wrapped. */
  readonly heading: number;
  readonly doing: "running" | "backing" | "duelling" | "standing";
  readonly enemy: Vector3 | null;
}

/** The hero's play, as a function of time, so that every camera and frame rate meets the same. */
export class Errands {
  readonly duration: number;
  private readonly moments: Moment[] = [];
  private readonly routes: Routes;
  private readonly random: Random;
  private place: Vector3;
  private heading = 0;
  private enemy: Vector3 | null = null;

  constructor(
    private readonly level: Level,
    seed: number,
    seconds: number,
  ) {
    const random = (this.random = createRandom(seed));
    this.routes = new Routes(level);
    const anyRoom = (): Room => level.rooms[Math.floor(random(0, level.rooms.length))];
    this.place = this.spotIn(anyRoom())!;
    this.stand(0.5);
    // The last errand ends at a wall, where coming to rest is hardest.
    for (let errand = seed, isLast = false; !isLast; errand++) {
      const room = anyRoom();
      for (const point of this.routes.between(this.place, this.spotIn(room)!)) this.go(point, "running");
      isLast = this.moments.length > seconds * RATE;
      if (isLast || errand % 3 === 0) this.backIntoWall(room);
      else if (errand % 3 === 1) this.duel(room);
      else this.stand(random(0.3, 1));
    }
    this.moments = this.moments.map((moment, at, all) => {
      const recent = all.slice(Math.max(at + 1 - EASING, 0), at + 1);
      const sum = recent.reduce((total, { position }) => total.addInPlace(position), Vector3.Zero());
      return { ...moment, position: sum.scaleInPlace(1 / recent.length) };
    });
    this.duration = (this.moments.length - 1) / RATE;
  }

  /** Writes where the hero is into `position`, and gives the heading. After the end, the hero stands still. */
  placeAt(time: number, position: Vector3): number {
    const [before, after] = [this.momentAt(time), this.momentAt(time + 1 / RATE)];
    const share = Clamp(time * RATE - Math.floor(time * RATE + 1e-6));
    Vector3.LerpToRef(before.position, after.position, share, position);
    return Lerp(before.heading, after.heading, share);
  }

  momentAt(time: number): Moment {
    return this.moments[Math.min(Math.floor(time * RATE + 1e-6), this.moments.length - 1)];
  }

  /** A free place that suits, if one turns up. With a margin below the clearance, it is against a wall or in a corner. */
  private spotIn(room: Room, margin = 1, suits = (_: Vector3): boolean => true): Vector3 | undefined {
    for (let tries = 0; tries < 200; tries++) {
      const [x, z] = room.spans.map(([from, to]) =>
        Clamp(this.random(from + margin, to - margin), from + CLEARANCE, to - CLEARANCE),
      );
      const spot = new Vector3(x, 0, z);
      if (this.routes.isOpen(spot) && suits(spot)) return spot;
    }
    return undefined;
  }

  private backIntoWall(room: Room): void {
    const isAtWall = (part: number, axis: number): boolean =>
      room.spans[axis].some((wall) => Math.abs(part - wall) < CLEARANCE + 0.001);
    const spot = this.spotIn(room, -2, (spot) => [spot.x, spot.z].some(isAtWall) && this.isAStepAway(spot));
    if (spot) this.go(spot, "backing");
    this.stand(this.random(1, 2.5));
  }

  /** Side-steps about an enemy, facing it, and never through it. */
  private duel(room: Room): void {
    const enemy = this.spotIn(room, 1, (spot) => this.isAStepAway(spot));
    if (!enemy) return;
    this.enemy = new Vector3(enemy.x, room.floor, enemy.z);
    const keepsOff = (spot: Vector3): boolean =>
      [0.25, 0.5, 0.75, 1].every((share) => Vector3.Distance(Vector3.Lerp(this.place, spot, share), enemy) > 1.5);
    for (let steps = 0; steps < 3; steps++) {
      const spot = this.spotIn(room, 0, (spot) => this.isAStepAway(spot) && keepsOff(spot));
      if (spot) this.go(spot, "duelling");
      this.stand(0.4);
    }
    this.enemy = null;
  }

  private isAStepAway(spot: Vector3): boolean {
    const distance = Vector3.Distance(this.place, spot);
    return distance > 2 && distance < 4.5 && this.routes.isOpen(this.place, spot);
  }

  private go(to: Vector3, doing: Moment["doing"]): void {
    const from = this.place;
    const count = Math.round((Vector3.Distance(from, to) / (doing === "running" ? RUN_SPEED : WALK_SPEED)) * RATE);
    const travel = yawOf(to.subtract(from));
    for (let step = 1; step <= count; step++) {
      this.place = Vector3.Lerp(from, to, step / count);
      const facing = this.enemy ? yawOf(this.enemy.subtract(this.place)) : travel + (doing === "backing" ? 180 : 0);
      this.heading += Clamp(wrap(facing - this.heading), -TURN_SPEED / RATE, TURN_SPEED / RATE);
      this.note(doing);
    }
    this.place = to;
  }

  private stand(seconds: number): void {
    for (let step = 0; step < seconds * RATE; step++) this.note("standing");
  }

  private note(doing: Moment["doing"]): void {
    const { place, heading, enemy } = this;
    this.moments.push({ position: new Vector3(place.x, this.level.floorAt(place), place.z), heading, doing, enemy });
  }
}
