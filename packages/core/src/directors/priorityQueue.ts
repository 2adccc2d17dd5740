import { defineDirector, type DirectorDefinition } from "../contracts/defineDirector.js";
import { field } from "../contracts/field.js";

export const priorityQueue: DirectorDefinition = defineDirector({
  type: "PriorityQueue",
  description: "Picks the highest priority whose condition holds. On a tie, the one that became true last.",

  fields: {
    entries: field.list(
      "The candidates.",
      field.object("A candidate.", {
        rig: field.pick("The rig.", { required: true }),
        priority: field.number("The higher wins.", { default: 0 }),
        when: field.boolean("It is a candidate while this holds.", { default: true }),
      }),
      { required: true },
    ),
  },

  stored: { turn: "Turn", picked: "Picked", trueSince: "TrueSince" },
  /** `trueSince` has the turn in which each entry became true, or 0 while it is false. */
  start: ({ entries }) => ({ turn: 0, picked: -1, trueSince: entries.map(() => 0) }),

  pick({ entries }, _frame, state) {
    const { trueSince } = state;
    let highest = -Infinity;
    state.turn++;
    state.picked = -1;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      trueSince[index] = entry.when ? trueSince[index] || state.turn : 0;
      if (trueSince[index] === 0) continue;
      const { priority } = entry;
      if (priority > highest || (priority === highest && trueSince[index] > trueSince[state.picked])) {
        highest = priority;
        state.picked = index;
      }
    }
    return state.picked < 0 ? undefined : entries[state.picked].rig;
  },

  priority: ({ entries }, { picked }) => (picked < 0 ? 0 : entries[picked].priority),

  explain: (_fields, { picked }) =>
    picked < 0 ? "no entry holds" : `entries[${picked}] has the highest priority of those that hold`,
});
