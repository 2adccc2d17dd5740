import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { Actor, arm, at, expectNear, move, stage, switchable } from "../stage.js";

const rigs = {
  follow: { nodes: [move(0, 1.5), { type: "Lag" }, arm({ minLength: 1 })] },
  aim: { nodes: [move(0, 1.6), arm({ length: 1.6, shoulder: [0.5, 0] }), { type: "Lens", fov: 45 }] },
  front: { nodes: [arm({ yaw: 170, pitch: 40, input: false })] },
  side: { nodes: [arm({ yaw: -100, length: 7, input: false })] },
  fixed: at(5),
};

const change = fc.record({
  rig: fc.constantFrom(...Object.keys(rigs)),
  call: fc.constantFrom("set", "set", "set", "setTarget", "push", "remove"),
  seconds: fc.constantFrom(0, 0.05, 0.2, 0.4),
  yaw: fc.integer({ min: -170, max: 170 }),
});

test.each([{ type: "Linear" }, { type: "EaseOut", path: "straight" }, { type: "EaseInOut", freeze: true }])(
  "with blends of %j, no change of rig, target or context makes the picture jump",
  (blend) => {
    const asset = switchable(rigs, { transitions: [{ blend: { ...blend, duration: 1 } }] });
    const property = fc.property(fc.array(change, { minLength: 4, maxLength: 12 }), (changes) => {
      const targets = [new Actor(), new Actor(10, 0, 3).face(90)];
      const { system, player, errors } = stage(asset, { hero: targets[0] });
      const contexts = [player];
      const picture = () => {
        const { position, rotation, fov } = system.pose;
        return [...position.asArray(), ...Vector3.Forward().applyRotationQuaternion(rotation).asArray(), fov];
      };
      for (const { rig, call, seconds, yaw } of changes) {
        const before = picture();
        const top = contexts[contexts.length - 1];
        if (call === "push") contexts.push(system.push(asset, { target: targets[0], parameters: { rig } }));
        else if (call === "setTarget") top.setTarget("target", targets.reverse()[0]);
        else if (call === "remove" && contexts.length > 1) contexts.pop().remove();
        else top.set("rig", rig);
        system.update(0);
        expectNear(picture(), before);
        system.update(1e-7);
        expectNear(picture(), before);
        system.look(yaw / 2, 0);
        targets[0].position.z += 5 * seconds;
        system.update(seconds);
      }
      expect(errors.map(({ error }) => error)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  },
);

test.each([
  ["a look in a pause", 90, 0],
  ["a flick of the mouse", 10, 1 / 60],
])("%s does not fling the camera when a frozen blend is then reversed", (_, yaw, dt) => {
  const asset = switchable(rigs, { transitions: [{ blend: { type: "Linear", duration: 1, freeze: true } }] });
  const { system, step, play } = stage(asset);
  step(0.25, { rig: "aim" });
  step(0.01);
  system.look(yaw, 0);
  step(dt);
  step(0.01, { rig: "follow" });
  play(1, () => expect(Math.abs(system.controlYaw)).toBeLessThanOrEqual(yaw / 2));
});
