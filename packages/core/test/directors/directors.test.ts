import { describe, expect, test } from "@jest/globals";
import { arm, at, CUT, expectNear, move, stage } from "../stage.js";

/** Rigs A to D stand at x = 1 to 4. `pick` runs an update and names the one on screen. */
function direct(director, rigs = {}) {
  const set = stage({
    parameters: { a: false, b: false, c: false, go: { type: "trigger" } },
    ...(director && { director }),
    rigs: { A: at(1), B: at(2), C: at(3), D: at(4), ...rigs },
    transitions: [{ blend: CUT }],
  });
  return { ...set, pick: (parameters = {}, dt = 0.1) => " ABCD"[set.step(dt, parameters).x] };
}
const picks = (director, ...changes) =>
  changes
    .map(
      (
        (set) => (change) =>
          set.pick(change)
      )(direct(director)),
    )
    .join("");
const queue = (...entries) => ({ type: "PriorityQueue", entries });
const machine = (states, more = {}) => ({ type: "StateMachine", initial: Object.keys(states)[0], states, ...more });

describe("Single", () => {
  test.each([
    [undefined, "A"],
    [{ type: "Single" }, "A"],
    [{ type: "Single", rig: "C" }, "C"],
    [{ type: "Single", director: { type: "Single", rig: "D" } }, "D"],
  ])("%j picks %s", (director, rig) => expect(picks(director, {})).toBe(rig));
});

describe("PriorityQueue", () => {
  test("picks the highest priority that holds", () => {
    const director = queue(
      { rig: "A" },
      { rig: "B", priority: 5, when: "b" },
      { rig: "C", priority: 2, when: "c" },
      { rig: "D", priority: -1 },
    );
    expect(picks(director, {}, { b: true }, { c: true }, { b: false }, { c: false })).toBe("ABBCA");
  });

  test("on a tie, picks the one that became true last", () => {
    const director = queue({ rig: "A" }, { rig: "B", when: "b" }, { rig: "C", when: "c" });
    expect(picks(director, { c: true }, { b: true }, { c: false }, { c: true }, { c: false }, { b: false })).toBe(
      "CBBCBA",
    );
  });

  test("then the first listed", () => {
    expect(picks(queue({ rig: "A" }, { rig: "B", when: "b" }, { rig: "C", when: "b" }), {}, { b: true })).toBe("AB");
  });

  test("leaves the last rig when nothing holds", () => {
    const director = queue({ rig: "B", when: "b" }, { rig: "C", when: "c" });
    expect(picks(director, { c: true }, { c: false }, { b: true }, { b: false })).toBe("CCBB");
  });
});

describe("StateMachine", () => {
  const state = (rig, ...next) => ({ rig, next: next.map(([to, when]) => ({ to, when })) });

  test("starts in `initial`", () => {
    expect(picks(machine({ one: { rig: "A" }, two: { rig: "B" } }, { initial: "two" }), {})).toBe("B");
  });

  test("makes one move an update, the first that matches", () => {
    const states = {
      one: state("A", ["four", "b"], ["two", "a"], ["four", "a"]),
      two: state("B", ["three", "a"]),
      three: state("C"),
      four: state("D"),
    };
    expect(picks(machine(states), {}, { a: true }, {}, {})).toBe("ABCC");
  });

  test("tries `any` before `next`", () => {
    const states = { one: state("A", ["two", "a"]), two: state("B"), three: state("C") };
    expect(picks(machine(states, { any: [{ to: "three", when: "a" }] }), {}, { a: true }, {})).toBe("ACC");
  });

  test("stays for minTime", () => {
    const { pick } = direct(
      machine({ one: state("A", ["two", "a"]), two: { ...state("B", ["one", "!a"]), minTime: 1 } }),
    );
    expect([true, false, false, false, false].map((a) => pick({ a }, 0.25)).join("")).toBe("BBBBA");
  });

  test("a trigger makes one move", () => {
    const { player, pick } = direct(machine({ one: state("A", ["two", "go"]), two: state("B", ["one", "go"]) }));
    player.fire("go");
    expect(pick() + pick()).toBe("BB");
    player.fire("go");
    expect(pick() + pick()).toBe("AA");
  });

  test("each context has its own state", () => {
    const asset = {
      parameters: { a: false },
      director: machine({ one: state("A", ["two", "a"]), two: state("B") }),
      rigs: { A: at(1), B: at(2) },
    };
    const { system, hero, step } = stage(asset);
    expect(step(1, { a: true }).x).toBe(2);
    system.push(asset, { target: hero });
    expect(step(1).x).toBe(1);
  });
});

test("directors nest into a state tree", () => {
  const onFoot = queue({ rig: "A" }, { rig: "B", priority: 1, when: "b" });
  const driving = machine({ near: { rig: "C", next: [{ to: "far", when: "c" }] }, far: { rig: "D" } });
  const tree = machine({
    foot: { director: onFoot, next: [{ to: "car", when: "a" }] },
    car: { director: driving, next: [{ to: "foot", when: "!a" }] },
  });
  expect(picks(tree, {}, { b: true }, { a: true }, { c: true }, { a: false })).toBe("ABCDB");
});

test("a combination runs its rigs' nodes in order as one rig, and answers to their names and tags", () => {
  const { system, step } = direct(queue({ rig: "A" }, { rig: ["lift", "orbit", "side"], when: "a" }), {
    lift: { nodes: [move(0, "arm.length")] },
    orbit: { nodes: [arm({ yaw: 90, input: false })], tags: ["wide"] },
    side: { nodes: [{ type: "Offset", offset: [1, 0, 0], space: "camera" }] },
  });
  expectNear(step(0, { a: true }), [-4, 4, -1]);
  expect(system.inspect().layers.main).toHaveLength(1);
  expect(["lift", "wide", "A"].map((name) => system.weight(name))).toEqual([1, 1, 0]);
});

test("two entries that name one rig do not restart it", () => {
  const { step } = direct(queue({ rig: "clock" }, { rig: "clock", when: "a" }), { clock: at("rig.time") });
  step(1);
  expect(step(1, { a: true }).x).toBeCloseTo(2);
});
