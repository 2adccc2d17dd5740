import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { Actor, arm, expectNear, rigOf, stage } from "../stage.js";
import { failures, reachOf, worstOf } from "./shots.js";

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

/** Two halls, and from one a wing of any width that bends, and then either ends or reaches the other. All is turned. */
function anyLevel({ random, pick }) {
  const [hall, width] = [random(12, 40), pick(0.2, 2, 10) * random(0.5, 1)];
  const [bend, end] = [hall + 10 + random(2, 50), hall + 10 + random(2, 50)];
  const far = pick(width, random(11, 20));
  const turn = pick(0, Math.PI / 2, Math.PI / 4, random(0, 7));
  const turned = ([a, b]) => [a * Math.cos(turn) - b * Math.sin(turn), a * Math.sin(turn) + b * Math.cos(turn)];
  // prettier-ignore
  const corners = pairs(
    -hall, -hall, hall, -hall, hall, -width, bend + width, -width, bend + width, end, bend + far, end,
    bend + far, end + 30, bend - far, end + 30, bend - far, end, bend - width, end, bend - width, width,
    hall, width, hall, hall, -hall, hall,
  );
  const side = width * random(-0.95, 0.95);
  const stops = pairs(0, side, bend - side, side, bend - side, end + 29);
  return { polygon: corners.map(turned), stops: [...stops, stops[1], stops[0]].map(turned) };
}

describe.each(["side", "overhead", "pitched"])("in wings of any width and slant, a %s orthographic view", (view) => {
  const PACE = 15;

  /** Walks the hero to the far end and back, and gives the most that `measure` does. */
  function walk(dice, measure) {
    const { random, options, rate } = dice;
    const { polygon, stops } = anyLevel(dice);
    const pitch = { side: 0, overhead: 90, pitched: random(30, 70) }[view];
    const plane = view === "side" ? "xy" : "xz";
    const orthoHeight = random(4, 20);
    const boom = arm({ length: 60, pitch, maxPitch: 90, input: false });
    const game = stage(rigOf(boom, { type: "Lens", orthoHeight }, { type: "Confine", polygon, plane }), { options });
    const [first, ...rest] = stops.map(([a, b]) => (view === "side" ? new Vector3(a, b, 0) : new Vector3(a, 0, b)));
    const length = rest.reduce((sum, stop, at) => sum + Vector3.Distance(stop, rest[at - 1] ?? first), 0);
    const { position } = game.hero;
    position.copyFrom(first);
    game.system.cut();
    const last = game.step();
    const advance = (dt) => {
      last.copyFrom(game.system.pose.position);
      const way = rest[0].subtract(position);
      if (way.length() > PACE * dt) position.addInPlace(way.normalize().scale(PACE * dt));
      else position.copyFrom(rest.length > 1 ? rest.shift() : rest[0]);
    };
    const diagonal = orthoHeight * Math.hypot(options.aspectRatio, view === "pitched" ? 2 : 1);
    const speed = () => Vector3.Distance(game.system.pose.position, last) * rate;
    return worstOf(game, length / PACE, rate, advance, () => measure(game, speed(), diagonal));
  }

  test("keeps the hero on screen", () => {
    const measure = (dice) => walk(dice, ({ system, hero }) => reachOf(system, hero.position));
    expect(failures(SEEDS, 1.0001, measure)).toEqual([]);
  });

  test("never jumps", () => {
    // At most 4 times the hero's pace, and the easing of a hop across the whole view in the default 0.2 s.
    const measure = (dice) => walk({ ...dice, rate: 144 }, (_, speed, diagonal) => speed / (4 * PACE + diagonal / 0.2));
    expect(failures(SEEDS, 1, measure)).toEqual([]);
  });
});
