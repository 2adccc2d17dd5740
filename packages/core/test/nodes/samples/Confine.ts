import type { NodeSample } from "./sample.js";

// prettier-ignore
const polygon = [[-3, -20], [9, -20], [9, -13.7], [-1, -13.7], [-1, -5], [-3, -5]];

// Bounds that the enemy carries go along with the suite's mirror and teleport.
export default {
  variants: [
    { anchor: "enemy", min: [-3, 0, -20], max: [0, 4, -12] },
    { anchor: "enemy", polygon, edges: false },
    { anchor: "enemy", polygon },
    // prettier-ignore
    { anchor: "enemy", polygon: [[-4, 0], [4, 0], [0, 6]], plane: "xy" },
  ],
  before: [{ type: "Lens", orthoHeight: 1 }],
} satisfies NodeSample;
