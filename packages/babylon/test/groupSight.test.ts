import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { describe, expect, test } from "@jest/globals";
import { defineNode, parseCameraAsset } from "babylon-gameplay-cameras";
import { CameraReplay } from "babylon-gameplay-cameras/core";
import { addBox, assetOf, createScene, expectNear, follow, onScreen } from "../../../test-support/havokScene.js";
import { createRandom } from "../../../test-support/random.js";
import { isClear, nearPlaneOf } from "./soak/geometry.js";
import { buildLevel, Runner } from "./soak/level.js";

const ARM = { type: "BoomArm", length: 10, pitch: 0 };
const GROUP = { type: "GroupFrame", targets: [{ height: 1 }, { target: "friend", height: 1 }] };
const OCCLUSION = { type: "Occlusion" };

describe.each([
  ["boxes", PhysicsShapeType.BOX],
  ["triangle meshes", PhysicsShapeType.MESH],
])("among %s", (_, type) => {
  /** Two players, 4 m apart, with the camera wanted at (0, 1, -10). */
  function start(box, asset = assetOf(ARM, GROUP, OCCLUSION)) {
    const scene = createScene();
    addBox(scene, [0, -0.5, 0], [100, 1, 100], { type });
    const body = box && addBox(scene, ...box, { type });
    const players = [-2, 2].map((x) => new Vector3(x, 0, 0));
    const { cameras, context } = follow(scene, { asset, target: players[0], autoUpdate: false });
    context.setTarget("friend", players[1]);
    return { scene, cameras, context, players, body };
  }

  test.each([0, 0.05])("two players pass on either side of a pillar, with a shake of %d m", (offset) => {
    const asset = assetOf(ARM, GROUP, OCCLUSION, { type: "Shake", offset, angles: [0, 0, 0] });
    const { cameras, players } = start(
      [
        [0, 3, 2],
        [1, 6, 1],
      ],
      asset,
    );
    for (let z = 0; z < 8; z += 0.1) {
      for (const player of players) player.z = z;
      cameras.update(1 / 30);
      expectNear(cameras.pose.position, [0, 1, z - 10], offset + 1e-6);
      for (const player of players) expect(Math.abs(onScreen(cameras.camera, player)[0])).toBeLessThan(1);
    }
  });

  test("the camera passes that pillar without going into it, or far in", () => {
    const { cameras, players } = start([
      [0, 3, 2],
      [1, 6, 1],
    ]);
    for (let z = 8; z < 22; z += 0.1) {
      for (const player of players) player.z = z;
      cameras.update(1 / 30);
      const { position } = cameras.pose;
      expect(
        Math.hypot(Math.max(Math.abs(position.x) - 0.5, 0), Math.max(Math.abs(position.z - 2) - 0.5, 0)),
      ).toBeGreaterThan(0.24);
      expect(z - position.z).toBeGreaterThan(6);
    }
  });

  test("a wall that hides one member pulls in at once, and lets go gently", () => {
    const { cameras, body } = start([
      [3.3, 3, -6.5],
      [6, 6, 1],
    ]);
    cameras.update(0);
    // In front of the face that the ray hit, by the radius and a gap.
    expectNear(cameras.pose.position, [0, 1, -5.745], 0.01);
    body.dispose();
    cameras.update(0.3);
    expectNear(cameras.pose.position, [0, 1, -10 + 4.255 / Math.E], 0.01);
  });

  test("a long wall between them, which no length gets round, leaves the arm alone", () => {
    const { cameras } = start([
      [1, 3, 0],
      [0.2, 6, 60],
    ]);
    cameras.update(0);
    expectNear(cameras.pose.position, [0, 1, -10]);
  });

  test("a member's own body hides nobody", () => {
    const { scene, cameras, context } = start();
    context.setTarget("friend", addBox(scene, [-2, 0, -4], [1, 4, 1], { type }));
    cameras.update(0);
    expectNear(cameras.pose.position, [-2, 1, -12]);
  });

  test("a user's node names the points to keep in sight", () => {
    const pair = defineNode({
      type: "Pair",
      description: "Keeps two points in sight.",
      fields: {},
      update: (pose) => [-2, 2].forEach((x) => pose.keepInSight(new Vector3(x, 1, 0))),
    });
    const nodes = [{ type: "Attach", position: [0, 1, 0] }, ARM, { type: "Pair" }, OCCLUSION];
    const { cameras } = start(
      [
        [0, 3, -1],
        [1, 6, 1],
      ],
      parseCameraAsset(assetOf(...nodes), { nodes: [pair] }),
    );
    cameras.update(0);
    expectNear(cameras.pose.position, [0, 1, -10]);
  });
});

test("in random levels, through blends and shoves, the near plane is in no wall, and the play replays exactly", () => {
  const targets = GROUP.targets.map((member) => ({ ...member, height: 1.5 }));
  const asset = {
    parameters: { alone: false, shove: [0, 0, 0] },
    director: { type: "PriorityQueue", entries: [{ rig: "both" }, { rig: "one", priority: 1, when: "alone" }] },
    layers: { global: ["shove"] },
    rigs: {
      both: { nodes: [{ type: "BoomArm" }, { ...GROUP, targets }, OCCLUSION] },
      one: { nodes: [{ type: "Offset", offset: [0, 1.5, 0] }, { type: "BoomArm" }, OCCLUSION] },
      shove: { nodes: [{ type: "Offset", offset: "shove", space: "world" }] },
    },
  };
  const inWall = [];
  let nearWall = 0;
  for (let seed = 0; seed < 6; seed++) {
    const random = createRandom(seed);
    const scene = createScene({ rightHanded: seed % 2 === 1 });
    const blocks = buildLevel(scene, random);
    const runners = [0, 1].map(() => new Runner(blocks, random));
    const { cameras, context } = follow(scene, { asset, target: runners[0], autoUpdate: false });
    context.setTarget("friend", runners[1]);
    let recorder;
    for (let frame = 0; frame < 500; frame++) {
      if (seed === 0 && frame === 400) recorder = cameras.record();
      const dt = random(0.003, 0.04);
      for (const runner of runners) {
        runner.speed = 5;
        if (random() < (runner.run(dt) ? 0.2 : 0.01)) runner.heading = random(0, 7);
      }
      if (random() < 0.02) context.set("alone", random() < 0.3);
      if (random() < 0.1) context.set("shove", random() < 0.6 ? [0, 0, 0] : [random(-1, 1), random(-1, 1), 0]);
      cameras.look(random(-15, 15), random(-8, 8));
      cameras.update(dt);
      const { position } = cameras.pose;
      if (!isClear(blocks, nearPlaneOf(cameras.camera, cameras.aspectRatio)))
        inWall.push(`level ${seed}, frame ${frame}`);
      if (blocks.some((block) => block.distanceTo(position) < 0.3)) nearWall++;
    }
    if (recorder) {
      const replay = new CameraReplay(recorder.save());
      while (replay.step()) expect(replay.pose.position.asArray()).toEqual(replay.recordedPose.position.asArray());
      expect([replay.frameCount, replay.divergedAt]).toEqual([100, undefined]);
    }
    scene.getEngine().dispose();
  }
  expect(inWall).toEqual([]);
  expect(nearWall).toBeGreaterThan(300);
}, 120_000);
