import { defineDirector, type DirectorDefinition } from "../contracts/defineDirector.js";
import { field } from "../contracts/field.js";
import { TIME_TOLERANCE } from "../maths/scalars.js";

const move = field.object("A move to another state.", {
  to: field.string("The state to move to.", { required: true }),
  when: field.boolean("The move is made when this holds.", { default: true }),
});

type Moves = readonly { readonly to: string; readonly when: boolean }[];

function firstMatch(moves: Moves): string | undefined {
  for (let index = 0; index < moves.length; index++) {
    if (moves[index].when) return moves[index].to;
  }
  return undefined;
}

export const stateMachine: DirectorDefinition = defineDirector({
  type: "StateMachine",
  description: "Picks the current state's rig, and makes at most one move in an update.",

  fields: {
    initial: field.string("The state to start in. By default, the first."),
    states: field.record(
      "The states, by name.",
      field.object("A state.", {
        rig: field.pick("The rig.", { required: true }),
        minTime: field.number("How long the state lasts at least.", { default: 0, min: 0, unit: "s" }),
        next: field.list("Moves out of this state. The first match is made.", move, { default: [] }),
      }),
      { required: true, min: 1 },
    ),
    any: field.list("Moves out of every state, tried before the state's own.", move, { default: [] }),
  },

  check({ initial, states, any }, report) {
    const checkName = (name: string | undefined, ...path: (string | number)[]): void => {
      if (name !== undefined && !states.has(name)) report.unknown(path, "state", name, states.keys());
    };
    checkName(initial, "initial");
    any.forEach(({ to }, index) => checkName(to, "any", index, "to"));
    for (const [name, { next }] of states) {
      next.forEach(({ to }, index) => checkName(to, "states", name, "next", index, "to"));
    }
  },

  stored: { name: "Name", time: "Time" },
  start: () => ({ name: undefined as string | undefined, time: 0 }),

  pick({ initial, states, any }, frame, current) {
    // A reload may have taken the current state away.
    if (current.name === undefined || !states.has(current.name)) {
      current.name = initial ?? (states.keys().next().value as string);
      current.time = 0;
    }
    const state = states.get(current.name);
    if (state && current.time >= state.minTime - TIME_TOLERANCE) {
      // An `any` move that holds keeps the machine in its state, or the two would take turns in every frame.
      const to = firstMatch(any) ?? firstMatch(state.next);
      if (to !== undefined && to !== current.name) {
        current.name = to;
        current.time = 0;
      }
    }
    current.time += frame.dt;
    return states.get(current.name)?.rig;
  },

  explain: (_fields, { name, time }) => `in state "${name}" for ${time.toFixed(1)} s`,
});
