import { readFileSync } from "node:fs";
import { Ray } from "@babylonjs/core/Culling/ray.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay } from "babylon-gameplay-cameras";
import { addBox, createScene, expectNear, follow, onScreen, renderFrame } from "../../../test-support/havokScene.js";
import { createRandom } from "../../../test-support/random.js";

const preset = (name) => readFileSync(new URL(`../../../presets/${name}.json`, import.meta.url), "utf8");
const hills = (x, z) => 6 * Math.sin(x / 11) * Math.sin(z / 13);

function stage(scene, asset) {
  const staged = follow(scene, { asset, target: new TransformNode("hero", scene) as never });
  renderFrame(scene);
  const play = (seconds, before?) => {
    for (let frame = 0; frame < Math.round(seconds * 60); frame++) {
      before?.(frame);
      staged.cameras.update(1 / 60);
    }
  };
  return { ...staged, play };
}

describe.each([false, true])("the strategy preset on hills (right-handed: %s)", (rightHanded) => {
  function onHills() {
    const scene = createScene({ rightHanded });
    const ground = CreateGround("hills", { width: 400, height: 400, subdivisions: 100, updatable: true }, scene);
    ground.updateMeshPositions((points) => {
      for (let at = 0; at < points.length; at += 3) points[at + 1] = hills(points[at], points[at + 2]);
    });
    ground.refreshBoundingInfo();
    new PhysicsAggregate(ground, PhysicsShapeType.MESH, { mass: 0 }, scene);
    const staged = stage(scene, preset("strategy"));
    const { camera } = staged.cameras;
    // Babylon's own picking says what is under the cursor, in the 1600 by 900 picture.
    const pick = (x, y) =>
      Ray.CreateNew(
        800 + 800 * x,
        450 - 450 * y,
        1600,
        900,
        Matrix.Identity(),
        camera.getViewMatrix(),
        camera.getProjectionMatrix(),
      ).intersectsMesh(ground).pickedPoint;
    const pixelsOff = (point, x, y) => {
      const [seenX, seenY] = onScreen(camera, point);
      return Math.hypot(800 * (seenX - x), 450 * (seenY - y));
    };
    return { ...staged, pick, pixelsOff };
  }

  test("keeps the point under the cursor within a pixel, all through a zoom and after it", () => {
    const { cameras, play, pick, pixelsOff } = onHills();
    const random = createRandom(3);
    for (let trial = 0; trial < 12; trial++) {
      const [x, y, notch] = [random(-0.9, 0.9), random(-0.9, 0.9), trial % 2 ? 1.1 : 0.9];
      const [point, before] = [pick(x, y), cameras.pose.position.clone()];
      let worst = 0;
      play(2.5, (frame) => {
        worst = Math.max(worst, pixelsOff(point, x, y));
        cameras.setCursor(x, y);
        if (frame % 4 === 0 && frame < 48) cameras.zoom(notch);
      });
      expect(worst).toBeLessThan(1);
      const share = Vector3.Distance(point, cameras.pose.position) / Vector3.Distance(point, before);
      expect((share - 1) * (notch - 1)).toBeGreaterThan(0.02);
    }
  });

  test("keeps the ground under a finger that drags, rests and pinches", () => {
    const { cameras, play, pick, pixelsOff } = onHills();
    const path = (frame) => [0.8 * Math.sin(Math.min(frame, 100) / 20), -0.7 * Math.cos(Math.min(frame, 100) / 30)];
    const point = pick(...(path(0) as [number, number]));
    for (let frame = 1; frame < 160; frame++) {
      const [[x, y], [lastX, lastY]] = [path(frame), path(frame - 1)];
      cameras.setCursor(x, y);
      cameras.drag(x - lastX, y - lastY);
      if (frame > 70 && frame < 90) cameras.zoom(0.97);
      play(1 / 60);
      expect(pixelsOff(point, x, y)).toBeLessThan(1);
    }
  });

  test("rides over them with the camera clear of the ground, and settles on it", () => {
    const { cameras, play } = onHills();
    const { position, pivot } = cameras.pose;
    cameras.zoom(0.1);
    play(8, () => {
      cameras.move(0.6, -0.8);
      expect(position.y - hills(position.x, position.z)).toBeGreaterThan(0.9);
    });
    play(3);
    expect(Math.abs(hills(pivot.x, pivot.z))).toBeGreaterThan(1);
    // It feels with a sphere of 1 m, which rests a little high on a slope.
    expectNear(pivot.y, hills(pivot.x, pivot.z), 0.4);
  });
});

describe("the strategy preset by a plateau 40 m high", () => {
  function byPlateau() {
    const scene = createScene();
    addBox(scene, [0, -0.5, 0], [400, 1, 400]);
    addBox(scene, [115, 20, 0], [200, 40, 400]);
    return stage(scene, preset("strategy"));
  }

  test.each([3, 0])(
    "goes to a point of a minimap at the ground's height, in %s s, whatever the y of its bounds",
    (seconds) => {
      const { cameras, context, play } = byPlateau();
      context.set("max", [500, 0, 500]);
      context.setTarget("target", new Vector3(90, 0, 0));
      context.fire("recenter");
      if (seconds === 0) cameras.cut();
      play(seconds + 1 / 60);
      expectNear(cameras.pose.pivot, [90, 40, 0], 0.05);
    },
  );

  test("rises before the cliff as it turns, and does not leap", () => {
    const { cameras, play } = byPlateau();
    const { position } = cameras.pose;
    let last = position.y;
    play(2, () => {
      expect(Math.abs(position.y - last)).toBeLessThan(1.5);
      last = position.y;
      cameras.look(-1, 0);
    });
    expect(position.y).toBeGreaterThan(41);
  });

  test("takes back a saved view, though its pitch is a curve of the length", () => {
    const { cameras, context, play } = byPlateau();
    const view = context.getView();
    cameras.zoom(0.4);
    play(2);
    context.setView(view);
    play(1);
    expectNear(Object.values(context.getView()), Object.values(view));
  });
});

describe("the photo preset", () => {
  const poseOf = ({ pose }) => [...pose.position.asArray(), ...pose.rotation.asArray(), pose.fov, pose.near];

  /** A game that is paused in the middle of a run along a wall, with lag, a bent arm and a widened lens. */
  function paused(name = "third-person") {
    const scene = createScene();
    addBox(scene, [0, -0.5, 0], [200, 1, 200]);
    addBox(scene, [0, 5, -2.5], [40, 10, 1]);
    const staged = stage(scene, preset(name));
    const { cameras, target, play } = staged;
    const run = (seconds) => play(seconds, () => (target.position.x += 0.08));
    cameras.look(35, 10);
    run(1);
    cameras.timeScale = 0;
    play(0.1);
    return { ...staged, run, enter: (more = {}) => cameras.push(preset("photo"), { target, realTime: true, ...more }) };
  }

  test.each(["third-person", "shooter", "first-person", "top-down", "side-scroller"])(
    "enters from %s with no jump, and the game goes on as if there had been none",
    (name) => {
      const [used, plain] = [paused(name), paused(name)];
      const { cameras, play } = used;
      const before = poseOf(cameras);
      const photo = used.enter();
      for (let frame = 0; frame < 30; frame++) {
        play(1 / 60);
        expectNear(poseOf(cameras), before, 0.01);
      }
      play(2, () => (cameras.look(5, 0.1), cameras.zoom(0.99), cameras.move(1, 1, 1)));
      expect(Vector3.Distance(cameras.pose.position, Vector3.FromArray(before))).toBeGreaterThan(0.5);
      photo.remove();
      play(1);
      expectNear(poseOf(cameras), before, 0.01);
      for (const game of [used, plain]) {
        game.cameras.timeScale = 1;
        game.run(0.3);
      }
      expectNear(poseOf(cameras), poseOf(plain.cameras), 0.02);
    },
  );

  test("is stopped by walls and by its leash, slides along them, and comes straight back", () => {
    const { cameras, target, play, enter } = paused();
    const { position } = cameras.pose;
    enter().setView({ yaw: 135, pitch: 20 });
    play(12, () => {
      cameras.move(0, 1);
      expect(position.z).toBeGreaterThan(-2 + 0.14);
      expect(position.y).toBeGreaterThan(0.14);
      expect(Vector3.Distance(position, target.position)).toBeLessThan(12.02);
    });
    expect(position.x - target.position.x).toBeGreaterThan(11.5);
    const { x } = position;
    play(0.1, () => cameras.move(0, -1));
    expect(position.x).toBeLessThan(x - 0.03);
  });

  test("comes in when its leash is shortened", () => {
    const { cameras, target, play, enter } = paused();
    const photo = enter();
    play(6, () => cameras.move(0, 0, 1));
    photo.set("leash", 3);
    play(3);
    expectNear(Vector3.Distance(cameras.pose.position, target.position), 3, 0.01);
  });

  test("zooms its lens, and keeps that and its place through a cut", () => {
    const { cameras, play, enter } = paused();
    const slope = () => Math.tan((cameras.pose.fov * Math.PI) / 360);
    const wide = slope();
    enter();
    cameras.zoom(0.5);
    play(0.5, () => cameras.move(0, 1));
    play(3);
    expectNear(slope(), wide / 2);
    const before = poseOf(cameras);
    cameras.cut();
    play(0.5);
    expectNear(poseOf(cameras), before);
  });

  test("as a child, is replayed from the middle, with the view that it covers", () => {
    const { cameras, context, play, enter } = paused();
    const photo = enter({ parent: context, priority: 100 });
    play(1, () => cameras.move(1, 1));
    const recorder = cameras.record();
    play(0.5, () => cameras.move(0, 0, 1));
    photo.remove();
    play(1);
    const replay = new CameraReplay(recorder.save());
    replay.seek(replay.frameCount - 1);
    expect([replay.divergedAt, poseOf(replay)]).toEqual([undefined, poseOf(cameras)]);
  });
});
