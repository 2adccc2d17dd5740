import { defineDirector, type DirectorDefinition } from "../contracts/defineDirector.js";
import { field } from "../contracts/field.js";

export const single: DirectorDefinition = defineDirector({
  type: "Single",
  description: "Always picks one rig.",

  fields: {
    rig: field.pick("The rig. By default, the asset's first."),
  },

  pick: (fields, frame) => fields.rig ?? frame.firstRig,

  explain: () => "its only rig",
});
