import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { expectNear, move, rigOf, stage } from "../stage.js";

function curveOf(curve) {
  const { step } = stage({ parameters: { x: 0 }, ...rigOf(move({ of: "x", curve })) });
  return (x) => step(0, { x }).x;
}

test("a curve goes through its points, never overshoots them, and is flat beyond its ends", () => {
  const point = fc.tuple(fc.integer({ min: -50, max: 50 }), fc.integer({ min: -50, max: 50 }));
  const property = fc.property(
    fc.uniqueArray(point, { minLength: 2, maxLength: 6, selector: ([x]) => x }),
    (points) => {
      const valueAt = curveOf(points.sort(([a], [b]) => a - b));
      expectNear([valueAt(-99), valueAt(99)], [points[0][1], points[points.length - 1][1]], 9);
      points.slice(1).forEach(([x1, y1], index) => {
        const [x0, y0] = points[index];
        const values = [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1].map((t) => valueAt(x0 + t * (x1 - x0)));
        expectNear([values[0], values[6]], [y0, y1], 9);
        expectNear(
          values,
          [...values].sort((a, b) => (a - b) * (y1 - y0)),
          9,
        );
        expect(Math.max(...values) - Math.min(...values)).toBeCloseTo(Math.abs(y1 - y0), 9);
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("each context may bring its own curve", () => {
  const asset = {
    parameters: {
      height: {
        type: "curve",
        default: [
          [0, 0],
          [2, 10],
        ],
      },
    },
    ...rigOf(move({ of: "1 + 1", curve: "height" })),
  };
  expect(stage(asset).step().x).toBe(10);
  const { step } = stage(asset, {
    parameters: {
      height: [
        [0, 0],
        [2, 20],
      ],
    },
  });
  expect(step().x).toBe(20);
  expect(
    step(0, {
      height: [
        [0, 0],
        [1, 30],
      ],
    }).x,
  ).toBe(30);
  expect(() =>
    step(0, {
      height: [
        [1, 0],
        [1, NaN],
      ],
    }),
  ).toThrow(/height/);
  expect(step().x).toBe(30);
});
