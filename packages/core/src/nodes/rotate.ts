import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { Angles } from "../maths/angles.js";

const angles = new Angles();

export const rotate: NodeDefinition = defineNode({
  type: "Rotate",
  description: "Adds to the pose's yaw, pitch and roll, without moving it.",

  fields: {
    yaw: field.number("A turn to the right, about the up.", { default: 0, unit: "°" }),
    pitch: field.number("A tilt downward.", { default: 0, unit: "°" }),
    roll: field.number("A lean to the right.", { default: 0, unit: "°" }),
  },

  update(pose, fields, frame) {
    angles.read(pose.rotation, frame.handedness);
    angles.yaw += fields.yaw;
    angles.pitch += fields.pitch;
    angles.roll += fields.roll;
    angles.toQuaternion(frame.handedness, pose.rotation);
  },
});
