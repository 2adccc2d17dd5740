import { expect, test } from "@jest/globals";
import { defineDirector, field, parseCameraAsset } from "../../src/index.js";
import { at, CUT, issuesOf, stage } from "../stage.js";

const carousel = defineDirector({
  type: "Carousel",
  description: "Shows each rig in turn.",
  fields: {
    period: field.number("How long each is shown.", { default: 1 }),
    shots: field.list("The rigs.", field.object("A shot.", { rig: field.pick("The rig.", { required: true }) }), {
      required: true,
    }),
  },
  start: () => ({ time: 0 }),
  pick: ({ period, shots }, frame, state) => shots[Math.floor((state.time += frame.dt) / period) % shots.length].rig,
});

const assetOf = (director) => ({ director, rigs: { A: at(1), B: at(2), C: at(3) }, transitions: [{ blend: CUT }] });
const stageOf = (director, definition) => stage(parseCameraAsset(assetOf(director), { directors: [definition] }));

test.each(["Carousel", "PriorityQueue"])(
  "a user's director called %s picks rigs, combinations and directors",
  (type) => {
    const shots = [{ rig: "A" }, { rig: ["B", "C"] }, { director: { type: "Single", rig: "C" } }];
    const { player, step } = stageOf({ type, period: 2, shots }, defineDirector({ ...carousel, type }));
    expect([1, 2, 2, 2].map((dt) => step(dt).x)).toEqual([1, 5, 3, 1]);
    player.reload(assetOf({ type, period: 4, shots }));
    expect(step(0).x).toBe(5);
  },
);

test("its fields are checked", () => {
  const issues = issuesOf(assetOf({ type: "Carousel", perod: 2, shots: [{ rig: "D" }] }), { directors: [carousel] });
  expect(issues.map(({ path }) => path)).toEqual(["director.perod", "director.shots[0].rig"]);
});

test.each([
  ["picks nothing", () => undefined, 0],
  ["picks an unknown rig", () => "D", 1],
  [
    "throws",
    () => {
      throw new Error("No idea.");
    },
    1,
  ],
])("when it %s, the last rig goes on", (_, misbehave, reports) => {
  let pick = () => "B";
  const mine = defineDirector({ type: "Mine", description: "Asks the game.", fields: {}, pick: () => pick() });
  const { hero, errors, step } = stageOf({ type: "Mine" }, mine);
  pick = misbehave;
  hero.position.x = 10;
  expect([step(0.1).x, step(0.1).x]).toEqual([12, 12]);
  expect(errors).toHaveLength(reports);
  pick = () => "C";
  expect(step(0.1).x).toBe(13);
});
