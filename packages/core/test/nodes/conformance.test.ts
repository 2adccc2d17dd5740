import { existsSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { builtInNodes } from "../../src/index.js";
import { Actor, ceiling, expectNear, issuesOf, rigOf, stage } from "../stage.js";
import { expectSameOnCarrier } from "../worlds/onDeck.js";
import type { NodeSample } from "./samples/sample.js";

const samples = new Map<string, NodeSample>();
for (const { type } of builtInNodes) {
  if (existsSync(new URL(`samples/${type}.ts`, import.meta.url))) {
    samples.set(type, (await import(`./samples/${type}.js`)).default);
  }
}

/** A hero who runs and turns steadily, near an enemy and under a low ceiling. A right-handed scene is its mirror. */
function chase(asset, { rightHanded = false } = {}) {
  const side = rightHanded ? -1 : 1;
  const shift = Vector3.Zero();
  const [hero, enemy] = [new Actor(), new Actor()];
  let time = 0;
  const place = (dt) => {
    time += dt;
    hero.face(side * (20 + 15 * time), 10).position.set(side * (1 + 3 * time), 0.5 * time, 2 * time);
    hero.position.addInPlace(shift);
    enemy.position.set(side * 6, 1, 15).addInPlace(shift);
  };
  place(0);
  const { system, errors, play } = stage(asset, {
    hero,
    targets: { enemy },
    options: { rightHanded, collision: ceiling(() => 1.5 + shift.y) },
  });

  /** The whole picture as numbers, with the mirror and the teleport undone. */
  const picture = () => {
    const { position, pivot, rotation, fov, near, far, orthoHeight, orthoWeight } = system.pose;
    const axes = [Vector3.Forward(), Vector3.Up()].map((axis) => axis.applyRotationQuaternion(rotation));
    const vectors = [position.subtract(shift), pivot.subtract(shift), ...axes];
    const numbers = [...vectors.flatMap(({ x, y, z }) => [side * x, y, z]), fov, near, far, orthoHeight, orthoWeight];
    expect(errors).toEqual([]);
    expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
    return numbers;
  };
  const run = (seconds, rate = 60) => (play(seconds, (_, dt) => place(dt), rate), picture());
  return { system, shift, place, picture, run };
}

describe.each(builtInNodes.map((node) => [node.type, node] as const))("%s", (type, declaration) => {
  const {
    required = {},
    variants = [],
    before = [],
    after = [],
    rigs = {},
    plans,
  } = samples.get(type) ?? ({} as NodeSample);
  const assetWith = (fields) => ({ rigs: { ...rigOf(...before, { type, ...fields }, ...after).rigs, ...rigs } });

  test(`has a sample in samples/${type}.ts`, () => {
    expect(variants.length).toBeGreaterThan(0);
  });

  test("describes itself and each field", () => {
    for (const { description } of [declaration, ...Object.values(declaration.fields)]) {
      expect(description).toMatch(/\w.*\.$/s);
    }
  });

  test("works with only its required fields, and with no fewer", () => {
    expect(chase(assetWith(required)).run(0.5)).not.toHaveLength(0);
    for (const name of Object.keys(required)) {
      const others = Object.fromEntries(Object.entries(required).filter(([key]) => key !== name));
      expect(issuesOf(assetWith(others))[0].message).toContain(name);
    }
  });

  describe.each(variants.map((fields) => [JSON.stringify(fields), fields] as const))("%s", (_, fields) => {
    const asset = assetWith(fields);

    test("does nothing while its `when` is false", () => {
      const off = assetWith({ ...fields, when: "false" });
      expectNear(chase(off).run(0.5), chase(rigOf(...before, ...after)).run(0.5), 6);
    });

    test("is as a fresh rig after a cut", () => {
      const [used, fresh] = [chase(asset), chase(asset)];
      used.run(1);
      used.shift.set(1000, 0, 0);
      used.place(-1);
      used.system.cut();
      used.system.update(0);
      expectNear(used.picture(), fresh.picture());
      expectNear(used.run(0.5), fresh.run(0.5));
    });

    test("does not notice a warp", () => {
      const [warped, plain] = [chase(asset), chase(asset)];
      warped.run(0.5);
      plain.run(0.5);
      warped.system.warp(warped.shift.set(1000, -50, 300).clone());
      expectNear(warped.run(1 / 60), plain.run(1 / 60));
      expectNear(warped.run(0.5), plain.run(0.5));
    });

    test("stands still while no time passes, and goes on as before", () => {
      const [paused, plain] = [chase(asset), chase(asset)];
      const picture = paused.run(0.5);
      for (let repeat = 0; repeat < 2; repeat++) {
        paused.system.update(0);
        expectNear(paused.picture(), picture, 6);
      }
      expectNear(paused.run(0.5), plain.run(1), 6);
    });

    for (const rate of plans ? [] : [30, 60, 144]) {
      test(`is within 5 mm at ${rate} Hz of where it is at 240 Hz`, () => {
        expectNear(chase(asset).run(2, rate), chase(asset).run(2, 240), 2);
      });
    }

    test("frames the same way in both handednesses", () => {
      const [left, right] = [false, true].map((rightHanded) => {
        const { system, run } = chase(asset, { rightHanded });
        system.look(25, 10);
        return run(1);
      });
      expectNear(right, left, 5);
    });

    test("looks the same from a carrier that moves and tumbles", () => expectSameOnCarrier(asset));

    test("gives the same poses every time", () => {
      expect(chase(asset).run(1)).toEqual(chase(asset).run(1));
    });
  });
});
