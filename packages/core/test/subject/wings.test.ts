import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { Actor, arm, expectNear, rigOf, stage } from "../stage.js";
import { draw, reachOf, worstOf } from "./shots.js";

const SEEDS = Number(process.env.SEEDS ?? 3);

const pairs = (...numbers) => numbers.flatMap((x, index) => (index % 2 ? [] : [[x, numbers[index + 1]]]));

describe("a 20 by 10 view of a hall, with a wing that is 4 high", () => {
  const polygon = pairs(0, 0, 40, 0, 40, 10, 100, 10, 100, 14, 40, 14, 40, 30, 0, 30);
  const start = (x, y, fields = {}, ...before) => {
    const nodes = [...before, { type: "Lens", orthoHeight: 10 }, { type: "Confine", polygon, plane: "xy", ...fields }];
    return stage(rigOf(...nodes), { hero: new Actor(x, y, 0), options: { aspectRatio: 2 } });
  };

  test.each([
    ["stays in the hall while that shows the hero", [39.9, 11], [30, 11]],
    ["is centred across the wing", [70, 10.5], [70, 12]],
    ["stops at the wing's end", [99, 13], [90, 12]],
    ["does not follow the hero out of the bounds", [20, -50], [20, 5]],
  ])("%s", (_, [x, y], place) => expectNear(start(x, y).step(), [...place, 0]));

  test("stays at the wing when the hero jumps out of it", () => {
    const { hero, step } = start(70, 13);
    step();
    hero.position.y = 16;
    expectNear(step(), [70, 12, 0]);
  });

  test("with a time of 0, shows a hero who comes in from outside at once", () => {
    const { hero, step } = start(70, 9.9, { time: 0 });
    expectNear(step(), [30, 9.9, 0]);
    hero.position.y = 10.1;
    expectNear(step(), [70, 12, 0]);
  });

  test("is not drawn after a hero whom the rig does not show", () => {
    expectNear(start(70, 12, {}, { type: "Offset", offset: [-50, 0, 0] }).step(), [20, 12, 0]);
  });

  test.each([0, 0.2])("goes in and out at no more than 3 times the hero's pace, with a time of %d", (time) => {
    const { hero, step } = start(30, 12, { time });
    for (let frame = 0, last = step(); frame <= 800; frame++) {
      hero.position.x = 70 - Math.abs(frame - 400) / 10;
      const place = step(1 / 60);
      expect(Vector3.Distance(place, last)).toBeLessThan(0.301);
      last = place;
    }
    expectNear(step(), [30, 12, 0]);
  });
});

test("a view that is held on the hero across a notch does not jump when they leave the bounds", () => {
  // Two halls, 2 apart, and joined far below.
  const polygon = pairs(-40, -90, 40, -90, 40, 30, 1, 30, 1, -50, -1, -50, -1, 30, -40, 30);
  const rig = rigOf({ type: "Lens", orthoHeight: 10 }, { type: "Confine", polygon, plane: "xy", time: 1 });
  const { hero, step } = stage(rig, { hero: new Actor(-1.1, 0, 0), options: { aspectRatio: 2 } });
  step();
  hero.position.x = 1.1;
  expectNear(step(0.001), [1.1 - 10, 0, 0]);
  hero.position.x = 0.9;
  // A thousandth of the way that is left is 0.02.
  expectNear(step(0.001), [1.1 - 10 + 0.02, 0, 0], 2);
});

/** Two halls, and from one a wing of any width that bends, and then either ends or reaches the other. All is turned. */
function anyLevel({ random, pick }) {
  const [hall, width] = [random(12, 30), pick(0.2, 2, 10) * random(0.5, 1)];
  const [bend, end] = [hall + 10 + random(2, 30), hall + 10 + random(2, 10)];
  const far = pick(width, random(11, 20));
  const turn = pick(0, Math.PI / 2, Math.PI / 4, random(0, 7));
  const turned = ([a, b]) => [a * Math.cos(turn) - b * Math.sin(turn), a * Math.sin(turn) + b * Math.cos(turn)];
  // prettier-ignore
  const corners = pairs(
    -hall, -hall, hall, -hall, hall, -width, bend + width, -width, bend + width, end, bend + far, end,
    bend + far, end + 20, bend - far, end + 20, bend - far, end, bend - width, end, bend - width, width,
    hall, width, hall, hall, -hall, hall,
  );
  const side = width * random(-0.95, 0.95);
  const stops = pairs(hall - 10, side, bend - side, side, bend - side, end + 19);
  return {
    polygon: corners.map(turned),
    /** To the far end, back, and into a corner of the hall. */
    tour: [...stops, stops[1], stops[0], [hall - 0.1, hall - 0.1]].map(turned),
    /** From outside, through the wall at the bend. */
    entry: pairs(bend, -width - 0.5, bend, 0).map(turned),
  };
}

const VIEWS = ["side", "overhead", "pitched", "turned"];

describe.each(VIEWS)("in wings of any width and slant, a %s view", (view) => {
  const PACE = 15;
  const TIME = 0.2;
  const seeds = Array.from({ length: SEEDS }, (_, seed) => seed);

  /** Walks the hero along a route of the level, and gives the view's top speed and how far out the hero got. */
  function walk(seed, route, rate, { from = 0, rest = 0 } = {}) {
    // Each view has levels of its own.
    const dice = draw(VIEWS.length * seed + VIEWS.indexOf(view));
    const { random, pick, options } = dice;
    const level = anyLevel(dice);
    const pitch = { side: 0, overhead: 90, pitched: random(30, 70), turned: pick(35, 90, random(35, 90)) }[view];
    const yaw = view === "turned" ? pick(30, 45, random(-180, 180)) : 0;
    const orthoHeight = random(4, 20);
    const rig = rigOf(
      arm({ length: 60, pitch, yaw, maxPitch: 90, input: false }),
      { type: "Lens", orthoHeight },
      { type: "Confine", polygon: level.polygon, plane: view === "side" ? "xy" : "xz" },
    );
    const [first, ...stops] = level[route].map(([a, b]) => new Vector3(a, ...(view === "side" ? [b, 0] : [0, b])));
    const length = stops.reduce((sum, stop, at) => sum + Vector3.Distance(stop, stops[at - 1] ?? first), 0);
    const game = stage(rig, { hero: new Actor(...first.asArray()), options });
    const { system, hero } = game;
    const start = game.step();
    const last = start.clone();
    let [speed, now] = [0, 0];
    const advance = (dt, time) => {
      now = time;
      const way = stops[0].subtract(hero.position);
      if (way.length() > PACE * dt) hero.position.addInPlace(way.normalize().scale(PACE * dt));
      else hero.position.copyFrom(stops.length > 1 ? stops.shift() : stops[0]);
    };
    const reach = worstOf(game, length / PACE + rest, rate, advance, () => {
      speed = Math.max(speed, Vector3.Distance(system.pose.position, last) * rate);
      last.copyFrom(system.pose.position);
      return now < from ? 0 : reachOf(system, hero.position);
    });
    const diagonal = orthoHeight * Math.hypot(options.aspectRatio, pitch % 90 ? 2 : 1);
    return { reach, speed, diagonal, moved: Vector3.Distance(start, last) };
  }

  test.each(seeds)("keeps the hero on screen, and never jumps (seed %d)", (seed) => {
    // A jump stands out at a high rate, and being a frame late at a low one.
    const { reach, speed, diagonal } = walk(seed, "tour", seed % 3 === 2 ? 30 : 144);
    expect(reach).toBeLessThan(1.0001);
    // At most 4 times the hero's pace, and the easing of a hop across the whole view.
    expect(speed).toBeLessThan(4 * PACE + diagonal / TIME);
  });

  test.each(seeds)("eases to a hero who comes in from outside, and shows them within its time (seed %d)", (seed) => {
    const { reach, speed, diagonal, moved } = walk(seed, "entry", 400, { from: 0.5 / PACE + TIME, rest: 2 * TIME });
    expect(reach).toBeLessThan(1.0001);
    expect(speed).toBeLessThan(4 * PACE + (diagonal + 2 * moved) / TIME);
  });
});
