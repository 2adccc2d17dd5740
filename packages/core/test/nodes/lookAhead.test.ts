import { expect, test } from "@jest/globals";
import { Actor, expectNear, rigOf, stage } from "../stage.js";

const ahead = (fields = {}) => rigOf({ type: "LookAhead", ...fields });
const leadOf = ({ system, hero }) => system.pose.position.subtract(hero.position);

test.each([
  [{}, [1.2, 0, 1.6]],
  [{ lead: 1 }, [3, 2, 4]],
  [{ lead: [1, 0, 1], maxDistance: 1 }, [0.6, 0, 0.8]],
])("leads a steady target by its velocity times `lead`: %j", (fields, expected) => {
  const run = stage(ahead(fields));
  run.play(5, (time) => run.hero.position.set(3 * time, 2 * time, 4 * time));
  expectNear(leadOf(run), expected);
  run.play(5);
  expectNear(leadOf(run), [0, 0, 0]);
});

test.each([
  ["uneven frames", (frame) => [0.004, 0.033, 0.011, 0.05, 0.016][frame % 5], 0, 1e-6],
  ["60 Hz physics at 144 frames a second", () => 1 / 144, 60, 0.005],
  ["50 Hz physics at 60 frames a second", () => 1 / 60, 50, 0.01],
  ["30 Hz physics on uneven frames", (frame) => [0.005, 0.012, 0.009][frame % 3], 30, 0.01],
])("the lead does not jitter with %s", (_, frameTime, physicsRate, tolerance) => {
  const run = stage(ahead());
  for (let frame = 0, time = 0; time < 8; frame++) {
    time += frameTime(frame);
    run.hero.position.x = 5 * (physicsRate ? Math.floor(time * physicsRate) / physicsRate : time);
    run.step(frameTime(frame));
    if (time > 6) expect(Math.abs(leadOf(run).x - 2)).toBeLessThan(tolerance);
  }
});

test("the lead dies away without a jump when its target is gone", () => {
  const enemy = new Actor();
  const { play, step } = stage(ahead({ target: "enemy" }), { targets: { enemy } });
  play(5, (time) => (enemy.position.x = 5 * time));
  enemy.alive = false;
  expectNear(step(0.001), [2, 0, 0]);
  play(5);
  expectNear(step(), [0, 0, 0]);
});
