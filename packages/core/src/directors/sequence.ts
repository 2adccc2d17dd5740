import { defineDirector, type DirectorDefinition } from "../contracts/defineDirector.js";
import { field } from "../contracts/field.js";
import { TIME_TOLERANCE } from "../maths/scalars.js";

export const sequence: DirectorDefinition = defineDirector({
  type: "Sequence",
  description: "Plays timed shots in order. Unless it loops, the last one stays.",

  fields: {
    shots: field.list(
      "The shots.",
      field.object("A shot.", {
        rig: field.pick("The rig.", { required: true }),
        duration: field.number("How long it lasts, counting the blend into it.", { default: 1, min: 0, unit: "s" }),
      }),
      { required: true, min: 1 },
    ),
    loop: field.boolean("Starts over after the last shot.", { default: false }),
  },

  stored: { index: "Index", time: "Time" },
  start: () => ({ index: 0, time: 0 }),

  pick({ shots, loop }, frame, current) {
    const last = shots.length - 1;
    let total = 0;
    for (let index = 0; index <= last; index++) total += shots[index].duration;
    const loops = loop && total > TIME_TOLERANCE;
    // A reload may have taken shots away.
    current.index = Math.min(current.index, last);
    current.time += frame.dt;
    if (loops && current.time > 2 * total) current.time = total + (current.time % total);

    while (loops || current.index < last) {
      const { duration } = shots[current.index];
      if (duration > 0 && current.time <= duration + TIME_TOLERANCE) break;
      // What is left of the frame goes to the next shot, so that no frame rate drifts.
      current.time -= duration;
      current.index = (current.index + 1) % shots.length;
      if (current.index === 0) frame.restart();
    }
    return shots[current.index].rig;
  },

  explain: (_fields, { index, time }) => `in shots[${index}] for ${time.toFixed(1)} s`,
});
