import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { arm, armEnd, at, expectNear, mainRigs, record, stage, switchable } from "../stage.js";

const transitions = [{ blend: { type: "Inertial", duration: 0.5 } }];
const ORBIT_RATE = (8 / 4) * (180 / Math.PI);

test.each([
  ["an expression", arm({ yaw: `rig.time * ${ORBIT_RATE}`, input: false }), 0],
  ["the player", arm(), ORBIT_RATE],
])(
  "from an 8 m/s orbit by %s to a still shot at 1,000 Hz, velocity changes by under 1 m/s a frame",
  (_, orbit, rate) => {
    const { system, step } = stage(switchable({ orbit: { nodes: [orbit] }, still: at(6) }, { transitions }));
    const ends = record(system.onBlendEndedObservable);
    const places = Array.from({ length: 1000 }, (_, frame) => {
      system.look(rate / 1000, 0);
      const place = step(0.001, { rig: frame < 300 ? "orbit" : "still" });
      if (frame === 300) expect(mainRigs(system)).toEqual(["still"]);
      return place;
    });
    const velocities = places.slice(1).map((place, frame) => place.subtract(places[frame]).scale(1000));
    const changes = velocities.slice(1).map((velocity, frame) => Vector3.Distance(velocity, velocities[frame]));
    expect(velocities[300].length()).toBeCloseTo(8, 1);
    expect(Math.max(...changes)).toBeLessThan(1);
    expectNear(places[800], [6, 0, 0], 6);
    expect(ends.map(({ outcome }) => outcome)).toEqual(["completed"]);
  },
);

test("behind a running target, the camera keeps up and goes the same way at any frame rate", () => {
  const [slow, fast] = [30, 240].map((rate) => {
    const { system, player, hero, play } = stage(switchable({ a: at(0), b: at(4) }, { transitions }));
    const run = (_, dt) => (hero.position.z += 20 * dt);
    play(1, run, rate);
    player.set("rig", "b");
    play(0.3, run, rate);
    return system.pose.position.subtract(hero.position);
  });
  // 0.6 of the way through the quintic.
  expectNear(fast, [4 * 0.6 ** 3 * (10 - 15 * 0.6 + 6 * 0.36), 0, 0], 2);
  expectNear(slow, fast, 2);
});

test.each([0, 1, 2])("a flick of the mouse %i frame(s) after the last old one does not become a swing", (delay) => {
  const rigs = { far: { nodes: [arm()] }, near: { nodes: [arm({ length: 2 })] } };
  const { system, step } = stage(switchable(rigs, { transitions }));
  for (let frame = 0; frame < 60; frame++) {
    system.look(frame === 9 + delay ? 10 : 0, 0);
    step(1 / 60, { rig: frame < 10 ? "far" : "near" });
    expect(Math.abs(system.controlYaw - 5)).toBeLessThan(5.5);
  }
  expectNear(system.pose.position, armEnd(2, 10));
});
