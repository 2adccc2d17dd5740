import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { PointDamper, RotationDamper } from "../maths/dampers.js";
import { TumbleDamper } from "../maths/tumbleDamper.js";

export const lag: NodeDefinition = defineNode({
  type: "Lag",
  description: "Trails behind the pose that the earlier nodes made.",

  fields: {
    time: field.perAxis("How long the position trails.", { default: 0.1, min: 0, unit: "s" }),
    rotationTime: field.number("How long the rotation trails.", { default: 0, min: 0, unit: "s" }),
    tumble: field.boolean("Trails the rotation as one turn, for loops and rolls. The horizon may then tilt.", {
      default: false,
      literal: true,
    }),
    space: field.space("The axes that `time` is given along.", { default: "heading" }),
    maxDistance: field.number("The farthest it may fall behind.", { min: 0, unit: "m" }),
    spring: field.boolean("Gathers speed instead of starting at once.", { default: false }),
  },

  stored: { position: "Position", rotation: "Rotation" },
  start: (pose, { tumble }) => ({
    position: new PointDamper(pose.position),
    rotation: new (tumble ? TumbleDamper : RotationDamper)(pose.rotation),
  }),

  update(pose, fields, frame, { position, rotation }) {
    const { maxDistance = Infinity, time, spring } = fields;
    position.followWithin(
      maxDistance,
      pose.position,
      frame.dt,
      time,
      frame.axes(fields.space),
      spring,
      frame.hasWholeFrames,
    );
    rotation.follow(pose.rotation, frame.dt, fields.rotationTime, frame.handedness);

    pose.trailTo(position.value);
    pose.rotation.copyFrom(rotation.value);
  },
});
