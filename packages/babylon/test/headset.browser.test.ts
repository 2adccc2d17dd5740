import { expect, test } from "@jest/globals";
import { useOnePage } from "./rendering/onePage.js";

const inPage = useOnePage(new URL("headset.fixture.ts", import.meta.url));
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 4));

test.each(["its own camera", "an ArcRotateCamera", "the headset's camera"])(
  "driving %s, the system leaves a headset alone, plays on, and resumes with a cut",
  async (kind) => {
    const seen = await inPage(async (kind) => {
      const { B, CameraReplay, device, start, colours, stateOf } = window.fixture;
      const { scene, xr, hero, frames, drive, enter, exit } = await start();
      if (kind === "an ArcRotateCamera") scene.activeCamera = new B.ArcRotateCamera("orbit", 0, 1, 3, hero.clone());
      const camera = { "an ArcRotateCamera": scene.activeCamera, "the headset's camera": xr.camera }[kind];
      const { cameras, player } = drive({ camera });
      const recorder = cameras.record();
      const poses = [];
      cameras.onPoseUpdatedObservable.add(({ position }) => poses.push(position.asArray()));
      await frames(2);
      const shape = cameras.aspectRatio;
      const events = [];
      cameras.onRigStartedObservable.add(({ rig }) => events.push(rig));
      cameras.onCutObservable.add(() => events.push("cut"));

      await enter();
      const states = () => [xr.camera, ...xr.camera.rigCameras, cameras.camera].map(stateOf);
      const before = states();
      player.set("isNear", true);
      cameras.impulse({ strength: 5, duration: 0.5 });
      await frames(2);
      const shaken = states();
      hero.x = 10;
      await frames(8);
      const during = { events: [...events], fog: cameras.variable("fog"), colours: colours() };
      const isShapeKept = cameras.aspectRatio === shape;
      const isLagging = cameras.pose.position.x < 9;
      const after = states();
      device.position.y += 0.5;
      await frames(2);
      const rise = xr.camera.position.y - after[0][1];

      await exit();
      const resumed = [...cameras.camera.position.asArray(), (cameras.camera.fov * 180) / Math.PI];
      const replay = new CameraReplay(recorder.save());
      const replayed = [];
      while (replay.step()) replayed.push(replay.pose.position.asArray());
      return { before, shaken, after, during, isShapeKept, isLagging, rise, events, resumed, poses, replayed };
    }, kind);

    expect(seen.shaken).toEqual(seen.before.map((state) => near(...state)));
    expect(seen.after).toEqual(seen.before.map((state) => near(...state)));
    expect(seen.rise).toBeCloseTo(0.5, 4);
    expect(seen.during).toEqual({ events: ["near"], fog: 3, colours: [[0, 0, 255]] });
    expect(seen).toMatchObject({ isShapeKept: true, isLagging: true, events: ["near", "cut"] });
    expect(seen.resumed).toEqual(near(10, 0, -4, 20));
    expect(seen.replayed).toEqual(seen.poses.map((pose) => near(...pose)));
  },
);

test("bars go for a session and come back, and so does the mouse", async () => {
  const seen = await inPage(async () => {
    const { engine, start } = window.fixture;
    const { frames, drive, enter, exit } = await start();
    const { cameras, player } = drive();
    player.set("isNear", true);
    await frames(2);
    const heights = [cameras.camera.viewport.height];
    await enter();
    heights.push(cameras.camera.viewport.height);
    await exit();
    heights.push(cameras.camera.viewport.height);
    for (const [type, clientX] of Object.entries({ pointerdown: 10, pointermove: 60 })) {
      const event = { clientX, clientY: 30, button: type === "pointerdown" ? 0 : -1, buttons: 1 };
      engine
        .getRenderingCanvas()
        .dispatchEvent(new PointerEvent(type, { ...event, pointerId: 1, pointerType: "mouse" }));
    }
    await frames(2);
    return [...heights, cameras.controlYaw];
  });
  expect(seen).toEqual(near(0.5, 1, 0.5, 50 * 0.2));
});

test("a system that is disposed or made during a session changes the active camera only after it", async () => {
  const seen = await inPage(async () => {
    const { scene, first, xr, frames, drive, enter, exit } = await window.fixture.start();
    const old = drive().cameras;
    await frames(2);
    await enter();
    old.dispose();
    const { cameras } = drive();
    await frames(2);
    const seen = [scene.activeCamera === xr.camera];
    await exit();
    seen.push(scene.activeCamera === cameras.camera, cameras.camera.position.z);
    await enter();
    cameras.dispose();
    await exit();
    return [...seen, scene.activeCamera === first];
  });
  expect(seen).toEqual([true, true, expect.closeTo(-8), true]);
});

test("a camera that draws to a texture is driven on", async () => {
  const z = await inPage(async () => {
    const { B, start } = window.fixture;
    const { scene, frames, drive, enter, exit } = await start();
    const camera = new B.FreeCamera("monitor", B.Vector3.Zero(), scene);
    camera.outputRenderTarget = new B.RenderTargetTexture("screen", 16, scene);
    const { player } = drive({ camera });
    await enter();
    player.set("isNear", true);
    await frames(4);
    const { z } = camera.position;
    await exit();
    return z;
  });
  expect(z).toBeCloseTo(-4);
});
