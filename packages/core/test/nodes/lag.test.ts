import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { Actor, anglesOf, arm, expectDirection, expectNear, rigOf, stage } from "../stage.js";

const lag = (fields) => rigOf({ type: "Lag", ...fields });

describe.each([false, true])("with spring %s", (spring) => {
  test.each([
    ["30 Hz", [1 / 30]],
    ["60 Hz", [1 / 60]],
    ["144 Hz", [1 / 144]],
    ["240 Hz", [1 / 240]],
    ["uneven frames", [0.004, 0.05, 0.011, 0.033, 0.007, 0.046, 0.019]],
  ])("trails a steady target by its time at %s, with no jitter", (_, frames) => {
    const { hero, step } = stage(lag({ time: 0.2, spring }));
    for (let frame = 0, time = 0; time < 4; frame++) {
      const dt = frames[frame % frames.length];
      hero.position.x = 10 * (time += dt);
      const { x } = step(dt);
      if (time > 3) expect(hero.position.x - x).toBeCloseTo(2, 4);
    }
  });

  test("follows a weaving target along the same path at 30 and 240 Hz", () => {
    const [slow, fast] = [1, 8].map((substeps) => {
      const { hero, step } = stage(lag({ time: 0.125, spring }));
      return Array.from({ length: 180 * substeps }, (_, frame) => {
        hero.position.x = 4 * Math.sin((1.5 * (frame + 1)) / (30 * substeps));
        return step(1 / (30 * substeps)).x;
      }).filter((_, frame) => (frame + 1) % substeps === 0);
    });
    expect(Math.max(...slow)).toBeGreaterThan(3.8);
    expect(Math.max(...slow.map((x, frame) => Math.abs(x - fast[frame])))).toBeLessThan(0.002);
  });

  describe.each([0, 0.2])("and time %d", (time) => {
    test.each([0, 1e-6, 0.5, 30])("never overshoots with a dt of %d", (dt) => {
      const { hero, step } = stage(lag({ time, spring }));
      hero.position.x = 10;
      let last = 0;
      for (let frame = 0; frame < 5; frame++) {
        const { x } = step(dt);
        expect(x).toBeGreaterThanOrEqual(time === 0 ? 10 : last - 1e-6);
        expect(x).toBeLessThanOrEqual(10 + 1e-6);
        last = x;
      }
    });
  });
});

test.each([
  ["exponentially", false, 1 - Math.exp(-1)],
  ["as a critically damped spring", true, 1 - 3 * Math.exp(-2)],
])("closes a gap %s", (_, spring, expected) => {
  const { hero, step } = stage(lag({ time: 0.2, spring }));
  hero.position.x = 1;
  step(0);
  expect(step(0.2).x).toBeCloseTo(expected, 6);
});

test.each([
  ["0.1 s by default", {}, [1, 1, 1]],
  ["along the heading's axes", { time: [0.1, 0.2, 0.3] }, [3, 2, 1]],
  ["along the world's axes", { time: [0.1, 0.2, 0.3], space: "world" }, [1, 2, 3]],
  ["no farther than maxDistance", { time: 1, maxDistance: Math.sqrt(3) }, [1, 1, 1]],
])("trails %s", (_, fields, expected) => {
  const { system, hero, play } = stage(lag(fields), { hero: new Actor().face(90) });
  play(5, (time) => hero.position.setAll(10 * time));
  expectNear(hero.position.subtract(system.pose.position), expected);
});

test("trails a steady turn by rotationTime, past a half turn too", () => {
  const { system, hero, play } = stage(lag({ rotationTime: 0.2 }));
  play(4, (time) => hero.face(100 * time));
  expect(anglesOf(system.pose.rotation).yaw).toBeCloseTo(20, 2);
});

test("moves the pivot and leaves the focus on the subject", () => {
  const { system, hero, play } = stage(rigOf({ type: "Lag", time: 0.2 }, arm()));
  play(4, (time) => (hero.position.x = 10 * time));
  expectNear(system.pose.pivot, [38, 0, 0]);
  expectNear(system.pose.focus, [40, 0, 0]);
});

test("lets the player look while no time passes", () => {
  const { system, step } = stage(rigOf({ type: "Lag" }, arm()), { hero: Vector3.Zero() });
  system.look(90, 0);
  expectNear(step(0), [-4, 0, 0]);
  expectDirection(system, 90);
});
