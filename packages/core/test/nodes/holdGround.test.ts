import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import preset from "../../../../presets/platformer.json" with { type: "json" };
import { createRandom } from "../../../../test-support/random.js";
import { arm, DEGREE, rigOf, stage } from "../stage.js";

/** The height of the target at a time. */
type Route = (time: number) => number;

const arc = (height: number, gravity: number, time: number) =>
  Math.sqrt(2 * gravity * height) * time - (gravity * time * time) / 2;
const jump =
  (gravity: number, at = 1, height = 2): Route =>
  (time) =>
    Math.max(arc(height, gravity, time - at), 0);
const climb =
  (speed: number): Route =>
  (time) =>
    speed * Math.max(time - 1, 0);

/** Frames a second, and the game's own steps a second. A rate of 0 is uneven frames of 7 to 50 ms. */
const CLOCKS = [[24], [60], [240], [0], [144, 60], [60, 50], [60, 30]];

/** There are no walls here, and looking for them is most of a frame's cost. The playground's tests have them. */
const inTheOpen = {
  ...preset,
  ...rigOf(...preset.rigs.follow.nodes.filter(({ type }) => type !== "Avoid" && type !== "Occlusion")),
};

/** Each frame's heights of the hero and of the view, from where they began, and the hero's reach on the screen. */
function film(route: Route, seconds: number, [rate, steps]: number[], asset: object = inTheOpen, before?) {
  const { system, player, hero, errors } = stage(asset);
  const random = createRandom(7);
  const { pose } = system;
  before?.(system, player, 0);
  system.update(0);
  const rest = pose.position.y;
  const onScreen = (up: number) => {
    const seen = hero.position.add(new Vector3(0, up, 0)).subtract(pose.position);
    seen.applyRotationQuaternionInPlace(pose.rotation.conjugate());
    return Math.abs(seen.y) / Math.max(seen.z * Math.tan((pose.fov * DEGREE) / 2), 0);
  };
  const frames = [];
  for (let time = 0; time < seconds;) {
    const dt = rate ? 1 / rate : 0.007 + 0.043 * random();
    time += dt;
    const gameTime = steps ? Math.floor(time * steps) / steps : time;
    hero.position.set(6 * gameTime, route(gameTime), 0);
    before?.(system, player, time);
    system.update(dt);
    const reach = Math.max(onScreen(0), onScreen(1.8));
    frames.push({ time, dt, hero: hero.position.y, view: pose.position.y - rest, focus: pose.focus.y, reach });
  }
  expect(errors).toEqual([]);
  return frames;
}

const most = (frames, measure) => Math.max(...frames.map(measure));
const moved = (frames) => most(frames, ({ view }) => Math.abs(view));
const speeds = (frames) => frames.map(({ view, dt }, at) => (at && view - frames[at - 1].view) / dt);

describe.each(CLOCKS.map((clock) => [clock.join(" frames and steps of "), clock] as const))("at %s Hz", (_, clock) => {
  test("a 2 m jump at a run moves the view by under 2 cm, floaty or snappy, whenever it starts", () => {
    for (const gravity of [4, 9.8, 22, 80])
      for (const at of [1, 1.025, 1.05, 1.093]) expect(moved(film(jump(gravity, at), 4, clock))).toBeLessThan(0.02);
  });

  test("nor do double jumps, jumps without a rest, a held button or a hang at the top", () => {
    const routes: Route[] = [
      (time) => jump(22, 0)(Math.max(time - 1, 0) % 0.86),
      (time) => (time < 1.2 ? climb(7)(time) : Math.max(1.4 + arc(0.6, 49 / 1.2, time - 1.2), 0)),
      (time) => Math.max(2 - 5 * (time - 1.5) ** 2 - 15 * Math.max(Math.abs(time - 1.5) - 0.15, 0) ** 2, 0),
    ];
    for (const gravity of [9.8, 22]) {
      for (const gap of [0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5]) {
        const first = jump(gravity, 1, 1);
        routes.push((time) =>
          time < 1 + gap ? first(time) : Math.max(first(1 + gap) + arc(1, gravity, time - 1 - gap), 0),
        );
      }
    }
    expect(routes.filter((route) => moved(film(route, 3.5, clock)) > 0.02).map((r) => routes.indexOf(r))).toEqual([]);
  });

  test("nor does a 0.2 s dash at the top or on the way down, or a ground pound that hangs for 0.3 s", () => {
    for (const from of [1.15, 1.43, 1.7]) {
      const dash: Route = (time) => jump(22)(Math.min(time, Math.max(from, time - 0.2)));
      const pound: Route = (time) => Math.max(jump(22)(Math.min(time, from)) - climb(25)(time - from + 0.7), 0);
      expect([from, moved(film(pound, 3, clock)) < 0.02]).toEqual([from, true]);
      // A dash that goes on upward is a jump from a ledge, to all appearances.
      if (from > 1.4) expect(moved(film(dash, 3, clock))).toBeLessThan(0.02);
    }
  });

  test("nor does a body that comes to rest 10 cm higher or lower after each jump", () => {
    const rests = [0, 0.1, 0, -0.1, 0];
    const route: Route = (time) => jump(22, 0.6)(time % 1.45) + rests[Math.floor((time + 0.4) / 1.45)];
    expect(moved(film(route, 6.5, clock))).toBeLessThan(0.02);
  });

  test("a ledge that is left again after 0.2 s still counts", () => {
    const landing = 1 + Math.sqrt(4 / 22) + Math.sqrt(1 / 22);
    const route: Route = (time) => (time < landing ? jump(22)(time) : 1.5 + jump(9.8, landing + 0.2, 1)(time));
    expect(film(route, landing + 1.1, clock).at(-1).view).toBeCloseTo(1.5, 1);
  });

  test("it waits for a landing on a ledge, and then catches up", () => {
    const landing = 1 + Math.sqrt(4 / 22) + Math.sqrt(1 / 22);
    const frames = film((time) => (time < landing ? jump(22)(time) : 1.5), landing + 1.35, clock);
    expect(moved(frames.filter(({ time }) => time < landing))).toBeLessThan(0.02);
    expect(frames.at(-1).view).toBeCloseTo(1.5, 1);
    expect(most(frames, ({ hero, focus }) => Math.abs(focus - hero - 1.2))).toBeLessThan(1e-6);
  });

  test("it follows ladders, slopes, lifts and stairs, up and down", () => {
    for (const speed of [0.3, 1, 2, 3, -1, -3]) {
      const stairs: Route = (time) => 0.18 * Math.floor(climb(speed)(time) / 0.18);
      for (const route of [climb(speed), stairs]) {
        const late = film(route, 6, clock).filter(({ time }) => time > 3);
        // The spring's 0.3 s, 0.3 s to be sure of the ground, and a stair.
        const lag = late.reduce((sum, { hero, view }) => sum + Math.abs(hero - view), 0) / late.length;
        expect(lag).toBeLessThan(0.6 * Math.abs(speed) + 0.18);
      }
    }
  });

  test.each<[string, Route]>([
    ["a 50 m fall", (time) => -Math.min(11 * Math.max(time - 1, 0) ** 2, 50)],
    ["a launch to 30 m", jump(22, 1, 30)],
  ])("%s keeps all of the hero on screen at any pitch and zoom, and ends level", (_, route) => {
    for (const view of [{}, { pitch: 5, length: 7 }, { pitch: 30, length: 7 }, { pitch: 89, length: 14 }]) {
      const frames = film(route, 6.5, clock, inTheOpen, (_, player, time) => time || player.setView(view));
      expect(most(frames, ({ reach }) => reach)).toBeLessThan(1);
      expect(frames.at(-1).view).toBeCloseTo(route(7), 2);
    }
  });
});

test("in a 50 m fall the view never rises, is never faster than the hero, and brakes over several frames", () => {
  const frames = film((time) => -Math.min(11 * Math.max(time - 1, 0) ** 2, 50), 6, [60]);
  const [all, impact] = [speeds(frames), Math.sqrt(2 * 22 * 50)];
  expect(Math.max(...all)).toBeLessThan(0.01);
  expect(Math.min(...all)).toBeGreaterThan(-impact);
  expect(most(all, (speed, at) => at && Math.abs(speed - all[at - 1]))).toBeLessThan(impact / 4);
});

test("a slope is followed at an even speed", () => {
  for (const speed of speeds(film(climb(2), 5, [60])).slice(-60)) expect(Math.abs(speed - 2)).toBeLessThan(0.1);
});

test("it is the same at 30 and 240 fps, within 2 cm, on a lift that eases", () => {
  const lift: Route = (time) => 3 - 3 * Math.cos(0.7 * time);
  const [slow, fast] = [30, 240].map((rate) => film(lift, 8, [rate]));
  expect(most(slow.slice(0, -1), ({ view }, at) => Math.abs(view - fast[8 * at + 7].view))).toBeLessThan(0.02);
});

describe("with `grounded`", () => {
  const asset = { parameters: { on: true }, ...rigOf(arm(), { type: "HoldGround", grounded: "on" }) };
  const flagged = (route: Route, seconds: number, isOn: (time: number) => boolean) =>
    film(route, seconds, [60], asset, (_, player, time) => player.set("on", isOn(time)));

  test("a hover is no landing, and a flag that is a frame late does no harm", () => {
    const hover: Route = (time) => Math.min(climb(8)(time), 2);
    expect(moved(flagged(hover, 4, (time) => time < 1.02))).toBeLessThan(1e-6);
  });

  test("a slope is trailed by `time` alone", () => {
    const { hero, view } = flagged(climb(1.5), 5, () => true).at(-1);
    expect(hero - view).toBeCloseTo(1.5 * 0.3, 3);
  });
});

test.each([
  ["with no arm", [{ type: "HoldGround", time: 0 }]],
  ["in a side view", [arm({ input: false }), { type: "HoldGround" }, { type: "Lens", orthoHeight: 12 }]],
])("it holds a jump and follows a step up %s", (_, nodes) => {
  expect(moved(film(jump(22), 3, [60], rigOf(...nodes)))).toBeLessThan(1e-6);
  expect(film((time) => Math.min(climb(5)(time), 1), 4, [60], rigOf(...nodes)).at(-1).view).toBeCloseTo(1, 3);
});

test("a blink, in a frame of any length, leaves it within maxDistance", () => {
  const { hero, step } = stage(rigOf({ type: "HoldGround", maxDistance: 2 }));
  for (const dt of [0, 1 / 60, 1e6]) {
    hero.position.y += 100;
    expect(Math.abs(step(dt).y - hero.position.y)).toBeLessThan(2 + 1e-9);
  }
});
