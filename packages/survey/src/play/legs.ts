import type { CameraSystemEvaluator, CollisionQueries } from "babylon-gameplay-cameras";
import { createRandom } from "../random.js";
import type { Entrant } from "./entrant.js";
import { DECISION_RATE, type Player, type PlayerKind, type Stick } from "./players.js";
import type { Hero, Walk } from "./walk.js";

const LEG_SECONDS = 20;
const LEAD_IN_SECONDS = 2;

/** A part of a walk that a new camera plays, so that any moment can be played again without all that came before. */
export interface Leg {
  readonly walk: Walk;
  readonly player: PlayerKind;
  readonly seed: number;
  /** Frames of the walk. Those from `leadIn` to `first` only get the camera going, as the leg before has them. */
  readonly leadIn: number;
  readonly first: number;
  readonly end: number;
}

export function legsOf(walk: Walk, player: PlayerKind, fps: number, nextSeed: () => number): Leg[] {
  const [length, frames] = [LEG_SECONDS, walk.duration].map((seconds) => Math.ceil(seconds * fps));
  return Array.from({ length: Math.ceil(frames / length) }, (_, index) => {
    const first = index * length;
    const leadIn = Math.max(first - Math.ceil(LEAD_IN_SECONDS * fps), 0);
    return { walk, player, seed: nextSeed(), leadIn, first, end: Math.min(first + length, frames) };
  });
}

/** One entrant playing one leg. */
export class Play {
  readonly hero: Hero = { feet: [0, 0, 0], heading: 0, isMoving: false };
  readonly cameras: CameraSystemEvaluator;
  /** The frame that was last played. */
  frame: number;
  private readonly player: Player;
  private stick: Stick = [0, 0];
  private decision = -1;

  constructor(
    readonly leg: Leg,
    entrant: Entrant,
    walls: CollisionQueries,
    private readonly fps: number,
  ) {
    this.frame = leg.leadIn - 1;
    this.player = leg.player.create(createRandom(leg.seed));
    this.cameras = entrant.start(this.hero, walls);
  }

  step(): void {
    const { hero, cameras, fps } = this;
    const time = ++this.frame / fps;
    this.leg.walk.heroAt(time, hero);
    const decision = Math.floor(time * DECISION_RATE);
    if (decision !== this.decision && this.frame > this.leg.leadIn) {
      const { x, z } = cameras.aimRay.direction;
      this.stick = this.player(hero.isMoving ? hero.heading : undefined, (Math.atan2(x, z) * 180) / Math.PI);
      this.decision = decision;
    }
    cameras.look(this.stick[0] / fps, this.stick[1] / fps);
    cameras.update(1 / fps);
  }
}
