import { describe, expect, test } from "@jest/globals";
import { Actor, arm, at, expectNear, issuesOf, move, rigOf, stage } from "../stage.js";

const parameters = { n: 3, yes: true, no: false, mode: "run", 速度: 5, größe: 2, min: 7, target: 9 };
const showing = (expression) => ({ parameters, ...rigOf(move(expression)) });

test.each([
  ["1 + 2 * 3", 7],
  ["(1 + 2) * 3", 9],
  ["10 - 4 - 3", 3],
  ["24 / 4 / 2", 3],
  ["-n * -2 - -1", 7],
  [" .5 + 1.5e1\n", 15.5],
  ["min(n, 2) + max(n, 10) + abs(-n)", 15],
  ["clamp(n, 0, 1) + clamp(-n, -2, 1) + clamp(n, 0, 5)", 2],
  ["lerp(10, 20, 0.25)", 12.5],
  ["no ? 1 : yes ? 2 : 3", 2],
  ["速度 * größe", 10],
  ["min(min, target) + target.speed", 7],
])("%j is %d", (expression, value) => {
  expect(stage(showing(expression)).step().x).toBeCloseTo(value, 9);
});

test.each([
  ["n < 3 || n > 3 || n != 3", false],
  ["n <= 3 && n >= 3 && n == 3", true],
  ["yes || no && no", true],
  ["!yes || yes", true],
  ["n + 1 > 3 == yes", true],
  ["mode == 'run' && mode != \"walk\"", true],
  ["(no ? 'run' : 'a ? b') == mode", false],
  ["true && !false", true],
])("%s is %s", (condition, holds) => {
  expect(stage({ parameters, ...rigOf({ ...move(1), when: condition }) }).step().x).toBe(Number(holds));
});

test.each([
  ["1 +", /end|expected/i],
  ["(1", /\)/],
  ["min(1 2)", /2|,/],
  ["1 2", /2/],
  ["n = 3", /=/],
  ["mode == 'run", /quote|clos|string/i],
  ["", /empty|end|expected/i],
  ["yes", /number/],
  ["yes + 1", /number/],
  ["n ? 1 : 2", /boolean|true/],
  ["yes ? 1 : 'a'", /number|same/],
  ["mode == 1 ? 1 : 0", /string|text/],
  ["clamp(1, 2)", /clamp/],
  ["clmp(1, 2, 3)", /clamp/],
  ["target.sped", /target\.speed/],
  ["grösse", /größe/],
  ["constructor", /constructor/],
  ["toString(1)", /toString/],
  ["Math.random()", /Math\.random/],
])("%j is refused at load", (expression, message) => {
  expect(issuesOf(showing(expression))).toMatchObject([
    { path: "rigs.main.nodes[0].offset[0]", message: expect.stringMatching(message) },
  ]);
});

test.each([
  ["brackets", `${"(".repeat(50_000)}1${")".repeat(50_000)}`],
  ["signs", `${"-".repeat(50_000)}n`],
  ["sums", `n${"+n".repeat(50_000)}`],
])("endless %s are refused, and do not overflow the stack", (_, expression) => {
  expect(issuesOf(showing(expression))[0].path).toBe("rigs.main.nodes[0].offset[0]");
});

describe("the library's names", () => {
  const read = (expression, options = {}) => {
    const set = stage(rigOf(move(expression)), options);
    return { ...set, value: () => set.system.pose.position.x - set.hero.position.x };
  };

  test.each([
    ["target.speed", 5],
    ["target.forwardSpeed", -3],
    ["target.verticalSpeed", 12],
    ["rig.time", 2],
  ])("%s is %d", (name, expected) => {
    const { hero, play, value } = read(name, { hero: new Actor().face(-90) });
    play(2, (time) => hero.position.set(3 * time, 12 * time, 4 * time));
    expect(value()).toBeCloseTo(expected, 3);
  });

  test.each([false, true])("target.yawRate is positive to the right, with rightHanded %s", (rightHanded) => {
    const { hero, play, value } = read("target.yawRate", { options: { rightHanded } });
    play(2.01, (time) => hero.face((rightHanded ? -90 : 90) * time));
    expect(value()).toBeCloseTo(90, 2);
  });

  test("input.idleTime counts from the last look", () => {
    const { system, step } = read("input.idleTime");
    step(5);
    system.look(1, 0);
    expectNear([step(0.1).x, step(0.5).x, step(0.25).x], [0, 0.5, 0.75]);
  });

  test("has and distance follow a named target through its life", () => {
    const { player, step } = stage(rigOf(move("has('enemy') ? 1 : 0", "distance('enemy')")));
    const enemy = new Actor(3, 0, 4);
    expectNear(step(0.1), [0, 0, 0]);
    player.setTarget("enemy", enemy);
    expectNear(step(0.1), [1, 5, 0]);
    enemy.alive = false;
    expectNear(step(0.1), [0, 5, 0]);
    player.setTarget("enemy", new Actor(0, 2, 0));
    expectNear(step(0.1), [1, 2, 0]);
    player.setTarget("enemy", null);
    expect(step(0.1).x).toBe(0);
  });

  test("an earlier node reads the arm after this frame's input", () => {
    const { system, step } = stage(rigOf(move("arm.length", "arm.yaw", "arm.pitch"), arm({ minLength: 1 })));
    system.look(30, 10);
    system.zoom(0.5);
    step();
    expectNear(system.pose.pivot, [2, 30, 10]);
  });

  test("a rig with no arm reads the newest Main rig's", () => {
    const { step } = stage({
      rigs: { main: { nodes: [arm()] }, extra: at("arm.length") },
      layers: { global: ["extra"] },
    });
    expectNear(step(), [4, 0, -4]);
  });

  test("arm.actualLength is a frame old", () => {
    const { system, step } = stage(rigOf(move("arm.actualLength"), arm({ minLength: 1 }), { type: "Occlusion" }));
    system.zoom(0.5);
    expectNear([step(0.1).x, step(0.1).x], [4, 2]);
  });

  test("one field of the arm may read another", () => {
    const { system, step } = stage(rigOf(arm({ length: "2 + arm.pitch / 10" })));
    system.look(0, 30);
    expect(step().length()).toBeCloseTo(5);
  });

  test.each([[{ length: "arm.length + 1" }], [{ length: "arm.pitch", pitch: "arm.length" }], [{ maxYaw: "arm.yaw" }]])(
    "%j depends on itself",
    (fields) => {
      expect(issuesOf(rigOf(arm(fields)))[0]).toMatchObject({
        path: expect.stringContaining("rigs.main.nodes[0]"),
        message: expect.stringMatching(/itself/),
      });
    },
  );
});
