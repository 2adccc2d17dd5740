import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { field } from "../fields/field.js";
import { lerp } from "../maths/scalars.js";
import { unrotateToRef } from "../maths/space.js";
import { defineNode } from "../rig/defineNode.js";
import type { Extras } from "../rig/extras.js";
import type { Frame } from "../rig/frame.js";
import { Look } from "../rig/look.js";
import type { Pose } from "../rig/pose.js";

const point = new Vector3();

function cover(extras: Extras, slot: number, value: number, opacity: number): void {
  extras.set(slot, lerp(extras.get(slot), value, opacity));
}

/** How far along the view a point on a target lies. */
function depthOf(name: string, offset: Vector3, pose: Pose, frame: Frame): number {
  const target = frame.findTarget(name) ?? frame.target;
  point.copyFrom(offset).x *= frame.handedness;
  point.applyRotationQuaternionInPlace(target.headingRotation).addInPlace(target.position);
  unrotateToRef(point.subtractInPlace(pose.position), pose.rotation, point);
  return Math.max(point.z, pose.near);
}

export const postProcess = defineNode({
  type: "PostProcess",
  description: "Changes the look of this camera's picture. To focus on a target, put it after the nodes that move.",

  fields: {
    exposure: field.number("Each stop doubles the light.", { default: 0, min: -20, max: 20, unit: "stops" }),
    contrast: field.number("A factor on the difference from middle grey.", { default: 1, min: 0, max: 10 }),
    vignette: field.number("How fully `vignetteColor` covers the corners.", { default: 0, min: 0, max: 1 }),
    vignetteColor: field.vector("Red, green and blue.", { default: [0, 0, 0], min: 0, max: 1 }),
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
    const { vignette, vignetteColor, blur } = fields;
    const extras = pose._extras;
    extras.set(Look.isUsed, 1);
    extras.add(Look.exposure, fields.exposure);
    extras.set(Look.contrast, (1 + extras.get(Look.contrast)) * fields.contrast - 1);
    cover(extras, Look.vignette, 1, vignette);
    cover(extras, Look.tint, vignetteColor.x, vignette);
    cover(extras, Look.tint + 1, vignetteColor.y, vignette);
    cover(extras, Look.tint + 2, vignetteColor.z, vignette);
    if (blur === undefined) return;
    extras.set(Look.blur, blur);
    extras.set(
      Look.focus,
      blur * (fields.focusDistance ?? depthOf(fields.target, fields.offset, pose, frame as Frame)),
    );
  },
});
