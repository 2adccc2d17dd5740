import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { describe, expect, test } from "@jest/globals";
import {
  addBox,
  addWall,
  armLength,
  createScene,
  expectNear,
  follow,
  onScreen,
  standardAsset,
  viewOf,
} from "../../../test-support/havokScene.js";

const preset = readFileSync(new URL("../../../presets/lock-on.json", import.meta.url), "utf8");
const DEGREE = Math.PI / 180;

describe.each([
  [false, 1600, 900],
  [true, 1600, 900],
  [false, 900, 1600],
  [true, 900, 1600],
])("right-handed %s, %d x %d", (rightHanded, width, height) => {
  function duel(at, asset = preset) {
    const scene = createScene({ rightHanded });
    Object.assign(scene.getEngine(), { getRenderWidth: () => width, getRenderHeight: () => height });
    const { cameras, context, target: hero } = follow(scene, { asset });
    const spawn = (place) => {
      const node = new TransformNode("enemy", scene);
      node.position.fromArray(place);
      context.setTarget("enemy", node);
      return node;
    };
    const enemy = spawn(at);
    cameras.update(0);

    const expectInFrame = (...nodes) => {
      for (const node of nodes) {
        const middle = node.position.add(new Vector3(0, 1.15, 0));
        const { position, forward } = viewOf(cameras.camera);
        expect(Vector3.Dot(middle.subtract(position), forward)).toBeGreaterThan(0);
        expect(Math.max(...onScreen(cameras.camera, middle).map(Math.abs))).toBeLessThan(0.9);
      }
    };

    /** Returns the fastest that the view turned, in degrees a second. */
    const play = (seconds, before?, after?, rate = 60) => {
      let fastest = 0;
      for (let frame = 1; frame <= seconds * rate; frame++) {
        const { forward } = viewOf(cameras.camera);
        before?.(frame / rate);
        cameras.update(1 / rate);
        const turn = Vector3.Distance(forward, viewOf(cameras.camera).forward) / DEGREE;
        fastest = Math.max(fastest, turn * rate);
        after?.();
      }
      return fastest;
    };
    return { scene, cameras, context, hero, enemy, spawn, play, expectInFrame };
  }

  test.each([0.5, 2, 10, 50])("holds both in frame at %d m, all round, above and below", (distance) => {
    const { scene, cameras, hero, enemy, play, expectInFrame } = duel([0, 0, distance]);
    addBox(scene, [0, -0.5, 0], [20, 1, 20]);
    for (const rise of [-90, -45, 0, 45, 90]) {
      const [level, up] = [Math.cos, Math.sin].map((part) => distance * part(rise * DEGREE));
      const circle = (time) => enemy.position.set(level * Math.sin(rise + time), up, level * Math.cos(rise + time));
      circle(0);
      cameras.cut();
      cameras.update(0);
      play(1, circle, () => expectInFrame(hero, enemy));
    }
  });

  test.each([
    [0.5, 0],
    [-0.5, 0],
    [0.05, 0],
    [0, 3],
  ])("holds both without a whip as the enemy runs past, %d m aside and %d m up", (x, y) => {
    const { hero, enemy, play, expectInFrame } = duel([x, y, 6]);
    const run = (time) => (enemy.position.z = 6 - 4 * time);
    // The arm's limit is 200°/s, and the view turns a little by itself.
    expect(play(4, run, () => expectInFrame(hero, enemy))).toBeLessThan(260);
  });

  test("holds both when a wall has shortened the arm", () => {
    const { scene, cameras, hero, enemy, play, expectInFrame } = duel(
      [0, 4, 6],
      preset.replace('{ "type": "Avoid" },', ""),
    );
    addWall(scene, { face: -1 });
    const strafe = (time) => (enemy.position.x = 3 * Math.sin(2 * time));
    play(2, strafe, () => expectInFrame(hero, enemy));
    expect(armLength(cameras)).toBeLessThan(1.2);
  });

  test("keeps both on screen, and its distance, in a duel with its back to a wall", () => {
    const { scene, cameras, hero, enemy, play } = duel([0, 0, 3]);
    addWall(scene, { face: -0.5 });
    cameras.cut();
    const strafe = (time) => (enemy.position.x = 2 * Math.sin(time));
    play(6, strafe, () => {
      for (const { position } of [hero, enemy])
        expect(Math.max(...onScreen(cameras.camera, position.add(new Vector3(0, 1.15, 0))).map(Math.abs))).toBeLessThan(
          1,
        );
      expect(armLength(cameras)).toBeGreaterThan(1.2);
    });
  });

  test("eases out when the enemy is disposed, and leaves the arm where it was", () => {
    const { cameras, context, hero, enemy, play, expectInFrame } = duel([10, 12, 0]);
    const [position, { fov }] = [cameras.pose.position.clone(), cameras.pose];
    enemy.dispose();
    expect(play(0.001, undefined, undefined, 1000)).toBeLessThan(5);
    expectNear(cameras.pose.fov, fov, 0.01);
    play(2, undefined, () => expectInFrame(hero));
    expectNear(cameras.pose.position, position);
    expectNear(cameras.pose.fov, 55, 0.01);
    cameras.look(30, 0);
    cameras.update(0);
    expectNear(context.getView().yaw, (rightHanded ? -90 : 90) - 20 + 30);
  });

  test("swings to an enemy behind with no jump, and does not pump the lens", () => {
    const { cameras, hero, spawn, play, expectInFrame } = duel([0, 0, 5]);
    const fovs = [cameras.pose.fov];
    const other = spawn([3, 0, -20]);
    expect(play(0.001, undefined, undefined, 1000)).toBeLessThan(10);
    expect(play(2, undefined, () => fovs.push(cameras.pose.fov))).toBeLessThan(260);
    expect(Math.max(...fovs)).toBeLessThan(Math.max(fovs[0], fovs.at(-1)) + 10);
    expectInFrame(hero, other);
  });

  test("eases in when its `when` turns true", () => {
    const asset = { parameters: { on: false }, ...standardAsset({}, { type: "LockOn", when: "on" }) };
    const { context, hero, enemy, play, expectInFrame } = duel([10, 0, 0], asset);
    context.set("on", true);
    expect(play(0.001, undefined, undefined, 1000)).toBeLessThan(10);
    play(2);
    expectInFrame(hero, enemy);
  });

  test("keeps its heading for an enemy in the player's own place", () => {
    const { context, play } = duel([0, 0, 0]);
    play(1);
    expectNear(context.getView().yaw, 0);
  });
});
