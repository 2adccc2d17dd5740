import { field } from "../fields/field.js";
import { trail } from "../maths/dampers.js";
import { defineNode } from "../rig/defineNode.js";
import type { Frame } from "../rig/frame.js";

export const set = defineNode({
  type: "Set",
  description: "Writes a number that later nodes and higher layers read as `var.name`. It blends as the pose does.",

  fields: {
    name: { ...field.string("The variable's name. It is 0 until it is set.", { required: true }), kind: "variable" },
    value: field.number("Its value, for the rest of this frame.", { required: true }),
    time: field.number("How long the variable trails the value.", { default: 0, min: 0, unit: "s" }),
  },

  start: (_pose, { value }) => ({ goal: value, error: 0 }),

  update(pose, { name, value, time }, frame, state) {
    state.error = trail(state.error, value - state.goal, frame.dt, time);
    state.goal = value;
    pose._extras.set((frame as Frame).shared.variableSlot(name), value + state.error);
  },
});
