import { readdirSync, readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { Actor, anglesOf, arm, at, createEvaluator, expectNear, linear, rigOf, stage, switchable } from "../stage.js";
import { Deck, degreesBetween } from "./deck.js";
import { expectSameOnCarrier } from "./onDeck.js";

const folder = new URL("../../../../presets/", import.meta.url);
const read = (file) => readFileSync(new URL(file, folder), "utf8");
const isTiedToAPlace = (text) => /"(position|points|min|polygon|zones)": [[{]/.test(text);
const thirdPerson = read("third-person.json");
const lagging = rigOf({ type: "Lag", time: 0.3 }, arm());

test.each(readdirSync(folder).filter((file) => !isTiedToAPlace(read(file))))(
  "%s looks the same from a carrier that moves and tumbles",
  (file) => expectSameOnCarrier(read(file)),
);

test("a hero who stands on a train is at rest, for expressions too", () => {
  const train = new Actor();
  const { system, player, play } = stage(
    rigOf({ type: "Lag", time: 0.3 }, arm(), { type: "Lens", fov: "60 + target.totalSpeed" }),
    { hero: train },
  );
  player.setCarrier(train, { time: 0 });
  play(1, (time) => train.position.set(15 * time, 0, 0));
  expectNear([...system.pose.position.asArray(), system.pose.fov], [15, 0, -4, 60]);
});

describe.each([30, 60, 144])("at %d Hz", (rate) => {
  /** The hero walks at 2 m/s all along, and is on a 15 m/s train from the 1st second to the 4th. */
  function commute(asset, yaw) {
    const train = new Actor().face(yaw);
    const { system, player, hero, play } = stage(asset);
    const views = [];
    play(
      7,
      (time, dt) => {
        const isAboard = time > 1 && time <= 4;
        views.push({ offset: system.pose.position.subtract(hero.position), rotation: system.pose.rotation.clone() });
        train.position.x += 15 * dt;
        hero.position.addInPlaceFromFloats(isAboard ? 15 * dt : 0, 0, 2 * dt);
        player.setCarrier(isAboard ? train : null);
      },
      rate,
    );
    return views.slice(rate * 0.9);
  }

  test.each([0, 90, 180])("boarding and leaving a train that faces %d° makes no jump", (yaw) => {
    for (const asset of [lagging, thirdPerson]) {
      const views = commute(asset, yaw);
      const steps = views.slice(1).map(({ offset }, at) => Vector3.Distance(offset, views[at].offset));
      // The lag of the walk is all that may change, and the train would add 15 m/s.
      expect(Math.max(...steps) * rate).toBeLessThan(1.5);
      if (asset === lagging)
        for (const { rotation } of views) expect(degreesBetween(rotation, views[0].rotation)).toBeLessThan(0.01);
    }
  });
});

test("stepping onto a tilted deck keeps the view, and takes the deck's up over the given time", () => {
  const deck = new Actor().face(0, 0, 30);
  const { system, player, play, step } = stage(rigOf(arm()));
  player.setCarrier(deck, { time: 2 });
  step(0);
  expectNear([anglesOf(system.pose.rotation).roll], [0]);
  play(1);
  expectNear([anglesOf(system.pose.rotation).roll], [15], 1);
  play(1);
  expectNear(Object.values(anglesOf(system.pose.rotation)), [0, 0, 30]);
});

test("a turntable turns the view, while controlYaw and getView are about the carrier", () => {
  const table = new Actor();
  const { system, player, play } = stage(rigOf(arm()));
  player.setCarrier(table, { time: 0 });
  play(0.1);
  play(1, (time) => table.face(90 * time));
  expectNear(system.pose.position, [-4, 0, 0]);
  expectNear([system.controlYaw, player.getView().yaw, anglesOf(system.controlRotation).yaw], [0, 0, 90]);
  expectNear(system.aimRay.origin, [-4, 0, 0]);
  expectNear(system.aimRay.direction, [1, 0, 0]);
  expectNear(system.moveDirection(1, 2), [2, 0, -1]);
  expectNear(system.inspect().layers.main[0].pose.position, [-4, 0, 0]);
});

test.each([false, true])("moveDirection's right is the screen's, right-handed: %s", (rightHanded) => {
  const { system } = stage(rigOf(arm({ pitch: 50 })), { options: { rightHanded } });
  expectNear(system.moveDirection(1, 0.5), [rightHanded ? -1 : 1, 0, 0.5]);
});

describe("places that are written as coordinates stay in the scene", () => {
  const aboard = (asset) => {
    const [deck, system] = [new Deck(true), createEvaluator()];
    system.push(asset, { target: deck }).setCarrier(deck);
    for (let frame = 0; frame <= 50; frame++) {
      deck.moveTo(frame / 50);
      system.update(1 / 50);
    }
    return system.pose.position;
  };
  // After a second the deck is at (45, 4 sin 2, -17).
  const height = 4 * Math.sin(2);

  test.each([
    [{ type: "Attach", position: [1, 2, 3] }, [1, 2, 3]],
    [{ type: "Confine", min: [0, -50, -50], max: [40, 50, 50] }, [40, height, -17]],
    // prettier-ignore
    [{ type: "Spline", time: 0, points: [[0, 9, 0], [100, 9, 0]] }, [45, 9, 0]],
  ])("%j", (node, place) => expectNear(aboard(rigOf(node)), place));

  test("a zone", () => {
    const zones = { there: { center: [45, height, -17], radius: 1 } };
    const position = aboard({ zones, ...rigOf({ type: "Attach", position: ["inside('there') ? 1 : 0", 0, 0] }) });
    expectNear(position, [1, 0, 0]);
  });
});

test("a blend between a context on a carrier and one on the ground goes between their two places", () => {
  const train = new Actor().face(70);
  const { system, player, play } = stage(rigOf(), { hero: train });
  player.setCarrier(train, { time: 0 });
  play(0.1);
  system.push(rigOf(), { target: new Actor(0, 0, 10), blend: linear(2) });
  play(1, (time) => train.position.set(15 * time, 0, 0));
  expectNear(system.pose.position, [7.5, 0, 5]);
});

test("a warp takes the carrier along", () => {
  const run = (shift) => {
    const train = new Actor().face(30);
    const { system, player, hero, play } = stage(lagging);
    player.setCarrier(train, { time: 0 });
    const go = (_, dt) => (
      train.position.addInPlaceFromFloats(9 * dt, 0, 0),
      hero.position.addInPlaceFromFloats(9 * dt, 0, dt)
    );
    play(1, go);
    for (const actor of [train, hero]) actor.position.addInPlace(shift);
    system.warp(shift);
    play(0.1, go);
    return system.pose.position.subtract(shift);
  };
  expectNear(run(new Vector3(500, 20, -70)), run(Vector3.Zero()));
});

test("a carrier whose pose is not finite for a frame is reported, and ridden on", () => {
  const train = new Actor();
  const { system, player, hero, play, errors } = stage(lagging);
  player.setCarrier(train, { time: 0 });
  play(4, (time) => {
    hero.position.x = 15 * time;
    train.position.x = time === 1 ? NaN : 15 * time;
  });
  expectNear(system.pose.position, [60, 0, -4]);
  expect(errors).toHaveLength(1);
});

test("a carrier that is gone is stepped off, and the view levels out", () => {
  const deck = new Actor(5, 0, 0).face(0, 0, 40);
  const { system, player, play, errors } = stage(switchable({ one: at(2) }));
  player.setCarrier(deck, { time: 0 });
  play(0.1);
  const before = system.pose.position.clone();
  deck.alive = false;
  play(0.01);
  expect(Vector3.Distance(system.pose.position, before)).toBeLessThan(0.01);
  play(1);
  expectNear(system.pose.position, [2, 0, 0]);
  expect(errors).toEqual([]);
});

test.each([
  [(player) => player.setCarrier({}), /A target must be/],
  [(player) => player.setCarrier(new Actor(), { time: -1 }), /setCarrier's time must be/],
  [(player) => player.setCarrier(new Actor(), { tme: 1 }), /Did you mean "time"/],
  [(player) => (player.remove(), player.setCarrier(new Actor())), /setCarrier on a camera context that was removed/],
])("a wrong call is refused: %#", (call, message) => expect(() => call(stage(lagging).player)).toThrow(message));
