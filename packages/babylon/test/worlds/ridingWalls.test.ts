import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay } from "babylon-gameplay-cameras";
import {
  addBox,
  createScene,
  expectNear,
  follow,
  renderFrame,
  standardAsset,
  viewOf,
} from "../../../../test-support/havokScene.js";
import { Deck, gapsOf } from "../../../core/test/worlds/deck.js";

const preset = (name) => readFileSync(new URL(`../../../../presets/${name}.json`, import.meta.url), "utf8");
// prettier-ignore
const CABIN = [
  [[0, -0.5, 0], [16, 1, 16]], [[0, 2, -5.5], [16, 4, 1]], [[-5.5, 2, 0], [1, 4, 16]], [[5.5, 2, 0], [1, 4, 16]],
  [[1.5, 2, -1], [1, 4, 1]], [[-3, 3.2, 2], [4, 0.4, 5]],
];

/** A hero who is a child of a cabin's node walks about in it. Its walls are animated Havok bodies. */
function walkIn(asset, isMoving, rightHanded) {
  const scene = createScene({ rightHanded });
  const deck = new Deck(isMoving);
  const cabin = new TransformNode("cabin", scene);
  cabin.position = deck.position;
  for (const [center, size] of CABIN) {
    const wall = addBox(scene, center, size);
    wall.parent = cabin;
    wall.physicsBody.setMotionType(PhysicsMotionType.ANIMATED);
    wall.physicsBody.disablePreStep = false;
  }
  const hero = new TransformNode("hero", scene);
  hero.parent = cabin;
  const { cameras, context } = follow(scene, { asset, target: hero });
  if (isMoving) context.setCarrier(cabin);
  const recorder = cameras.record();
  const plans = [];
  const poses = Array.from({ length: 480 }, (_, frame) => {
    const time = frame / 60;
    deck.moveTo(time);
    cabin.rotationQuaternion = deck.rotation;
    hero.position.set(4 * Math.sin(0.8 * time), 0, 2 - 6.3 * Math.sin(0.45 * time) ** 2);
    if (time > 5 && time < 6) cameras.look(1.5, 0);
    renderFrame(scene);
    plans.push(
      cameras
        .inspect()
        .layers.main[0].avoid?.path.map(
          (place) => deck.see({ ...cameras.pose, position: Vector3.FromArray(place) }).position,
        ),
    );
    return deck.see(cameras.pose);
  });
  return { poses, plans, recorder, shortest: Math.min(...poses.map(({ position }) => position.z + 5)) };
}

describe.each([false, true])("among walls that ride along, right-handed: %s", (rightHanded) => {
  test.each(["third-person", "lock-on", "shooter", "first-person", "vehicle", "flight"])(
    "%s is within 2 cm of its play on the ground",
    (name) => {
      const [still, carried] = [false, true].map((isMoving) => walkIn(preset(name), isMoving, rightHanded));
      // The camera did come up against the back wall.
      expect(still.shortest).toBeLessThan(0.8);
      expect(gapsOf(still.poses, carried.poses).metres).toBeLessThan(0.02);
    },
  );
});

test("Avoid foresees the same path on a carrier, and the play replays", () => {
  const [still, carried] = [false, true].map((isMoving) => walkIn(preset("third-person"), isMoving, false));
  for (const frame of [60, 150, 240]) expectNear(carried.plans[frame].at(-1), still.plans[frame].at(-1), 0.02);
  const replay = new CameraReplay(carried.recorder.save());
  while (replay.step()) expectNear(replay.pose.position, replay.recordedPose.position, 1e-9);
  expect(replay.divergedAt).toBeUndefined();
});

test("a carrier that is disposed leaves the view where it was, and then level", () => {
  const scene = createScene();
  const raft = new TransformNode("raft", scene);
  raft.rotation.z = 0.5;
  const { cameras, context } = follow(scene, { asset: standardAsset() });
  context.setCarrier(raft);
  renderFrame(scene);
  const tilted = [-Math.sin(0.5), Math.cos(0.5), 0];
  expectNear(viewOf(cameras.camera).up, tilted);
  raft.dispose();
  renderFrame(scene);
  expectNear(viewOf(cameras.camera).up, tilted, 0.01);
  for (let frame = 0; frame < 60; frame++) renderFrame(scene);
  expectNear(viewOf(cameras.camera).up, [0, 1, 0]);
  expectNear(viewOf(cameras.camera).position, [0, 1.5, -4]);
});
