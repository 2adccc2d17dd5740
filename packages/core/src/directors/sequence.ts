import { defineDirector, type DirectorDefinition } from "../contracts/defineDirector.js";
import { field } from "../contracts/field.js";
import { TIME_TOLERANCE } from "../maths/scalars.js";
import type { ContextState } from "../runtime/contexts/contextState.js";
import type { DirectorScope } from "../runtime/contexts/directorRunner.js";
import { playheadOf, type Shots, timeBefore } from "./playhead.js";

/** How long a shot's rig has run when the shot begins: it runs on through shots in a row that name it. */
function timeOnRig(shots: Shots, index: number): number {
  const { name } = shots[index].rig;
  let first = index;
  while (name && first > 0 && (shots[first - 1].rig.name === name || shots[first - 1].duration === 0)) first--;
  return timeBefore(shots, index) - timeBefore(shots, first);
}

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
    const total = timeBefore(shots, Infinity);
    const loops = loop && total > TIME_TOLERANCE;
    // A reload may have taken shots away.
    current.index = Math.min(current.index, last);
    const scope = frame as DirectorScope;
    const context = scope.context as ContextState;
    const { seekTime } = scope;
    const playhead = playheadOf(context);
    const shown = context.pipeline.main.newest?.rig;
    if (current.time > 0 && !scope.isOldReplay)
      playhead.wasAway ||= shown?.context !== context || shown.choice !== context.director.choice;
    if (seekTime !== undefined) {
      playhead.leap ??= seekTime - timeBefore(shots, current.index) - current.time;
      current.index = 0;
      current.time = seekTime;
    }
    current.time += frame.dt;
    if (loops && current.time > 2 * total) current.time = total + (current.time % total);

    while (loops || current.index < last) {
      const { duration } = shots[current.index];
      if (duration > 0 && current.time <= duration + TIME_TOLERANCE) break;
      // What is left of the frame goes to the next shot, so that no frame rate drifts.
      current.time -= duration;
      current.index = (current.index + 1) % shots.length;
      if (current.index > 0) continue;
      frame.restart();
      playhead.endLap(current);
    }
    const rigTime = (playhead.rigTime = timeOnRig(shots, current.index) + current.time - frame.dt);
    // What is left of a seek is for a Sequence inside the shot, and in the end for the rig.
    if (seekTime !== undefined) scope.seekTime = rigTime;
    return shots[current.index].rig;
  },

  _control: playheadOf,

  explain: (_fields, { index, time }) => `in shots[${index}] for ${time.toFixed(1)} s`,
});
