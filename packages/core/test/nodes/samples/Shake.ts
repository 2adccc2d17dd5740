import type { NodeSample } from "./sample.js";

export default {
  variants: [{ angles: [3, 2, 1], offset: 0.2, frequency: 3, seed: 7 }],
} satisfies NodeSample;
