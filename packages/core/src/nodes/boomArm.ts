import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";

const LIMITS = [
  ["minLength", "maxLength"],
  ["minYaw", "maxYaw"],
  ["minPitch", "maxPitch"],
] as const;

export const boomArm: NodeDefinition = defineNode({
  type: "BoomArm",
  description: "Makes the pose its pivot, turns by yaw and pitch, steps to the shoulder and backs off by the length.",

  fields: {
    length: field.number("How far back the camera is, before zoom.", { default: 4, min: 0, unit: "m" }),
    minLength: field.number("The shortest zoom. With neither limit, it does not zoom.", { min: 0, unit: "m" }),
    maxLength: field.number("The longest zoom.", { min: 0, unit: "m" }),
    yaw: field.number("The turn to the right, from the target's heading.", { default: 0, unit: "°" }),
    pitch: field.number("The tilt downward.", { default: 15, unit: "°" }),
    minYaw: field.number("The farthest left.", { unit: "°" }),
    maxYaw: field.number("The farthest right.", { unit: "°" }),
    minPitch: field.number("The farthest up.", { default: -80, unit: "°" }),
    maxPitch: field.number("The farthest down.", { default: 80, unit: "°" }),
    shoulder: field.vector2("A step right and up from the pivot.", { default: [0, 0], unit: "m" }),
    space: field.space("What the arm turns along with.", { default: "world" }),
    input: field.boolean("Whether the player can turn and zoom it.", { default: true }),
    lookScale: field.number("A factor on the player's looking.", { default: 1 }),
    lookTime: field.number("How long the arm trails the player's looking, in real time. All of the turn arrives.", {
      default: 0,
      min: 0,
      unit: "s",
    }),
    zoomTime: field.number("How long the length trails the player's zoom, in real time.", {
      default: 0,
      min: 0,
      unit: "s",
    }),
  },

  check(fields, report) {
    for (const [min, max] of LIMITS) {
      const [low = -Infinity, high = Infinity] = [fields[min], fields[max]];
      if (low > high) report.fault([min], `"${min}" (${low}) is above "${max}" (${high}).`);
    }
  },

  arm: (fields) => fields,

  update(pose, fields, frame) {
    frame.arm.place(pose, fields);
  },
});
