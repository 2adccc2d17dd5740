import { describe, expect, test } from "@jest/globals";
import { defineNode, field, parseCameraAsset } from "../../src/index.js";
import { arm, at, expectNear, issuesOf, linear, move, rigOf, stage, switchable } from "../stage.js";

const rise = defineNode({
  type: "Rise",
  description: "Rises steadily.",
  fields: { speed: field.number("How fast.", { default: 1, min: 0, max: 10 }) },
  start: () => ({ height: 0 }),
  update(pose, fields, frame, state) {
    pose.position.y += state.height += fields.speed * frame.dt;
  },
});
const withNodes = (asset, ...nodes) => parseCameraAsset(asset, { nodes });

describe("a user's node", () => {
  test.each([
    [undefined, 1],
    ["1 + n", 3],
    ["100 * n", 10],
    [
      {
        of: "n",
        curve: [
          [0, 0],
          [2, 5],
        ],
      },
      5,
    ],
  ])("reads a speed of %j as %d", (speed, expected) => {
    const { step } = stage(withNodes({ parameters: { n: 2 }, ...rigOf({ type: "Rise", speed }) }, rise));
    expect(step(1).y).toBeCloseTo(expected);
  });

  test("is checked like a built-in, and known only where it is given", () => {
    expect(issuesOf(rigOf({ type: "Rise", sped: 1 }), { nodes: [rise] })[0].message).toMatch(/"speed"/);
    expect(issuesOf(rigOf({ type: "Rise" }))[0].path).toBe("rigs.main.nodes[0].type");
  });

  test("shadows a built-in of its name, however that is spelled", () => {
    const { step } = stage(withNodes(rigOf({ type: "BoomArm" }), defineNode({ ...rise, type: "boom-arm" })));
    expectNear(step(1), [0, 1, 0]);
  });

  test("starts again at a cut", () => {
    const { system, step } = stage(withNodes(rigOf({ type: "Rise" }), rise));
    step(5);
    system.cut();
    expect(step(0).y).toBe(0);
  });

  test.each([
    ["by its type and ordinal", {}, []],
    ["by its id", { id: "mine" }, [{ type: "Rise", speed: 0 }]],
  ])("keeps its type and its state through a reload, %s", (_, id, others) => {
    const { player, step } = stage(withNodes(rigOf({ type: "Rise", ...id }), rise));
    step(5);
    player.reload(rigOf(move(1), ...others, { type: "Rise", speed: 2, ...id }));
    expectNear(step(1), [1, 7, 0]);
  });
});

describe.each<[string, (pose) => void]>([
  [
    "throws",
    () => {
      throw new Error("Out of film.");
    },
  ],
  ["makes the position NaN", (pose) => (pose.position.x = NaN)],
  ["makes the rotation NaN", (pose) => (pose.rotation.w = NaN)],
  ["makes the fov endless", (pose) => (pose.fov = Infinity)],
])("a rig whose node %s", (_, spoil) => {
  const faulty = defineNode({ type: "Faulty", description: "Fails.", fields: {}, update: spoil });
  const nodes = [
    { type: "Faulty", when: "broken" },
    { type: "Lag", time: 0.01, rotationTime: 0.01 },
  ];
  const stageOf = (rigs, more = {}, broken = false) =>
    stage(withNodes(switchable(rigs, { parameters: { broken }, ...more }), faulty));

  test("is reported once, and holds its last good pose until it works again", () => {
    const { system, player, hero, errors, step } = stageOf({ A: { nodes: [...nodes, arm()] } });
    hero.position.x = 5;
    for (let frame = 0; frame < 3; frame++) expectNear(step(0.1, { broken: true }), [0, 0, -4]);
    expect(system.pose.fov).toBe(60);
    expect(errors.map(({ rig, context, error }) => [rig, context === player, error instanceof Error])).toEqual([
      ["A", true, true],
    ]);
    step(1, { broken: false });
    expectNear(step(1), [5, 0, -4]);
  });

  test("has a finite pose even if it never worked", () => {
    const { system, errors, step } = stageOf({ A: { nodes } }, {}, true);
    const numbers = [...step(0.1).asArray(), ...system.pose.rotation.asArray(), system.pose.fov];
    expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
    expect(errors).toHaveLength(1);
  });

  test("does not stop a blend to another", () => {
    const { hero, step } = stageOf({ A: { nodes }, B: at(10) }, { transitions: [{ blend: linear(1) }] });
    hero.position.z = 4;
    expectNear(step(0.5, { broken: true, rig: "B" }), [5, 0, 2]);
  });

  test.each(["base", "global"])("on %s does not stop the camera from following", (layer) => {
    const { hero, errors, step } = stageOf({ A: at(1), extra: { nodes } }, { layers: { [layer]: ["extra"] } });
    step(0.1, { broken: true });
    hero.position.z = 4;
    expectNear(step(0.1), [1, 0, 4]);
    expect(errors).toHaveLength(1);
  });
});

test("an expression that divides by zero is reported with its place", () => {
  const { errors, step } = stage({ parameters: { n: 1 }, ...rigOf(move("1 / n")) });
  expect(step(0.1, { n: 0 }).x).toBe(1);
  expect(errors.map(({ error }) => error.message)).toEqual([expect.stringContaining("rigs.main.nodes[0].offset[0]")]);
});
