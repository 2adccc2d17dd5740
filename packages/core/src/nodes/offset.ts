import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";

const move = new Vector3();

export const offset: NodeDefinition = defineNode({
  type: "Offset",
  description: "Moves the pose.",

  fields: {
    offset: field.vector("How far: right, up and forward.", { required: true, unit: "m" }),
    space: field.space("The axes that `offset` is given along.", { default: "heading" }),
  },

  update(pose, fields, frame) {
    pose.position.addInPlace(frame.toWorld(fields.offset, fields.space, move));
  },
});
