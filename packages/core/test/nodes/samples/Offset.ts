import type { NodeSample } from "./sample.js";

export default {
  required: { offset: [1, 2, 3] },
  variants: [{ offset: [1, 2, 3] }, { offset: [1, 2, 3], space: "target" }, { offset: [1, 2, 3], space: "camera" }],
} satisfies NodeSample;
