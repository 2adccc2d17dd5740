import { presetText, withoutAvoid } from "../presets.js";
import type { Entrant } from "./tour.js";

const springArm = [{ type: "Offset", offset: [0, 1.6, 0] }, { type: "BoomArm", length: 4 }, { type: "Occlusion" }];
const [thirdPerson, lockOn, shooter] = ["third-person", "lock-on", "shooter"].map(presetText);

export const ENTRANTS: Record<string, Entrant> = {
  "A bare spring arm": { asset: { rigs: { arm: { nodes: springArm } } }, rate: 60 },
  "third-person": { asset: thirdPerson, rate: 60 },
  "third-person, 30 fps": { asset: thirdPerson, rate: 30 },
  "third-person, 144 fps": { asset: thirdPerson, rate: 144 },
  "third-person, no Avoid": { asset: withoutAvoid(thirdPerson), rate: 60 },
  "lock-on": { asset: lockOn, rate: 60, locksOn: true },
  "lock-on, no Avoid": { asset: withoutAvoid(lockOn), rate: 60, locksOn: true },
  shooter: { asset: shooter, rate: 60 },
  "shooter, no Avoid": { asset: withoutAvoid(shooter), rate: 60 },
};
