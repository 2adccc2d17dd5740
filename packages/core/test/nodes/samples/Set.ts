import type { NodeSample } from "./sample.js";

export default {
  required: { name: "lift", value: 1 },
  variants: [{ name: "lift", value: "target.speed" }],
  before: [{ type: "Set", name: "lift", value: 0 }],
  after: [{ type: "Offset", offset: [0, "var.lift", 0] }],
} satisfies NodeSample;
