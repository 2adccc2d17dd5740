import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { Actor, arm, expectNear, issuesOf, rigOf, stage } from "../stage.js";

const corners = (...numbers) => numbers.flatMap((x, index) => (index % 2 ? [] : [[x, numbers[index + 1]]]));
const L_SHAPE = corners(0, 0, 20, 0, 20, 6, 6, 6, 6, 20, 0, 20);
const DIAMOND = corners(10, 0, 0, 10, -10, 0, 0, -10);
const BOX = { min: [0, 0, -5], max: [20, 10, 5] };

/** The view is twice as wide as it is high. */
function confined(fields, at, orthoHeight = 0, ...before) {
  const lens = orthoHeight ? [{ type: "Lens", orthoHeight }] : [];
  const staged = stage(rigOf(...before, ...lens, { type: "Confine", ...fields }), { hero: new Actor(...at) });
  staged.system.aspectRatio = 2;
  staged.system.cut();
  staged.step();
  expect(staged.errors).toEqual([]);
  return staged;
}
const placeOf = (...given) => confined(...given).system.pose.position;

describe("in a box", () => {
  test("a camera inside is left alone, and one outside goes to the nearest place", () => {
    expectNear(placeOf(BOX, [3, 4, 1]), [3, 4, 1]);
    expectNear(placeOf(BOX, [-3, 14, 1]), [0, 10, 1]);
    expectNear(placeOf({ min: [0, 0, 0] }, [-3, 1400, 1]), [0, 1400, 1]);
  });

  test("an orthographic view stops with its edges on the sides, unless `edges` is off", () => {
    expectNear(placeOf(BOX, [-3, 14, 9], 4), [4, 8, 5]);
    expectNear(placeOf({ ...BOX, edges: false }, [-3, 14, 9], 4), [0, 10, 5]);
  });

  test("a view is centred on each axis along which it is too large", () => {
    expectNear(placeOf({ ...BOX, max: [40, 10, 5] }, [50, 0, 0], 12), [28, 5, 0]);
  });

  test("a view that looks down is measured along x and z", () => {
    expectNear(placeOf(BOX, [30, 30, 30], 4, { type: "Rotate", pitch: 90 }), [16, 10, 3]);
  });

  test("an anchor carries and turns the bounds, which wait until it is set", () => {
    const { player, step } = confined({ anchor: "room", min: [-1, 0, 0], max: [1, 3, 5] }, [100, 1, 100]);
    expectNear(step(), [100, 1, 100]);
    player.setTarget("room", new Actor(10, 0, 20).face(90));
    expectNear(step(), [15, 1, 21]);
  });
});

describe("in a polygon", () => {
  test.each([
    ["anticlockwise", L_SHAPE],
    ["clockwise", [...L_SHAPE].reverse()],
    ["closed by hand", [...L_SHAPE, L_SHAPE[0]]],
  ])("%s, a view goes to the nearest place where it fits", (_, polygon) => {
    // The centre of a 4 by 2 view has two boxes to be in.
    const rooms = [corners(2, 18, 1, 5), corners(2, 4, 1, 19)];
    const { hero, step } = confined({ polygon, plane: "xy", time: 0 }, [0, 0, 0], 2);
    const coordinate = fc.double({ min: -10, max: 30, noNaN: true });
    const beyond = (value, [min, max]) => Math.max(min - value, value - max, 0);
    const gap = (x, y) => Math.min(...rooms.map(([xs, ys]) => Math.hypot(beyond(x, xs), beyond(y, ys))));
    const isNearest = fc.property(coordinate, coordinate, (x, y) => {
      hero.position.set(x, y, 0);
      const place = step(0.01);
      expect(gap(place.x, place.y)).toBeLessThan(1e-5);
      expect(Math.hypot(place.x - x, place.y - y)).toBeCloseTo(gap(x, y), 4);
    });
    fc.assert(isNearest, { seed: 1, numRuns: 300 });
  });

  test("a floor plan leaves the height to the box", () => {
    expectNear(placeOf({ polygon: L_SHAPE, max: [99, 3, 99] }, [15, 7, 9]), [15, 3, 6]);
  });

  test("a view rests with a corner on a slanted side, and with a side on a spike", () => {
    expectNear(placeOf({ polygon: DIAMOND, plane: "xy" }, [10, 10, 0], 2), [3.5, 3.5, 0]);
    const spiked = corners(0, 0, 9, 0, 10, 4, 11, 0, 20, 0, 20, 10, 0, 10);
    expectNear(placeOf({ polygon: spiked, plane: "xy" }, [10.2, 4, 0], 2), [10.2, 5, 0]);
  });

  test("a view that is too large is centred, and still slides along a corridor", () => {
    expectNear(placeOf({ polygon: DIAMOND, plane: "xy" }, [30, 7, 0], 40), [0, 0, 0]);
    expectNear(placeOf({ polygon: corners(0, 0, 50, 0, 50, 4, 0, 4), plane: "xy" }, [30, 7, 0], 6), [30, 2, 0]);
  });

  test("it eases across a notch instead of jumping", () => {
    const { hero, play, system } = confined({ polygon: L_SHAPE }, [12, 0, 8]);
    const last = system.pose.position.clone();
    let longest = 0;
    play(4, (time) => {
      longest = Math.max(longest, last.subtract(system.pose.position).length());
      last.copyFrom(system.pose.position);
      hero.position.set(12 - time, 0, 8 + time);
    });
    // The hop from (10, 6) to (6, 10) is 5.66 m, and a frame takes a twentieth of it.
    expect(longest).toBeLessThan(0.3);
    expectNear(system.pose.position, [6, 0, 12]);
  });

  test.each([30, 240])("the crossing counts from the moment of the hop, at %d Hz", (rate) => {
    const { hero, play, system } = confined({ polygon: L_SHAPE }, [10.11, 0, 9.89]);
    play(0.3, (time) => hero.position.set(10.11 - time, 0, 9.89 + time), rate);
    const left = 4 * Math.exp(-0.19 / 0.2);
    expectNear(system.pose.position, [6 + left, 0, 10.19 - left], 2);
  });
});

describe("on the plane of play", () => {
  const STAGE = { min: [0, 0, -2], max: [100, 40, 2] };
  const FIELD = { min: [0, 0, 0], max: [100, 5, 80] };
  const boom = (length, pitch, yaw = 0) => arm({ length, pitch, yaw, maxPitch: 90 });

  /** The least and the most that a 20 by 10 view shows along an axis, of the plane through the origin across another. */
  function shown({ system }, axis, normal) {
    const { position, rotation } = system.pose;
    const forward = Vector3.Forward().applyRotationQuaternion(rotation);
    const values = corners(-10, -5, 10, -5, 10, 5, -10, 5).map(([x, y]) => {
      const from = new Vector3(x, y, 0).applyRotationQuaternion(rotation).add(position);
      return from[axis] - (forward[axis] * from[normal]) / forward[normal];
    });
    return [Math.min(...values), Math.max(...values)];
  }

  test.each([
    ["a side view", STAGE, "y", "z", [0, 30], 20],
    [
      "a side view of an outline",
      { polygon: corners(0, 0, 100, 0, 100, 40, 0, 40), plane: "xy" },
      "y",
      "z",
      [0, 60],
      20,
    ],
    ["a view from above", FIELD, "z", "y", [26, 90], 180],
    ["a view from above of an outline", { polygon: corners(0, 0, 100, 0, 100, 80, 0, 80) }, "z", "y", [26, 90], 180],
  ])("%s stops with its edges at the bounds, from any arm", (_, bounds, second, normal, [min, max], turn) => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const size = { x: 100, y: 40, z: 80 };
    const stops = fc.property(between(8, 60), between(min, max), between(-turn, turn), (length, pitch, yaw) => {
      for (const end of [0, 1]) {
        const at = ["x", "y", "z"].map((axis) => (axis === normal ? 0 : end * size[axis]));
        const staged = confined(bounds, at, 10, boom(length, pitch, yaw));
        expectNear(
          [shown(staged, "x", normal)[end], shown(staged, second, normal)[end]],
          [end * 100, end * size[second]],
        );
      }
    });
    fc.assert(stops, { seed: 1, numRuns: 25 });
  });

  test("a view that is inside is left alone, though the camera is outside", () => {
    expectNear(placeOf(FIELD, [50, 0, 10], 10, boom(40, 45)), [50, 20 * Math.SQRT2, 10 - 20 * Math.SQRT2]);
  });

  test("a box with no thickness holds the plane still through a jump", () => {
    const staged = confined({ ...FIELD, max: [100, 0, 80] }, [50, 2, 0], 10, boom(20, 50));
    expect(shown(staged, "z", "y")[0]).toBeCloseTo(0, 6);
  });

  test("a side view that turns to another side of the box does not jump", () => {
    const room = { min: [0, 0, 0], max: [100, 40, 100] };
    const { step, system } = confined(room, [1, 0, 1], 10, boom(18, 8));
    for (let frame = 0, last = step(); frame < 900; frame++) {
      system.look(0.1, 0);
      const place = step(0.01);
      expect(Vector3.Distance(place, last)).toBeLessThan(0.3);
      last = place;
    }
    expect(system.pose.position.z).toBeCloseTo(10, 3);
  });
});

test("in caves of any shape, a view of any size is inside, and no place on a grid that has room is nearer", () => {
  const between = (min, max) => fc.integer({ min: min * 10, max: max * 10 }).map((value) => value / 10);
  const cave = fc.array(fc.tuple(between(-12, -3), between(3, 12)), { minLength: 12, maxLength: 12 });
  const isNearest = fc.property(cave, between(1, 5), between(-5, 40), between(-15, 15), (columns, height, x, y) => {
    const [floor, roof] = [0, 1].map((side) => columns.map((column, index) => [3 * index, column[side]]));
    const heightAt = (side, at) => {
      const index = Math.max(Math.min(Math.floor(at / 3), 10), 0);
      return side[index][1] + (side[index + 1][1] - side[index][1]) * (at / 3 - index);
    };
    /** The lowest and highest centre with room, at some way along. */
    const room = (at) => {
      const xs = [at - height, at + height, ...floor.map(([x]) => x).filter((x) => Math.abs(x - at) < height)];
      const [lows, highs] = [floor, roof].map((side) => xs.map((each) => heightAt(side, each)));
      return [Math.max(...lows) + height / 2, Math.min(...highs) - height / 2];
    };
    // The target is far off, so that the view does not follow it into a crevice.
    const polygon = [...floor, ...[...roof].reverse()];
    const place = placeOf({ polygon, plane: "xy" }, [x - 100, y, 0], height, { type: "Offset", offset: [100, 0, 0] });
    const [low, high] = room(place.x);
    expect(Math.min(place.y - low, high - place.y, place.x - height, 33 - height - place.x)).toBeGreaterThan(-1e-4);
    let least = Infinity;
    for (let at = height; at <= 33 - height; at += 0.1) {
      const [low, high] = room(at);
      least = Math.min(least, Math.hypot(at - x, Math.max(low - y, y - high, 0)));
    }
    expect(Math.hypot(place.x - x, place.y - y)).toBeLessThan(least + 1e-4);
  });
  fc.assert(isNearest, { seed: 1, numRuns: 60 });
});

test.each([
  [{ polygon: corners(0, 0, 4, 4, 4, 0, 0, 4) }, "polygon[2]", "crosses itself, after corners 0 and 2"],
  [{ polygon: corners(0, 0, 1, 1, 2, 2) }, "polygon", "no area"],
  [{ polygon: corners(1, 1, 1, 1, 1, 1) }, "polygon", "no area"],
  [{ polygon: corners(0, 0, 1, 1) }, "polygon", "at least 3"],
  [{ polygon: Array.from({ length: 101 }, (_, x) => [x, x * x]) }, "polygon", "at most 100"],
  [{ min: [0, 5, 0], max: [1, 1, 1] }, "max", 'below "min"'],
])("bad bounds are refused (%#)", (fields, path, message) => {
  expect(issuesOf(rigOf({ type: "Confine", ...fields }))).toMatchObject([
    { path: `rigs.main.nodes[0].${path}`, message: expect.stringContaining(message) },
  ]);
});
