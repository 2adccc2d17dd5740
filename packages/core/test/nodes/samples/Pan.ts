import type { NodeSample } from "./sample.js";

// The suite gives no move input, so these follow the hero. pan.test.ts moves it, on a carrier too.
export default {
  variants: [{}, { follow: true, leash: 5, min: [-1e4, -1e4, -1e4], max: [1e4, 1e4, 1e4] }, { fly: true, leash: 8 }],
  before: [{ type: "BoomArm", pitch: 45 }],
} satisfies NodeSample;
