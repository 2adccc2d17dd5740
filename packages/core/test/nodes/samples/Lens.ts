import type { NodeSample } from "./sample.js";

export default {
  variants: [
    { fov: 80, fovAxis: "horizontal", fovOffset: 5, near: 0.2, far: 500 },
    { orthoHeight: 10 },
    { fov: 70, fovAxis: "horizontal", aspectRatio: 2.39 },
  ],
} satisfies NodeSample;
