import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { trail } from "../maths/dampers.js";

export const set: NodeDefinition = defineNode({
  type: "Set",
  description: "Writes a number that later nodes and higher layers read as `var.name`. It blends as the pose does.",

  fields: {
    name: field.variable("The variable's name. It is 0 until it is set.", { required: true }),
    value: field.number("Its value, for the rest of this frame.", { required: true }),
    time: field.number("How long the variable trails the value.", { default: 0, min: 0, unit: "s" }),
  },

  stored: { goal: "Goal", error: "Error" },
  start: (_pose, { value }) => ({ goal: value, error: 0 }),

  update(_pose, { name, value, time }, frame, state) {
    state.error = trail(state.error, value - state.goal, frame.dt, time);
    state.goal = value;
    frame.setVariable(name, value + state.error);
  },
});
