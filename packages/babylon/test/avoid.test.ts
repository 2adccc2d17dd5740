import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay, lintCameraAsset } from "babylon-gameplay-cameras";
import {
  addBox,
  addWall,
  assetOf,
  createScene,
  expectNear,
  follow,
  onScreen,
  viewOf,
} from "../../../test-support/havokScene.js";

const DT = 1 / 60;
const DEGREES = 180 / Math.PI;
const thirdPerson = readFileSync(new URL("../../../presets/third-person.json", import.meta.url), "utf8");

const rigOf = (avoid = {}, arm = {}) =>
  assetOf(
    { type: "Offset", offset: [0, 1.6, 0] },
    { type: "Lag", time: 0.12 },
    { type: "BoomArm", ...arm },
    ...(avoid ? [{ type: "Avoid", ...avoid }] : []),
    { type: "Occlusion" },
  );

/** A hero on a floor. `walk` gives what was seen in each frame. */
function game(asset, build = () => {}, options = {}) {
  const scene = createScene(options);
  addBox(scene, [0, -0.5, 0], [200, 1, 200]);
  build(scene);
  const hero = new Vector3();
  const { cameras, context } = follow(scene, { asset, target: hero });
  const walk = (seconds, [x, z] = [0, 0], each = () => {}) =>
    Array.from({ length: Math.round(seconds / DT) }, () => {
      hero.addInPlaceFromFloats(x * DT, 0, z * DT);
      each();
      cameras.update(DT);
      const { position, forward } = viewOf(cameras.camera);
      const head = hero.add(new Vector3(0, 1.6, 0));
      return {
        offset: position.subtract(head),
        head: onScreen(cameras.camera, head),
        yaw: Math.atan2(forward.x, forward.z) * DEGREES,
        pitch: -Math.asin(forward.y) * DEGREES,
        controlYaw: cameras.controlYaw,
      };
    });
  return { cameras, context, hero, walk };
}

/** Leaves the hero 0.4 m from the wall after `backUp`. */
const wall = (scene) => addWall(scene, { face: -6.4 });
const backUp = ({ walk }) => [...walk(2, [0, -3]), ...walk(3)];
const most = (frames, read) => Math.max(...frames.map(read));
const largestStep = (frames) => most(frames.slice(1), ({ offset }, at) => Vector3.Distance(offset, frames[at].offset));

describe("backing up to a wall", () => {
  const corner = (scene) => [wall(scene), addBox(scene, [0.9, 0, 0], [1, 20, 20])];
  const ceiling = (scene) => [wall(scene), addBox(scene, [0, 2.7, 0], [40, 1, 40])];

  test.each([
    ["a tall wall", wall, false],
    ["a tall wall, right-handed", wall, true],
    ["a corner", corner, false],
    ["a wall under a low ceiling", ceiling, false],
  ])("keeps the hero at %s, with no pop, and comes to rest", (_name, build, rightHanded) => {
    const play = game(thirdPerson, build, { rightHanded });
    const frames = backUp(play);
    expect(-most(frames, ({ offset }) => -offset.length())).toBeGreaterThan(1.2);
    expect(most(frames, ({ head }) => Math.max(...head.map(Math.abs)))).toBeLessThan(0.7);
    expect(largestStep(frames)).toBeLessThan(0.25);
    play.walk(2);
    expect(largestStep(play.walk(3))).toBeLessThan(1e-6);
  });

  test("without Avoid, the camera ends at the head", () => {
    expect(
      backUp(game(rigOf(null), wall))
        .at(-1)
        .offset.length(),
    ).toBeLessThan(0.2);
  });

  test("leaves the steering and the player's own view alone, and aims along the picture", () => {
    const play = game(rigOf({ maxLift: 20 }), wall);
    const frames = backUp(play);
    const { cameras, context } = play;
    expect(Math.abs(frames.at(-1).yaw)).toBeGreaterThan(30);
    expect(most(frames, ({ controlYaw }) => Math.abs(controlYaw))).toBeLessThan(1e-6);
    const steering = Vector3.Forward().applyRotationQuaternion(cameras.controlRotation);
    expectNear(steering, [0, -Math.sin(15 / DEGREES), Math.cos(15 / DEGREES)]);
    expectNear(cameras.aimRay.direction, viewOf(cameras.camera).forward);
    expect(context.getView()).toEqual({ yaw: 0, pitch: 15, length: 4 });
  });

  test.each(["EaseInOut", "Inertial"])("the steering holds through an %s blend to a rig that is not bent", (type) => {
    const [bent, straight] = [{ maxLift: 0 }, { keepAim: true }].map((avoid) => rigOf(avoid).rigs.main);
    const asset = {
      parameters: { aiming: false },
      director: {
        type: "PriorityQueue",
        entries: [
          { rig: "straight", when: "aiming" },
          { rig: "bent", priority: -1 },
        ],
      },
      transitions: [{ blend: { type, duration: 0.5 } }],
      rigs: { bent, straight },
    };
    const play = game(asset, wall);
    expect(Math.abs(backUp(play).at(-1).yaw)).toBeGreaterThan(60);
    play.context.set("aiming", true);
    const frames = play.walk(1);
    expect(most(frames, ({ controlYaw }) => Math.abs(controlYaw))).toBeLessThan(1);
    expectNear(frames.at(-1).yaw, 0);
  });

  test("the steering holds when a later node aims the view again", () => {
    const asset = rigOf({ maxLift: 0 });
    asset.rigs.main.nodes.push({ type: "LookAt", offset: [0, 1.6, 0], time: 0 });
    asset.rigs.main.nodes[1].time = 0;
    const frames = backUp(game(asset, wall));
    expect(Math.abs(frames.at(-1).yaw)).toBeGreaterThan(60);
    expect(most(frames, ({ controlYaw }) => Math.abs(controlYaw))).toBeLessThan(5);
  });

  test("setView shows its view at once, if that has room", () => {
    const play = game(rigOf(), wall);
    backUp(play);
    play.context.setView({ yaw: 170, pitch: 10 });
    const [{ yaw, pitch }] = play.walk(DT);
    expectNear([yaw, pitch], [170, 10]);
  });

  test("the bend gives way to looking in a pause", () => {
    const play = game(rigOf(), wall);
    backUp(play);
    play.cameras.timeScale = 0;
    const { yaw, pitch } = play.walk(4, [0, 0], () => play.cameras.look(0.7, 0)).at(-1);
    // The view trails the arm a little.
    expectNear([yaw, pitch], [168, 15], 9);
  });

  test("the bend dies away in the open", () => {
    const play = game(rigOf(), wall);
    backUp(play);
    play.walk(3, [0, 4]);
    const { offset, yaw, pitch } = play.walk(6).at(-1);
    expectNear([offset.length(), yaw, pitch], [4, 0, 15]);
  });

  test.each([
    ["the arm's limits", {}, { minYaw: -20, maxYaw: 20, maxPitch: 40 }],
    ["its own limits", { maxSwing: 20, maxLift: 25 }, {}],
  ])("obeys %s", (_name, avoid, arm) => {
    const frames = backUp(game(rigOf(avoid, arm), wall));
    expect(most(frames, ({ yaw }) => Math.abs(yaw))).toBeLessThan(20.01);
    expect(most(frames, ({ pitch }) => pitch)).toBeLessThan(40.01);
    expect(most(frames, ({ pitch }) => pitch)).toBeGreaterThan(25);
  });

  test.each([
    ["keepAim", { keepAim: true }, 1],
    ["reduced motion", {}, 0],
  ])("never turns the view with %s", (_name, avoid, motionScale) => {
    const play = game(rigOf(avoid, { shoulder: [0.5, 0] }), wall);
    play.cameras.motionScale = motionScale;
    expect(most(backUp(play), ({ yaw, pitch }) => Math.hypot(yaw, pitch - 15))).toBeLessThan(1e-3);
  });

  test("inspect() tells what it foresaw and chose", () => {
    const play = game(rigOf(), wall);
    play.walk(1.7, [0, -3]);
    const { path, arms, goal } = play.cameras.inspect().layers.main[0].avoid;
    // The way ends a little before the sphere would meet the wall.
    expectNear(path.at(-1), [0, 1.6, -6.4 + 0.25 + 0.1], 0.05);
    expect(arms).toHaveLength(4);
    expect(Math.abs(goal.swing) + goal.lift).toBeGreaterThan(45);
  });
});

describe("the player", () => {
  test("is followed exactly in the open", () => {
    const [plain, avoiding] = [null, {}].map((avoid) => {
      const { cameras, walk } = game(rigOf(avoid, { minLength: 1, maxLength: 8 }));
      return walk(3, [2, 3], () => [cameras.look(2, 0.1), cameras.zoom(1.002)]);
    });
    expect(avoiding).toEqual(plain);
  });

  test.each([1, -1])("always turns the view their way, right round beside a wall (%d)", (way) => {
    const play = game(rigOf(), (scene) => addWall(scene, { face: -0.5 }));
    play.walk(1);
    const frames = play.walk(6, [0, 0], () => play.cameras.look(1.5 * way, 0));
    const turns = frames.slice(1).map(({ yaw }, at) => (((yaw - frames[at].yaw) * way + 540) % 360) - 180);
    expect(Math.min(...turns)).toBeGreaterThan(1.5 / 4);
  });

  test.each([1, -1])("wins even with a slow look, while the camera is swinging from a wall (%d)", (way) => {
    const play = game(rigOf({ maxLift: 0 }), wall);
    play.walk(1.7, [0, -3]);
    const frames = play.walk(0.3, [0, -3], () => play.cameras.look(0.2 * way, 0));
    expect(-most(frames.slice(1), ({ yaw }, at) => (frames[at].yaw - yaw) * way)).toBeGreaterThan(0.2 / 4);
  });

  test("keeps a view that has room, at a wall and looking up from the ground", () => {
    const atWall = game(rigOf(), (scene) => addWall(scene, { face: -2 })).walk(3);
    expect(most(atWall, ({ yaw, pitch }) => Math.hypot(yaw, pitch - 15))).toBeLessThan(1e-3);
    for (const [tilt, speed] of [
      [70, 4],
      [65, -5],
      [30, -5],
    ]) {
      const upward = game(rigOf({}, { pitch: -tilt })).walk(3, [0, speed]);
      expect(most(upward, ({ yaw, pitch }) => Math.hypot(yaw, pitch + tilt))).toBeLessThan(1e-3);
    }
  });
});

test.each([{}, { keepAim: true }])("a thick pillar that crosses the arm makes no pop, with %j", (avoid) => {
  const [plain, avoiding] = [null, avoid].map((fields) => {
    const { hero, walk } = game(rigOf(fields), (scene) => addBox(scene, [0, 0, -2.2], [1, 20, 1]));
    hero.x = -6;
    return largestStep(walk(4, [3, 0]));
  });
  expect(plain).toBeGreaterThan(2);
  expect(avoiding).toBeLessThan(0.5);
});

test("a recording replays exactly, from a moment at which the arm is bent", () => {
  const play = game(thirdPerson, wall);
  play.walk(1.9, [0, -3]);
  const recorder = play.cameras.record();
  const poses = [];
  for (let frame = 0; frame < 300; frame++) {
    play.walk(DT, [3 * Math.sin(frame / 30), 0], () => play.cameras.look(Math.sin(frame / 50), 0));
    poses.push(play.cameras.pose.position.asArray());
  }
  const replay = new CameraReplay(recorder.save());
  for (const pose of poses) {
    replay.step();
    expect(replay.pose.position.asArray()).toEqual(pose);
  }
  expect(replay.divergedAt).toBeUndefined();
});

test("the linter wants it between the arm and Occlusion", () => {
  const [arm, avoid, occlusion] = ["BoomArm", "Avoid", "Occlusion"].map((type) => ({ type }));
  const messages = (...nodes) => lintCameraAsset(assetOf(...nodes)).map(({ message }) => message);
  expect(messages(arm, avoid, occlusion)).toEqual([]);
  for (const nodes of [
    [avoid, arm, occlusion],
    [arm, occlusion, avoid],
    [arm, avoid, avoid, occlusion],
    [arm, avoid, { type: "GroupFrame", targets: [{}] }, occlusion],
  ])
    expect(messages(...nodes)).toEqual([expect.stringContaining("Avoid must come after")]);
});
