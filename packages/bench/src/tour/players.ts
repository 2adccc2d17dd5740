import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { wrap } from "./geometry.js";
import type { Moment } from "./errands.js";
import type { Random } from "./random.js";

/** A player decides this many times a second. It divides 30, 60 and 144. */
export const DECISION_RATE = 6;
const FASTEST_TURN = 150;

/** Degrees a second, to the right and downward. */
export type Stick = readonly [yaw: number, pitch: number];
/** Decides from what the hero is doing and the yaw of the picture. */
export type Player = (hero: Moment, viewYaw: number) => Stick;

const leaves: Player = () => [0, 0];

const steers: Player = ({ doing, heading }, viewYaw) => {
  const error = wrap(heading - viewYaw);
  return doing === "standing" || Math.abs(error) < 15 ? [0, 0] : [Clamp(2 * error, -FASTEST_TURN, FASTEST_TURN), 0];
};

/** Steers, but every few seconds looks aside and up or down, waits, and levels the view again. */
function glances(random: Random): Player {
  const plan: (Stick | null)[] = [];
  const hold = (stick: Stick | null, seconds: number): number =>
    plan.push(...Array<Stick | null>(Math.round(seconds * DECISION_RATE)).fill(stick));
  return (hero, viewYaw) => {
    if (plan.length === 0) {
      const [yaw, pitch, seconds] = [
        random(60, FASTEST_TURN) * Math.sign(random(-1, 1)),
        random(-30, 30),
        random(0.5, 1),
      ];
      hold(null, random(2, 5));
      hold([yaw, pitch], seconds);
      hold([0, 0], 0.5);
      hold([-yaw / 2, -pitch], seconds);
    }
    return plan.shift() ?? steers(hero, viewYaw);
  };
}

export const PLAYERS: readonly [name: string, create: (random: Random) => Player][] = [
  ["leaves it alone", (): Player => leaves],
  ["steers", (): Player => steers],
  ["glances about", glances],
];
