import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { describe, expect, test } from "@jest/globals";
import { parseCameraAsset } from "babylon-gameplay-cameras";
import sideScroller from "../../../presets/side-scroller.json" with { type: "json" };
import topDown from "../../../presets/top-down.json" with { type: "json" };
import { assetOf, createScene, expectNear, follow, onScreen, viewOf } from "../../../test-support/havokScene.js";

const FRAME = 1 / 60;
const WIDE = { type: "Lens", fov: 90 };
const ORTHO = { type: "Lens", orthoHeight: 8 };
const POST = { type: "Attach", position: [2, 6, -9] };
const ARM = { type: "BoomArm", length: 10, yaw: 30, pitch: 50 };

describe.each([false, true])("right-handed: %s", (rightHanded) => {
  function shoot(asset, yaw = 0) {
    const scene = createScene({ rightHanded, physics: false });
    const target = new TransformNode("hero", scene);
    target.rotation.y = yaw;
    const { cameras, context } = follow(scene, { asset, target, autoUpdate: false });
    cameras.update(0);
    const place = (point = target.position) => onScreen(cameras.camera, point);
    const view = () => Object.values(viewOf(cameras.camera)).flatMap((vector) => vector.asArray());
    const wait = (seconds) => Array.from({ length: seconds * 60 }, () => cameras.update(FRAME));
    return { scene, cameras, context, target, place, view, wait };
  }

  describe.each([
    ["LookAt", "perspective", [POST, WIDE]],
    ["LookAt", "orthographic", [POST, ORTHO]],
    ["Frame", "perspective", [ARM, WIDE]],
    ["Frame", "orthographic", [ARM, ORTHO]],
  ])("%s, %s", (type, _, before) => {
    const rig = (fields) => assetOf(...before, { type, ...fields });

    test("puts a point exactly at a place far from the centre, with a level horizon", () => {
      const { cameras, place } = shoot(rig({ screen: [0.6, -0.7], offset: [1, 2, 0] }));
      expectNear(place(new Vector3(rightHanded ? -1 : 1, 2, 0)), [0.6, -0.7], 1e-4);
      const { forward, up } = viewOf(cameras.camera);
      expectNear(forward.cross(up).y, 0, 1e-5);
      expect(up.y).toBeGreaterThan(0);
    });

    test("moves nothing while the target is in the dead zone, and then brings it back to the zone's edge", () => {
      const { cameras, target, place, view, wait } = shoot(rig({ screen: [0.2, -0.1], deadZone: [0.25, 0.3] }));
      const still = view();
      for (let frame = 0; frame < 100; frame++) {
        target.position.set(Math.sin(frame / 7), 0.2 * Math.sin(frame / 3), 0.6 * Math.sin(frame / 5));
        cameras.update(FRAME);
        expectNear(view(), still, 1e-5);
      }
      const { forward, up } = viewOf(cameras.camera);
      target.position.copyFrom(forward.cross(up).scale(rightHanded ? 7 : -7));
      wait(4);
      expectNear(place()[0], 0.45);
    });

    test("never lets the target past the hard limits, which it does reach", () => {
      const zones = { screen: [0.1, -0.1], deadZone: [0.1, 0.1], hardZone: [0.3, 0.4], time: 2 };
      const { cameras, target, place } = shoot(rig(zones));
      const widest = [0, 0];
      for (let frame = 0; frame < 400; frame++) {
        // It leaps about, also to behind the camera.
        const angle = frame / 20 + 2 * Math.floor(frame / 50);
        target.position.set(25 * Math.sin(angle), 9 * Math.sin(frame / 9), 25 * Math.cos(angle));
        cameras.update(frame % 3 ? FRAME : 0.05);
        const { position, forward } = viewOf(cameras.camera);
        expect(forward.dot(target.position.subtract(position))).toBeGreaterThan(0);
        place().forEach((at, axis) => (widest[axis] = Math.max(widest[axis], Math.abs(at - zones.screen[axis]))));
      }
      expectNear(widest, zones.hardZone, 1e-4);
    });

    test("does not jump when its target comes or goes", () => {
      const { scene, cameras, context, place, view, wait } = shoot(rig({ target: "enemy", screen: [0.2, 0] }));
      const alone = view();
      expectNear(alone, shoot(assetOf(...before)).view(), 1e-5);
      const enemy = new TransformNode("enemy", scene);
      enemy.position.set(5, 0, 3);
      context.setTarget("enemy", enemy);
      cameras.update(1e-5);
      expectNear(view(), alone);
      wait(4);
      expectNear(place(enemy.position), [0.2, 0]);
      const last = view();
      enemy.dispose();
      wait(1);
      expectNear(view(), last);
    });

    test("refuses a dead zone that is larger than the hard one", () => {
      expect(() => parseCameraAsset(rig({ deadZone: [0.5, 0], hardZone: [0.4, 1] }))).toThrow(/deadZone.*hardZone/);
    });
  });

  test("LookAt keeps its heading for a point straight below, or at the camera itself", () => {
    const post = { type: "Attach", position: [0, 5, 0] };
    const { cameras, target, view } = shoot(assetOf(post, { type: "LookAt", time: 0 }));
    for (const [point, expected] of [
      [new Vector3(3, 5, 0), [0, 5, 0, 1, 0, 0, 0, 1, 0]],
      [new Vector3(0, 5, 0), [0, 5, 0, 1, 0, 0, 0, 1, 0]],
      [new Vector3(0, 0, 0), [0, 5, 0, 0, -1, 0, 1, 0, 0]],
    ]) {
      target.position.copyFrom(point);
      cameras.update(FRAME);
      expectNear(view(), expected, 1e-5);
    }
  });

  test("LookAt swings round smoothly as the target passes right underneath", () => {
    const { cameras, target, place, wait } = shoot(assetOf({ ...POST, position: [0, 5, 6] }, { type: "LookAt" }));
    for (let frame = 0; frame < 180; frame++) {
      const { up } = viewOf(cameras.camera);
      target.position.z += 0.07;
      cameras.update(FRAME);
      // Half a turn, trailed by 0.2 s, starts at π / 12 a frame.
      expect(Vector3.Distance(viewOf(cameras.camera).up, up)).toBeLessThan(Math.PI / 12);
    }
    wait(3);
    expectNear(place(), [0, 0]);
  });

  test("Frame trails a steady target by `time` beyond the dead zone, from `distance` away", () => {
    const { cameras, target } = shoot(assetOf(ORTHO, { type: "Frame", distance: 7, deadZone: [0, 0.25], time: 0.3 }));
    for (let frame = 0; frame < 300; frame++) {
      target.position.y += 2 * FRAME;
      cameras.update(FRAME);
    }
    expectNear(cameras.pose.position, [0, 10 - 0.25 * 4 - 2 * 0.3, -7]);
  });

  describe.each([
    ["top-down", topDown, new Vector3(7, 0, -7)],
    ["side-scroller", sideScroller, new Vector3(9, -15, 0)],
  ])("the %s preset", (_, preset, velocity) => {
    test("takes no direction from the camera before it, or from the player", () => {
      const { cameras, target, view, wait } = shoot(assetOf(ARM));
      cameras.push(preset, { target });
      cameras.look(40, 10);
      wait(3);
      expectNear(view(), shoot(preset).view());
    });

    test("looks the same way whichever way the target faces, and keeps it in view through sharp turns", () => {
      const { cameras, target, place, view } = shoot(preset, 2);
      expectNear(view(), shoot(preset).view());
      for (let frame = 0; frame < 600; frame++) {
        target.position.addInPlace(velocity.scale(frame % 200 < 100 ? FRAME : -FRAME));
        cameras.update(FRAME);
        expect(Math.max(...place().map(Math.abs))).toBeLessThan(0.85);
      }
    });
  });
});
