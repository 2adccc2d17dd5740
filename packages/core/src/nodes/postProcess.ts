import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import type { Pose } from "../contracts/pose.js";
import { lerp } from "../maths/scalars.js";
import { unrotateToRef } from "../maths/space.js";

const point = new Vector3();

/** How far along the view a point on a target lies. */
function depthOf(name: string, offset: Vector3, pose: Pose, frame: NodeFrame): number {
  const target = frame.findTarget(name) ?? frame.target;
  point.copyFrom(offset).x *= frame.handedness;
  point.applyRotationQuaternionInPlace(target.headingRotation).addInPlace(target.position);
  unrotateToRef(point.subtractInPlace(pose.position), pose.rotation, point);
  return Math.max(point.z, pose.near);
}

export const postProcess: NodeDefinition = defineNode({
  type: "PostProcess",
  description: "Changes the look of this camera's picture. To focus on a target, put it after the nodes that move.",

  fields: {
    exposure: field.number("Each stop doubles the light.", { default: 0, min: -20, max: 20, unit: "stops" }),
    contrast: field.number("A factor on the difference from middle grey.", { default: 1, min: 0, max: 10 }),
    vignette: field.number("How fully `vignetteColor` covers the corners.", { default: 0, min: 0, max: 1 }),
    vignetteColor: field.vector("Red, green and blue.", { default: [0, 0, 0], min: 0, max: 1 }),
    fade: field.number("How fully `fadeColor` covers the whole picture.", { default: 0, min: 0, max: 1 }),
    fadeColor: field.vector("Red, green and blue.", { default: [0, 0, 0], min: 0, max: 1 }),
    blur: field.number("Depth of field: at 1, the horizon blurs by 2% of the view's height.", { min: 0, max: 2 }),
    focusDistance: field.number("The depth that stays sharp. By default, the target's.", { min: 0, unit: "m" }),
    target: field.string("The target to focus on. Until it is set, the main one.", { default: "target" }),
    offset: field.vector("From the target to the point in focus, along its heading.", {
      default: [0, 0, 0],
      unit: "m",
    }),
  },

  check({ target, focusDistance }, report) {
    if (focusDistance !== undefined && target !== "target")
      report.fault(["focusDistance"], 'Give "target" or "focusDistance", not both.');
  },

  update(pose, fields, frame) {
    const { vignette, vignetteColor, fade, blur } = fields;
    const { grade } = pose._effects;
    grade.isUsed = true;
    grade.exposure += fields.exposure;
    grade.contrast = (1 + grade.contrast) * fields.contrast - 1;
    grade.vignette = lerp(grade.vignette, 1, vignette);
    Vector3.LerpToRef(grade.tint, vignetteColor, vignette, grade.tint);
    grade.fade = lerp(grade.fade, 1, fade);
    Vector3.LerpToRef(grade.fadeTint, fields.fadeColor, fade, grade.fadeTint);
    if (blur === undefined) return;
    grade.blur = blur;
    grade.focus = blur * (fields.focusDistance ?? depthOf(fields.target, fields.offset, pose, frame));
  },
});
