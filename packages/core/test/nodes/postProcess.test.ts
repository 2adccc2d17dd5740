import { expect, test } from "@jest/globals";
import { Actor, arm, issuesOf, linear, rigOf, stage, switchable } from "../stage.js";

const look = (fields) => ({ type: "PostProcess", ...fields });
const gradeOf = (system) => system._pipeline.pose._effects.grade;
const focusOf = (system) => gradeOf(system).focus / gradeOf(system).blur;

test("exposures add, contrasts multiply, vignettes cover each other, and blur stays unless it is named", () => {
  const { system } = stage(
    rigOf(
      look({ exposure: 1, contrast: 2, vignette: 0.5, vignetteColor: [1, 0, 0], blur: 1, focusDistance: 7 }),
      look({ exposure: 0.5, contrast: 1.5, vignette: 0.5 }),
    ),
  );
  const { exposure, contrast, vignette, tint, blur } = gradeOf(system);
  expect([exposure, contrast, vignette, tint.x, blur]).toEqual([1.5, 2, 0.75, 0.25, 1]);
  expect(focusOf(system)).toBe(7);
});

test("fades cover each other, and a blend from a rig with none keeps the colour", () => {
  const nodes = [look({ fade: 0.5, fadeColor: [1, 0, 0] }), look({ fade: 0.5, fadeColor: [0, 0, 1] }), look({})];
  const rigs = { plain: { nodes: [] }, faded: { nodes } };
  const { system, step } = stage(switchable(rigs, { transitions: [{ blend: linear(1) }] }));
  const fadeAfter = (dt, rig) => (step(dt, { rig }), system.inspect().appearance.colourGrade?.slice(8));
  expect(fadeAfter(0.5, "faded")).toEqual([0.375, 0.125, 0, 0.25]);
  expect(fadeAfter(0.5, "faded")).toEqual([0.75, 0.25, 0, 0.5]);
  expect(fadeAfter(1, "plain")).toBeUndefined();
});

test("blending from a rig with no blur leaves the focus where it is", () => {
  const rigs = { plain: { nodes: [] }, soft: { nodes: [look({ blur: 1, focusDistance: 7 })] } };
  const { system, step } = stage(switchable(rigs, { transitions: [{ blend: linear(1) }] }));
  step(0.25, { rig: "soft" });
  expect(gradeOf(system).blur).toBeCloseTo(0.25);
  expect(focusOf(system)).toBeCloseTo(7);
});

test.each([false, true])("the focus is a target's depth, also once it is gone (right-handed: %s)", (rightHanded) => {
  const asset = rigOf(arm(), look({ blur: 1, target: "enemy", offset: [1, 0, 0] }));
  const { system, player, step, errors } = stage(asset, { options: { rightHanded } });
  expect(focusOf(system)).toBeCloseTo(4);

  // It faces the camera's right, so its own right is toward the camera.
  const enemy = new Actor(3, 2, 10).face(rightHanded ? -90 : 90);
  player.setTarget("enemy", enemy);
  step();
  expect(focusOf(system)).toBeCloseTo(13);
  enemy.alive = false;
  step(0.1);
  expect(focusOf(system)).toBeCloseTo(13);
  expect(errors).toEqual([]);
});

test("a focus distance beside a target is refused", () => {
  expect(issuesOf(rigOf(look({ target: "enemy", focusDistance: 3 })))).toMatchObject([
    { path: "rigs.main.nodes[0].focusDistance", message: expect.stringContaining("not both") },
  ]);
});
