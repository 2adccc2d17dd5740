import { expect, test } from "@jest/globals";
import { at, CUT, issuesOf, stage } from "../stage.js";

const film = (durations, more = {}) => ({
  director: {
    type: "Sequence",
    shots: durations.map((duration, index) => ({ rig: `shot${index}`, duration })),
    ...more,
  },
  transitions: [{ blend: CUT }],
  rigs: { shot0: at(0), shot1: at(1), shot2: at(2) },
});

test("it plays each shot for its time, and stays on the last", () => {
  const { step } = stage(film([1, 0.5, 0.5]));
  expect(Array.from({ length: 10 }, () => step(0.25).x)).toEqual([0, 0, 0, 0, 1, 1, 2, 2, 2, 2]);
});

test.each([1 / 7, 1 / 30, 1 / 144, 0.9, 25])("a loop shows what the clock says, in frames of %d s", (dt) => {
  const { step } = stage(film([0.3101, 0.1703, 0.5309], { loop: true }));
  for (let frame = 1; frame <= 600; frame++) {
    const time = (frame * dt) % 1.0113;
    expect(step(dt).x).toBe(time <= 0.3101 ? 0 : time <= 0.4804 ? 1 : 2);
  }
});

test("a shot of no length is skipped, and a loop of no length rests", () => {
  expect(stage(film([0, 1, 1])).step().x).toBe(1);
  expect(stage(film([0, 0, 0], { loop: true })).step(1).x).toBe(2);
});

test("inside another director, it starts over each time that it is picked", () => {
  const { director, ...rest } = film([1, 1]);
  const entries = [{ rig: "shot2" }, { director, priority: 1, when: "playing" }];
  const { step } = stage({ ...rest, parameters: { playing: true }, director: { type: "PriorityQueue", entries } });
  expect([step(1.5).x, step(0.1, { playing: false }).x, step(0.1, { playing: true }).x]).toEqual([1, 2, 0]);
});

test("a reload that takes the current shot away goes on with the last", () => {
  const { step, player, errors } = stage(film([1, 1, 1]));
  step(2.5);
  player.reload(film([1, 1]));
  expect(step(0.1).x).toBe(1);
  expect(errors).toEqual([]);
});

test("it needs a shot", () => {
  expect(issuesOf(film([]))).toMatchObject([{ path: "director.shots" }]);
});
