import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { createScene, follow } from "../../../../test-support/havokScene.js";
import { createRandom } from "../../../../test-support/random.js";
import { hasWayToSubject, isClear, nearPlaneOf } from "./geometry.js";
import { buildLevel, Runner } from "./level.js";

const FRAMES = Number(process.env.SOAK_FRAMES ?? 20_000);
const FRAMES_A_LEVEL = 1000;
const TIMEOUT = 60_000 + FRAMES * 10;

const focus = (height) => ({ type: "Offset", offset: [0, height, 0] });
const rigs = {
  follow: [
    focus(1.5),
    { type: "Lag", time: 0.4 },
    { type: "BoomArm", minLength: 1, maxLength: 8 },
    { type: "Avoid" },
    { type: "Occlusion" },
  ],
  aim: [
    focus(1.7),
    { type: "BoomArm", length: 1.6, shoulder: [0.75, 0.1] },
    { type: "Avoid", keepAim: true },
    { type: "Occlusion", radius: 0.1 },
    { type: "Lens", fov: 45 },
  ],
  wide: [
    focus(1.3),
    { type: "Lag", time: [0.1, 0.3, 0.5], spring: true },
    { type: "BoomArm", length: 7, yaw: 140, pitch: 40, input: false, space: "heading" },
    { type: "Occlusion" },
    { type: "Lens", fov: 100, near: 0.2 },
  ],
  late: [
    focus(1.6),
    { type: "BoomArm", length: 3, shoulder: [-0.5, 0] },
    { type: "Occlusion", feelerYaw: 25, feelerPitch: 15 },
    { type: "Lag", time: 0.15 },
    { type: "Offset", offset: [0.4, 0.3, -0.5], space: "camera" },
  ],
};
const names = Object.keys(rigs);

const assetWith = (occlusion) => ({
  parameters: { shot: 0, shove: [0, 0, 0] },
  director: { type: "PriorityQueue", entries: names.map((rig, index) => ({ rig, when: `shot == ${index}` })) },
  transitions: [
    { to: "aim", blend: { type: "EaseOut", duration: 0.25 } },
    { to: "wide", blend: { duration: 1, path: "straight" } },
    { from: "late", blend: { type: "Inertial" } },
  ],
  layers: { global: ["shove"] },
  rigs: {
    ...Object.fromEntries(
      names.map((name) => [
        name,
        { nodes: rigs[name].map((node) => (node.type === "Occlusion" ? { ...node, ...occlusion } : node)) },
      ]),
    ),
    shove: { nodes: [{ type: "Offset", offset: "shove", space: "world" }] },
  },
});

/** Plays seeded levels, left- and right-handed by turns. `play` is called once a level, and gives its frame. */
function playLevels(frames, framesALevel, play, occlusion = {}) {
  for (let seed = 0; seed < frames / framesALevel; seed++) {
    const random = createRandom(seed);
    const scene = createScene({ rightHanded: seed % 2 === 1 });
    const blocks = buildLevel(scene, random);
    const runner = new Runner(blocks, random);
    const system = follow(scene, { asset: assetWith(occlusion), target: runner, autoUpdate: false });
    const step = play({ ...system, blocks, runner, random });
    for (let frame = 0; frame < framesALevel; frame++) step(`level ${seed}, frame ${frame}`);
    scene.getEngine().dispose();
  }
}

function soak(frames, { prepare = () => {}, occlusion = {} } = {}) {
  const result = { inWall: [], cutOff: [], pulledIn: 0 };
  const play = ({ cameras, context, blocks, runner, random }) => {
    prepare(cameras);
    return (place) => {
      const dt = random() < 0.02 ? random(0, 0.2) : random(0.003, 0.04);
      if (random() < 0.05) runner.speed = random(0, 10);
      if (random() < (runner.run(dt) ? 0.05 : 0.01)) runner.heading = random(0, 7);
      if (random() < 0.06) context.set("shot", Math.floor(random(0, names.length)));
      if (random() < 0.2)
        context.set("shove", random() < 0.4 ? [0, 0, 0] : [random(-1, 1), random(-1, 1), random(-1, 1)]);
      if (random() < 0.1) cameras.zoom(random(0.5, 2));
      if (random() < 0.05) cameras.addFovOffset(random(0, 40));
      const violence = random() < 0.1 ? 120 : 8;
      cameras.look(random(-violence, violence), random(-violence, violence) / 2);
      cameras.update(dt);

      if (!isClear(blocks, nearPlaneOf(cameras.camera, cameras.aspectRatio))) result.inWall.push(place);
      if (!hasWayToSubject(blocks, cameras.pose)) result.cutOff.push(place);
      if (blocks.some((block) => block.distanceTo(cameras.pose.position) < 0.3)) result.pulledIn++;
    };
  };
  playLevels(frames, FRAMES_A_LEVEL, play, occlusion);
  return result;
}

test(
  `in ${FRAMES} violent frames, the near plane is never in a wall and the subject is never cut off`,
  () => {
    const { inWall, cutOff, pulledIn } = soak(FRAMES);
    expect({ inWall, cutOff }).toEqual({ inWall: [], cutOff: [] });
    // Or the levels would prove nothing.
    expect(pulledIn).toBeGreaterThan(FRAMES / 4);
  },
  TIMEOUT,
);

test("the same play fails without the guard", () => {
  const { inWall, cutOff } = soak(2000, { prepare: (cameras) => (cameras._pipeline.guard.apply = () => {}) });
  if (process.env.SOAK_FRAMES) console.log(`Without the guard: ${inWall.length} in a wall, ${cutOff.length} cut off`);
  expect(inWall.length).toBeGreaterThan(20);
  expect(cutOff.length).toBeGreaterThan(20);
}, 60_000);

test(
  "feelers and tolerated poles never put the near plane in a wall",
  () => {
    const { inWall } = soak(FRAMES / 4, { occlusion: { feelerYaw: 30, feelerPitch: 20, poleTime: 0.5 } });
    expect(inWall).toEqual([]);
  },
  TIMEOUT,
);

test(
  "at 500 Hz with smooth input, the camera never steps outward by more than 0.3 m",
  () => {
    const dt = 1 / 500;
    let largest = { step: 0, place: "" };
    playLevels(Math.max(FRAMES / 2, 30_000), 2000, ({ cameras, context, runner, random }) => {
      let [time, last] = [0, undefined];
      runner.speed = 6;
      return (place) => {
        time += dt;
        runner.heading += (runner.run(dt) ? 4 : Math.sin(time)) * dt;
        if (random() < 0.004) context.set("shot", Math.floor(random(0, names.length)));
        context.set("shove", [Math.sin(time * 9) / 2, Math.sin(time * 7) / 3, 0]);
        cameras.look(150 * Math.cos(time / 2) * dt, 60 * Math.sin(time * 2) * dt);
        cameras.zoom(Math.exp(Math.sin(time * 3) * dt));
        cameras.update(dt);

        const { position, pivot, focus } = cameras.pose;
        const reach = Vector3.Distance(position, pivot) + Vector3.Distance(pivot, focus);
        if (reach - last > largest.step) largest = { step: reach - last, place };
        last = reach;
      };
    });
    if (process.env.SOAK_FRAMES) console.log(`The largest step outward: ${largest.step} m, at ${largest.place}`);
    expect(largest.step).toBeLessThan(0.3);
    expect(largest.step).toBeGreaterThan(0);
  },
  TIMEOUT,
);
