import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { PointDamper, RotationDamper } from "../maths/dampers.js";

export const lag: NodeDefinition = defineNode({
  type: "Lag",
  description: "Trails behind the pose that the earlier nodes made.",

  fields: {
    time: field.perAxis("How long the position trails.", { default: 0.1, min: 0, unit: "s" }),
    rotationTime: field.number("How long the rotation trails.", { default: 0, min: 0, unit: "s" }),
    space: field.space("The axes that `time` is given along.", { default: "heading" }),
    maxDistance: field.number("The farthest it may fall behind.", { min: 0, unit: "m" }),
    spring: field.boolean("Gathers speed instead of starting at once.", { default: false }),
  },

  stored: { position: "Position", rotation: "Rotation" },
  start: (pose) => ({
    position: new PointDamper(pose.position),
    rotation: new RotationDamper(pose.rotation),
  }),

  update(pose, fields, frame, { position, rotation }) {
    const { maxDistance } = fields;
    position.follow(pose.position, frame.dt, fields.time, frame.axes(fields.space), fields.spring);
    if (maxDistance !== undefined) position.limit(maxDistance);
    rotation.follow(pose.rotation, frame.dt, fields.rotationTime, frame.handedness);

    pose.trailTo(position.value);
    pose.rotation.copyFrom(rotation.value);
  },
});
