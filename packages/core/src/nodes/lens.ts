import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { MAX_FOV, MIN_FOV } from "../contracts/pose.js";
import { clamp, RADIANS } from "../maths/scalars.js";

/** The angle of a view that is `ratio` times as wide. */
function widen(fov: number, ratio: number): number {
  return (2 * Math.atan(Math.tan((fov * RADIANS) / 2) * ratio)) / RADIANS;
}

export const lens: NodeDefinition = defineNode({
  type: "Lens",
  description: "Sets the parts of the lens that it names.",

  fields: {
    fov: field.number("The field of view.", { min: MIN_FOV, max: MAX_FOV, unit: "°" }),
    fovAxis: field.choice("The side that `fov` and `fovOffset` measure.", ["vertical", "horizontal"], {
      default: "vertical",
    }),
    fovOffset: field.number("Adds to the field of view, times the system's `motionScale`.", { unit: "°" }),
    near: field.number("The nearest that is drawn.", { min: 0.001, unit: "m" }),
    far: field.number("The farthest that is drawn.", { min: 0.002, unit: "m" }),
    orthoHeight: field.number("Makes the view orthographic, and this high. 0 is perspective.", { min: 0, unit: "m" }),
    aspectRatio: field.number("Holds the picture to this width over height, with bars. 0 fills the view.", {
      min: 0,
      max: 100,
    }),
  },

  check({ near = 0, far = Infinity }, report) {
    if (near >= far) report.fault(["near"], `"near" (${near}) must be less than "far" (${far}).`);
  },

  update(pose, { fov, fovAxis, fovOffset, near, far, orthoHeight, aspectRatio }, frame) {
    if (aspectRatio !== undefined) frame.setAspectRatio(aspectRatio);
    if (fov !== undefined || fovOffset !== undefined) {
      const isHorizontal = fovAxis === "horizontal";
      const base = fov ?? (isHorizontal ? widen(pose.fov, frame.aspectRatio) : pose.fov);
      const angle = clamp(base + (fovOffset ?? 0) * frame.motionScale, MIN_FOV, MAX_FOV);
      pose.fov = isHorizontal ? widen(angle, 1 / frame.aspectRatio) : angle;
    }
    if (near !== undefined) pose.near = near;
    if (far !== undefined) pose.far = far;
    if (orthoHeight !== undefined) pose.setOrtho(orthoHeight);
  },
});
