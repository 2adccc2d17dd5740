import { field } from "../fields/field.js";
import { defineDirector } from "./defineDirector.js";

export const single = defineDirector({
  type: "Single",
  description: "Always picks one rig.",

  fields: {
    rig: field.pick("The rig. By default, the asset's first."),
  },

  pick: (fields, frame) => fields.rig ?? frame.firstRig,

  explain: () => "its only rig",
});
