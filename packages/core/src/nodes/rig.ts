import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";

export const rig: NodeDefinition = defineNode({
  type: "Rig",
  description: "Runs another rig's nodes here, with `parameters` that differ for it alone.",

  fields: {
    rig: field.rig("The rig's name.", { required: true }),
  },

  _isWrapper: true,

  update(pose, fields) {
    fields.rig.run(pose);
  },
});
