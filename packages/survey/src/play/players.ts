import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Random } from "../random.js";

/** A player decides this many times a second. It divides 30, 60 and 144. */
export const DECISION_RATE = 6;
const FASTEST_TURN = 150;

/** Degrees a second, to the right and downward. */
export type Stick = readonly [yaw: number, pitch: number];
/** Decides how to look, from the way that the hero is going, if it is, and the yaw of the picture. */
export type Player = (course: number | undefined, viewYaw: number) => Stick;

/** The same angle, from -180° to 180°. */
export const wrap = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

const leaves: Player = () => [0, 0];

const steers: Player = (course, viewYaw) => {
  const error = wrap((course ?? viewYaw) - viewYaw);
  return Math.abs(error) < 15 ? [0, 0] : [Clamp(2 * error, -FASTEST_TURN, FASTEST_TURN), 0];
};

/** Steers, but every few seconds looks aside and up or down, waits, and levels the view again. */
function glances(random: Random): Player {
  const plan: (Stick | null)[] = [];
  const hold = (stick: Stick | null, seconds: number): number =>
    plan.push(...Array<Stick | null>(Math.round(seconds * DECISION_RATE)).fill(stick));
  return (course, viewYaw) => {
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
    return plan.shift() ?? steers(course, viewYaw);
  };
}

export interface PlayerKind {
  readonly name: string;
  create(random: Random): Player;
  /** Whether it also strays from its errands, and slides along the walls that it meets. */
  readonly roams?: boolean;
}

export const PLAYERS: readonly PlayerKind[] = [
  { name: "never looks", create: (): Player => leaves },
  { name: "steers the view", create: (): Player => steers },
  { name: "glances about", create: glances },
  { name: "roams along walls", create: (): Player => steers, roams: true },
];
