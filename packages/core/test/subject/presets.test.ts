import { readdirSync, readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { parseCameraAsset } from "../../src/index.js";
import { Actor, exampleText, stage } from "../stage.js";
import { above, failures, placeOf, reachOf, slideOf, wander, worstOf } from "./shots.js";

const SEEDS = Number(process.env.SEEDS ?? 5);
const folder = new URL("../../../../presets/", import.meta.url);
const HEAD = 1.6;

describe.each(readdirSync(folder))("%s", (file) => {
  const asset = parseCameraAsset(readFileSync(new URL(file, folder), "utf8"));
  const switches = Object.keys(asset.parameters).filter((name) => asset.parameters[name].type === "boolean");

  /** The preset with any of its switches thrown, and at any zoom. */
  function start({ random, pick, options }, more = {}) {
    const parameters = Object.fromEntries(switches.map((name) => [name, pick(false, false, true)]));
    const game = stage(asset, { options, parameters, hero: new Actor(0, 0, pick(-20, 5)), ...more });
    game.system.zoom(pick(1, 1, random(0.2, 3)));
    game.play(3, undefined, 10);
    const { position, pivot } = game.system.pose;
    const isFromEyes = Vector3.Distance(position, above(game.hero, HEAD)) < 0.7;
    // On a narrow screen, a view that is aimed past a shoulder leaves the head beside it by design.
    const isAside = reachOf(game.system, pivot) > 0.5 && Vector3.Distance(position, pivot) > 0.7;
    /** From the eyes, what counts is that the camera stays with the head. */
    const reach = () =>
      isFromEyes
        ? Vector3.Distance(position, above(game.hero, HEAD))
        : Math.max(
            ...placeOf(game.system, above(game.hero, HEAD))
              .slice(isAside ? 1 : 0)
              .map(Math.abs),
          );
    return { ...game, reach, isFromEyes };
  }

  test("keeps the head in view through 3 s of free fall", () => {
    const measure = (dice) => {
      const game = start(dice);
      const speed = dice.pick(0, 6);
      const fall = (dt, time) => game.hero.position.addInPlaceFromFloats(0, -9.81 * time * dt, -speed * dt);
      return worstOf(game, 3, dice.rate, fall, game.reach);
    };
    expect(failures(SEEDS, 1, measure)).toEqual([]);
  });

  test("keeps the head in view through random running, leaping and turning", () => {
    const measure = (dice) => {
      const game = start(dice);
      const walk = wander(game.hero, dice.random, { speed: 8 });
      const turn = dice.pick(0, dice.random(-200, 200));
      return worstOf(game, 4, dice.rate, (dt) => (walk(dt), game.system.look(turn * dt, 0)), game.reach);
    };
    expect(failures(SEEDS, 1, measure)).toEqual([]);
  });

  test("keeps the head on an upright phone through a sprint across the view, at the nearest zoom", () => {
    const measure = (dice) => {
      const game = start(
        { ...dice, options: { aspectRatio: 9 / 19.5 } },
        { parameters: {}, hero: new Actor(0, 0, -20) },
      );
      game.system.zoom(0.01);
      game.play(2, undefined, 10);
      return worstOf(game, 1.5, dice.rate, (dt) => (game.hero.position.x += 10 * dt), game.reach);
    };
    expect(failures(1, 1, measure)).toEqual([]);
  });

  test("does not move a still subject on screen as the player turns", () => {
    const measure = (dice) => {
      const game = start(dice);
      const { position, focus } = game.system.pose;
      if (!game.isFromEyes) return slideOf(game, position.equals(focus) ? game.hero.position : focus.clone(), dice);
      const eyes = focus.clone();
      return worstOf(
        game,
        1,
        dice.rate,
        () => game.system.look(3, 0),
        () => Vector3.Distance(focus, eyes),
      );
    };
    expect(failures(SEEDS, 1e-3, measure)).toEqual([]);
  });

  if (!file.includes("lock-on")) return;
  test("keeps both fighters in view", () => {
    const measure = (dice) => {
      const enemy = new Actor(dice.random(-10, 10), 0, dice.random(-10, 10));
      const game = start(dice, { targets: { enemy } });
      const walks = [game.hero, enemy].map((actor) => wander(actor, dice.random, { speed: 6, climb: 0.2 }));
      const reach = () => Math.max(game.reach(), reachOf(game.system, above(enemy, 1.1)));
      return worstOf(game, 4, dice.rate, (dt) => walks.forEach((walk) => walk(dt)), reach);
    };
    expect(failures(SEEDS, 1, measure)).toEqual([]);
  });
});

test.each([false, true])("the README's example keeps a sprinting head on an upright phone (aiming: %s)", (aiming) => {
  const game = stage(exampleText, { options: { aspectRatio: 9 / 19.5 }, parameters: { aiming } });
  game.system.zoom(0.01);
  game.play(2, undefined, 10);
  const reach = () => reachOf(game.system, above(game.hero, HEAD));
  expect(worstOf(game, 1.5, 60, (dt) => (game.hero.position.x += 10 * dt), reach)).toBeLessThan(1);
});
