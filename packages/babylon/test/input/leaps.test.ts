import { expect, test } from "@jest/globals";
import { withoutLeaps } from "../../src/features/input/leaps.js";

test.each([
  ["a leap against the movement is dropped", [4, 6, -700, 5], 15],
  ["a leap along the movement is dropped", [4, 6, 700, 5], 15],
  ["a leap there and back is dropped", [4, 700, -700, 5], 9],
  ["a leap in a brisk move is dropped", [60, 80, -900, 70], 210],
  ["a flick that gathers speed is passed at once", [20, 90, 400, 1500], 2010],
  ["a flick from rest is kept whole", [600, 500, 100, 3], 1203],
  ["an empty report does not break a flick", [600, 0, 500], 1100],
  ["a flick there and back is kept whole", [100, 450, -400, -100], 50],
])("%s", (_, steps, total) => {
  const sum = [0, 0];
  const move = withoutLeaps((x, y) => {
    sum[0] += x;
    sum[1] += y;
  });
  for (const step of steps) move(step * 0.6, step * -0.8);
  expect(sum).toEqual([expect.closeTo(total * 0.6), expect.closeTo(total * -0.8)]);
});
