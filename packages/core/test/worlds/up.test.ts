import { readFileSync } from "node:fs";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { Actor, anglesOf, arm, createEvaluator, DEGREE, expectNear, record, rigOf, stage } from "../stage.js";
import { degreesBetween } from "./deck.js";

const preset = (name) => readFileSync(new URL(`../../../../presets/${name}.json`, import.meta.url), "utf8");
const axisOf = ({ rotation }, axis) => axis.applyRotationQuaternion(rotation);
/** How far the horizon leans. */
const leanOf = (pose, up) => Math.abs(Math.asin(Vector3.Dot(axisOf(pose, Vector3.Right()), up))) / DEGREE;

describe.each([false, true])("right-handed: %s", (rightHanded) => {
  test.each([
    ["third-person", 6, 0],
    ["third-person", 6, 75],
    ["first-person", 6, -130],
    ["shooter", 4, 40],
  ])("%s laps a planet of 20 m over both poles at %d m/s, looking at %d°/s", (name, speed, turning) => {
    const system = createEvaluator({ rightHanded });
    const errors = record(system.onErrorObservable);
    const hero = new Actor();
    const player = system.push(preset(name), { target: hero });
    let last;
    for (let time = 0; time < (2 * Math.PI * 20) / speed + 1; time += 1 / 60) {
      hero.rotation = Quaternion.RotationAxis(Vector3.Right(), (speed * time) / 20);
      const up = axisOf(hero, Vector3.Up());
      up.scaleToRef(20, hero.position);
      player.setUp(hero.position);
      system.look(turning / 60, turning && 0.4 * Math.sin(time));
      system.update(1 / 60);
      expect(leanOf(system.pose, up)).toBeLessThan(5);
      expect(Vector3.Dot(axisOf(system.pose, Vector3.Up()), up)).toBeGreaterThan(0);
      // The planet turns it by 17°/s at most, the player's pitching by 24, and a head's bob by a little.
      if (last) expect(degreesBetween(last, system.pose.rotation) * 60).toBeLessThan(Math.abs(turning) + 45);
      last = system.pose.rotation.clone();
    }
    expect(errors).toEqual([]);
  });
});

test("a new up applies at once before the first frame, and later trails by its time", () => {
  const system = createEvaluator();
  const player = system.push(rigOf(arm()), { target: new Actor() });
  player.setUp(new Vector3(3, 0, 0));
  system.update(0.01);
  expectNear(axisOf(system.pose, Vector3.Up()), [1, 0, 0]);
  player.setUp(new Vector3(0, 1, 0), { time: 0.5 });
  for (let frame = 0; frame < 50; frame++) system.update(0.01);
  expectNear([leanOf(system.pose, Vector3.Up())], [90 / Math.E], 1);
});

test("gravity that turns over rolls the view round, and keeps its direction", () => {
  const { system, player, play } = stage(rigOf(arm({ yaw: 90 })));
  player.setUp(new Vector3(0, -1, 0));
  play(4, () => expectNear(axisOf(system.pose, Vector3.Forward()), [1, 0, 0]));
  expectNear(axisOf(system.pose, Vector3.Up()), [0, -1, 0]);
  player.setUp(null);
  play(5);
  expectNear(axisOf(system.pose, Vector3.Up()), [0, 1, 0]);
  expectNear([system.controlYaw], [90]);
});

test("it keeps the horizon level on a rolling ship, which still turns the view", () => {
  const [ship, system] = [new Actor(), createEvaluator()];
  const player = system.push(rigOf(arm()), { target: ship });
  player.setCarrier(ship);
  player.setUp(Vector3.Up());
  for (let frame = 0; frame <= 600; frame++) {
    ship.face(frame / 10, 8 * Math.sin(frame / 31), 20 * Math.sin(frame / 20));
    system.update(1 / 60);
    expectNear(Object.values(anglesOf(system.pose.rotation)), [frame / 10, 0, 0], 1);
  }
});

test("on a wall, speeds and the stick are along the wall", () => {
  const { system, player, hero, play } = stage(
    rigOf(arm(), { type: "Lens", fov: "50 + target.speed + 10 * target.verticalSpeed" }),
  );
  player.setUp(new Vector3(0, 0, -1), { time: 0 });
  play(1, (time) => hero.position.set(0, 3 * time, 0));
  expectNear([system.pose.fov], [53]);
  expectNear(system.moveDirection(0, 1), [0, 1, 0]);
});

test.each([Vector3.Zero(), new Vector3(0, NaN, 1), new Vector3(Infinity, 0, 0), undefined, [0, 1, 0]])(
  "an up of %s is refused, and changes nothing",
  (up) => {
    const { player, step } = stage(rigOf(arm()));
    expect(() => player.setUp(up)).toThrow("setUp takes a finite Vector3 that is not zero, or null.");
    expectNear(step(1), [0, 0, -4]);
  },
);

describe("the flight preset", () => {
  /** Flies at 30 m/s, turning about one of the craft's own axes. */
  function fly(axis, rate, seconds, start = new Actor()) {
    const game = stage(preset("flight"), { hero: start });
    const { system, hero } = game;
    const seen = [];
    game.play(seconds, (_, dt) => {
      seen.push(hero.rotation.conjugate().multiply(system.pose.rotation));
      hero.rotation.multiplyInPlace(Quaternion.RotationAxis(axis, rate * DEGREE * dt));
      hero.position.addInPlace(axisOf(hero, Vector3.Forward()).scale(30 * dt));
    });
    return { ...game, seen };
  }

  test.each([
    ["a loop", Vector3.Left(), 0],
    ["a loop that just misses the vertical", Vector3.Left(), 3],
    ["a roll", Vector3.Forward(), 0],
    ["a barrel roll", new Vector3(-1, 0, 2).normalize(), 0],
  ])("holds steady behind the craft through %s", (_, axis, bank) => {
    const { seen } = fly(axis, 90, 10, new Actor().face(0, 0, bank));
    const trailing = Quaternion.RotationAxis(axis, -90 * 0.22 * DEGREE).multiply(
      Quaternion.RotationAxis(Vector3.Right(), 7 * DEGREE),
    );
    for (const rotation of seen.slice(300)) expect(degreesBetween(rotation, trailing)).toBeLessThan(0.01);
  });

  test("widens as much in a dive as in level flight", () => {
    for (const pitch of [0, 90])
      expectNear([fly(Vector3.Up(), 0, 8, new Actor().face(0, pitch)).system.pose.fov], [58 + 18 / 2], 2);
  });

  test("comes back behind the craft after a look round, upside down too", () => {
    const { system, hero, play } = fly(Vector3.Up(), 0, 1, new Actor().face(20, 80, 170));
    const behind = system.pose.rotation.clone();
    system.look(120, 30);
    play(0.5);
    expect(degreesBetween(system.pose.rotation, behind)).toBeGreaterThan(100);
    play(6, (_, dt) => hero.position.addInPlaceFromFloats(0, -dt, 0));
    expect(degreesBetween(system.pose.rotation, behind)).toBeLessThan(0.1);
  });
});
