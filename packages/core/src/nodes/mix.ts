import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { clamp } from "../maths/scalars.js";

export const mix: NodeDefinition = defineNode({
  type: "Mix",
  description:
    "Blends the two rigs that lie on either side of a value. Their arms share the player's looking and zoom.",

  fields: {
    value: field.number("Where to be among the rigs.", { required: true }),
    rigs: field.list(
      "The rigs, in rising order.",
      field.object("A rig, which may have `parameters` of its own.", {
        rig: field.rig("The rig's name.", { required: true }),
        at: field.number("The value at which it is alone. By default, its index.", { literal: true }),
      }),
      { required: true, min: 1 },
    ),
    path: field.choice("Swings round the subject, or goes in a line.", ["orbit", "straight"], { default: "orbit" }),
  },

  check({ rigs }, report) {
    rigs.forEach(({ at }, index) => {
      if (index > 0 && (at ?? index) <= (rigs[index - 1].at ?? index - 1)) {
        report.fault(["rigs", index, "at"], '"at" must rise from each rig to the next.');
      }
    });
  },

  stored: { other: "Other" },
  start: (pose) => ({ other: pose.clone() }),

  update(pose, { value, rigs, path }, frame, { other }) {
    let lower = 0;
    while (lower + 1 < rigs.length && (rigs[lower + 1].at ?? lower + 1) <= value) lower++;
    const from = rigs[lower].at ?? lower;
    const share =
      lower + 1 < rigs.length ? clamp((value - from) / ((rigs[lower + 1].at ?? lower + 1) - from), 0, 1) : 0;

    // All of them run, so that none has lost its lag when the value comes to it.
    for (let index = 0; index < rigs.length; index++) {
      rigs[index].rig.weight = index === lower ? 1 - share : index === lower + 1 ? share : 0;
      if (index !== lower && index !== lower + 1) rigs[index].rig.run(other.copyFrom(pose));
    }
    if (lower + 1 < rigs.length) rigs[lower + 1].rig.run(other.copyFrom(pose));
    rigs[lower].rig.run(pose);
    if (share > 0) frame.mix(pose, other, share, path);
  },
});
