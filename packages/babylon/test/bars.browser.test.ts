import { describe, expect, test } from "@jest/globals";
import { useOnePage } from "./rendering/onePage.js";

/** The bars leave exactly this box. */
const only = (...box) => ({ box, count: box[2] * box[3] });
/** The red boxes reach 3.375 m to each side and 1.375 m up and down, 2 m away: with a fov of 90°, half the picture is 2 m. */
const BOXES = [10, 42, 108, 44];

describe.each(["WebGL", "WebGPU"])("bars on %s", (engine) => {
  const inPage = useOnePage(new URL("bars.fixture.ts", import.meta.url), engine);

  test.each([false, true])("hold the shape through a resize (lean: %s)", async (isLean) => {
    const seen = await inPage(async (isLean) => {
      const { start, view, settle, find, engine } = window.fixture;
      const { scene } = start();
      view(scene, 2, { isLean });
      const seen = [];
      for (const [width, height] of [
        [128, 128],
        [256, 64],
        [128, 64],
      ]) {
        engine.setSize(width, height);
        await settle(scene);
        seen.push([find("picture"), find("red").box]);
      }
      return seen;
    }, isLean);
    expect(seen).toEqual([
      [only(0, 32, 128, 64), BOXES],
      [only(64, 0, 128, 64), [74, 10, 108, 44]],
      [only(0, 0, 128, 64), [10, 10, 108, 44]],
    ]);
  });

  test("slide in and out with a blend", async () => {
    const heights = await inPage(async () => {
      const { B, start, view, settle, render, find } = window.fixture;
      const { scene } = start();
      const { cameras } = view(scene, 0);
      await settle(scene);
      const blend = { type: "Linear", duration: 0.5 };
      const film = { rigs: { film: { nodes: [{ type: "Lens", aspectRatio: 4 }] } } };
      const next = () => (render(scene), find("picture").box[3]);
      const shot = cameras.push(film, { target: B.Vector3.Zero(), blend });
      const heights = [next(), next()];
      shot.remove({ blend });
      return [...heights, next(), next()];
    });
    expect(heights).toEqual([64, 32, 64, 128]);
  });

  test("stay inside each view of a split screen", async () => {
    const seen = await inPage(async () => {
      const { start, view, settle, find } = window.fixture;
      const { scene } = start(256, 128);
      [2, 0.5].forEach((shape, at) => view(scene, shape, { viewport: { x: at / 2, y: 0, width: 0.5, height: 1 } }));
      await settle(scene);
      return [find("picture", 0, 128), find("red", 0, 128).box, find("picture", 128)];
    });
    expect(seen).toEqual([only(0, 32, 128, 64), BOXES, only(160, 0, 64, 128)]);
  });

  const features = ["StandardMaterial", "DefaultRenderingPipeline", "motion blur", "frame graph"];
  if (engine === "WebGL") features.push("SSAO2", "SSAO2 on the geometry buffer", "SSR", "bloom", "GlowLayer");
  test.each(features)("leave the picture, picking and projection true with %s", async (name) => {
    const seen = await inPage(async (name) => {
      const { B, FEATURES, start, view, settle, find, takeLog } = window.fixture;
      const stage = start();
      const { scene, sources } = stage;
      const { cameras, camera, player } = view(scene, 2, { lens: { orthoHeight: "height" } });
      await FEATURES[name]({ ...stage, camera });
      await settle(scene, 8);
      const picture = find("picture");
      const boxes = [find("red").box];
      // The first box is 0.75 m left of the middle and above it.
      const place = sources[0].position;
      const pixels = camera.viewport.toGlobal(128, 128);
      const { x, y } = B.Vector3.Project(place, B.Matrix.Identity(), camera.getTransformationMatrix(), pixels);
      const picked = scene.pick(52, 52, undefined, false, camera).pickedPoint.subtract(place);
      const aim = B.Vector3.Distance(cameras.aimRay.direction, scene.createPickingRay(64, 64, null, camera).direction);
      player.set("height", 4);
      await settle(scene, 8);
      boxes.push(find("red").box);
      return { picture, boxes, errors: [x - 52, y - 52, picked.x, picked.y, aim], log: takeLog() };
    }, name);
    expect(seen).toEqual({
      picture: only(0, 32, 128, 64),
      boxes: [BOXES, BOXES],
      errors: Array(5).fill(expect.closeTo(0, 2)),
      log: [],
    });
  });

  test("are not graded, and a vignette fits the picture", async () => {
    const [barred, plain, picture] = await inPage(async () => {
      const { start, view, settle, read, find } = window.fixture;
      const rows = [];
      for (const height of [64, 128]) {
        const { scene } = start(128, height);
        view(scene, 2, { nodes: [{ type: "PostProcess", vignette: 1, vignetteColor: [0, 1, 0] }] });
        do await settle(scene);
        while (read(0, height / 2 - 32, 1, 1)[1] === 0);
        rows.unshift([...read(0, height / 2 - 32, 128, 1)]);
      }
      return [...rows, find("picture")];
    });
    expect(picture).toEqual(only(0, 32, 128, 64));
    expect(barred).toEqual(plain.map((value) => expect.closeTo(value, -1)));
  });

  test.each(["dispose", "disable", "remove"])("give the game's viewport back on %s", async (how) => {
    const seen = await inPage(async (how) => {
      const { B, start, view, settle, find } = window.fixture;
      const { scene } = start(256, 128);
      const camera = new B.FreeCamera("own", new B.Vector3(0, 0, -4), scene);
      const { cameras, player } = view(scene, 2, { camera, lens: { orthoHeight: 4 } });
      await settle(scene);
      const own = (camera.viewport = new B.Viewport(0, 0, 0.5, 1));
      await settle(scene);
      const before = find("picture", 0, 128);
      if (how === "dispose") cameras.dispose();
      else if (how === "disable") cameras.enabled = false;
      else player.remove();
      await settle(scene);
      const { m } = camera.getProjectionMatrix();
      return [before, find("black").count, camera.viewport === own, own.height, m[0] / m[5]];
    }, how);
    expect(seen).toEqual([only(0, 32, 128, 64), 0, true, 1, 1]);
  });
});
