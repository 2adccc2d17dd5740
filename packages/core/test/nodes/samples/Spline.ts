import type { NodeSample } from "./sample.js";

// prettier-ignore
const points = [[-12, 2, -20], [-6, 3, -18], [2, 2, -14], [8, 4, -2]];

// A rail that the enemy carries goes along with the suite's mirror and teleport.
export default {
  required: { points },
  variants: [
    { anchor: "enemy", points },
    { anchor: "enemy", points, closed: true, offset: -2, time: 0.4, rotation: "keep" },
    { anchor: "enemy", points, value: 0.4 },
  ],
} satisfies NodeSample;
