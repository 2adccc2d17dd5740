import type { NodeSample } from "./sample.js";

export default {
  variants: [{ target: "enemy" }, { rotation: "heading" }, { target: "enemy", rotation: "keep" }],
  after: [
    { type: "Offset", offset: [1, 0, -2], space: "camera" },
    { type: "Offset", offset: [0, 1, 2], space: "attached" },
  ],
} satisfies NodeSample;
