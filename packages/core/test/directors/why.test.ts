import { expect, test } from "@jest/globals";
import { inspect } from "../../src/tooling/inspect.js";
import { whyPicked } from "../../src/tooling/why.js";
import { at, stage } from "../stage.js";

/** Gives a function that runs an update, and returns each director's conditions as the debugger takes them. */
function direct(director) {
  const set = stage({
    parameters: { aiming: false, pace: 0, mode: "foot", go: { type: "trigger" } },
    zones: { hall: { center: [0, 0, 0], radius: 2 } },
    director,
    rigs: { walk: at(1), run: at(2), aim: at(3) },
  });
  return (parameters = {}) => {
    set.step(0.1, parameters);
    return inspect(set.system._pipeline, whyPicked).contexts[0].director.steps.map(({ conditions }) => conditions);
  };
}

test("a condition shows the depth in a zone", () => {
  const why = direct({ type: "PriorityQueue", entries: [{ rig: "run", when: "depth('hall', 8) > 0.1" }] });
  expect(why()).toEqual([["run: `depth('hall', 8) > 0.1`: depth('hall', 8) is 0.25"]]);
});

test.each(["PriorityQueue", "BestShot"])("%s gives the winner's condition, and those that outrank it", (type) => {
  const seen = type === "BestShot" ? { position: [0, 1, -4] } : {};
  const entries = [
    { rig: "walk", ...seen },
    { rig: "run", priority: 1, when: "pace > 5 && mode == 'foot' && inside('hall')", ...seen },
    { rig: "aim", priority: 2, when: "aiming", ...seen },
  ];
  const why = direct({ type, entries, ...(type === "BestShot" && { minTime: 0, delay: 0 }) });
  const run = (pace) => `run: \`${entries[1].when}\`: pace is ${pace}, mode is "foot", inside('hall') is true`;
  expect(why()).toEqual([["walk: it has no condition", `not ${run(0)}`, "not aim: `aiming` is false"]]);
  expect(why({ pace: 7.2001 })).toEqual([[run(7.2), "not aim: `aiming` is false"]]);
  expect(why({ aiming: true })).toEqual([["aim: `aiming` is true"]]);
});

test("a nested StateMachine gives the moves into its state and out of it", () => {
  const states = {
    slow: { rig: "walk", next: [{ to: "fast", when: "pace > 5" }] },
    fast: { rig: "run", minTime: 1, next: [{ to: "slow", when: "pace < target.speed + 1" }] },
  };
  const why = direct({ type: "PriorityQueue", entries: [{ director: { type: "StateMachine", states } }] });
  expect(why()).toEqual([
    ["entries[0]: it has no condition"],
    ["slow: `pace < target.speed + 1`: pace is 0, target.speed is 0", "not fast: `pace > 5`: pace is 0"],
  ]);
  expect(why({ pace: 6 })[1]).toEqual([
    "fast: `pace > 5`: pace is 6",
    "not slow: `pace < target.speed + 1`: pace is 6, target.speed is 0",
  ]);
  expect(why({ pace: 0 })[1]).toEqual(["slow is waiting: `pace < target.speed + 1`: pace is 0, target.speed is 0"]);
});
