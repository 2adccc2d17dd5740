import { describe, expect, test } from "@jest/globals";
import { useOnePage } from "../rendering/onePage.js";

const ROUNDING = 1.5;
/** Full red, one stop down. */
const DIM_RED = [255 * 2 ** (-1 / 2.2), 0, 0].map((level) => expect.closeTo(level, -0.5));

describe.each(["WebGL", "WebGPU"])("on %s", (engine) => {
  const inPage = useOnePage(new URL("coexistence.fixture.ts", import.meta.url), engine);

  test("a look comes and goes beside SSAO within one frame, and the prepass is not rebuilt", async () => {
    const result = await inPage(async () => {
      const { start, PIPELINES, missOfOneStop, largestMiss, takeLog } = window.fixture;
      const stage = await start();
      PIPELINES.SSAO2(stage);
      const plain = await stage.settled();
      const textureOf = () => stage.scene.prePassRenderer.defaultRT.getInternalTexture();
      const texture = textureOf();
      const misses = [];
      for (let round = 0; round < 2; round++) {
        stage.setLook({ exposure: -1 });
        misses.push(missOfOneStop(stage.next(), plain));
        stage.setLook({});
        misses.push(largestMiss(stage.next(), plain));
      }
      return { miss: Math.max(...misses), isRebuilt: textureOf() !== texture, log: takeLog() };
    });
    expect(result).toMatchObject({ isRebuilt: false, log: [] });
    expect(result.miss).toBeLessThan(ROUNDING);
  });

  const pipelines = engine === "WebGL" ? ["SSAO2", "SSR", "DefaultRenderingPipeline", "TAA"] : ["SSAO2"];
  test.each(pipelines)("%s is made, detached, attached and disposed while a look shows", async (name) => {
    const { misses, log } = await inPage(async (name) => {
      const { start, PIPELINES, missOfOneStop, takeLog } = window.fixture;
      const { scene, camera, setLook, settled } = await start();
      const manager = scene.postProcessRenderPipelineManager;
      let pipeline;
      const misses = [];
      for (const change of [
        // Without jitter, TAA gives the same picture in every frame.
        () =>
          Object.assign((pipeline = PIPELINES[name]({ scene, camera })), name === "TAA" && { samples: 1, factor: 1 }),
        () => manager.detachCamerasFromRenderPipeline(pipeline.name, [camera]),
        () => manager.attachCamerasToRenderPipeline(pipeline.name, [camera]),
        () => pipeline.dispose(),
      ]) {
        setLook({ exposure: -1 });
        await settled(1);
        change();
        // A detached DefaultRenderingPipeline leaves this off.
        scene.autoClear = true;
        const dark = await settled();
        setLook({});
        misses.push(missOfOneStop(dark, await settled(1)));
      }
      return { misses, log: takeLog() };
    }, name);
    expect(log).toEqual([]);
    expect(Math.max(...misses)).toBeLessThan(ROUNDING);
  });

  test.each([
    ["side by side", [32, 32], [96, 32]],
    ["over and under", [64, 16], [64, 48]],
    ["anaglyph", [64, 32], [64, 32]],
  ])("each eye of a stereo camera has the look about its own middle: %s", async (mode, ...middles) => {
    const result = await inPage(
      async ([mode, middles]) => {
        const { B, start, missOfOneStop, largestMiss, pixel, takeLog } = window.fixture;
        const createCamera = (scene) =>
          mode === "anaglyph"
            ? new B.AnaglyphFreeCamera("eyes", B.Vector3.Zero(), 0.03, scene)
            : new B.StereoscopicFreeCamera("eyes", B.Vector3.Zero(), 0.03, mode === "side by side", scene);
        const { camera, setLook, settled } = await start({ createCamera });
        const see = (look) => (setLook(look), settled(2));
        const plain = await see({});
        const misses = [missOfOneStop(await see({ exposure: -1 }), plain)];
        const vignette = await see({ vignette: 1 });
        const [focused, blurred] = [await see({ blur: 2, focus: 2 }), await see({ blur: 2, focus: 50 })];
        misses.push(largestMiss(await see({}), plain));
        await see({ exposure: -1 });
        camera.setCameraRigMode(B.Camera.RIG_MODE_STEREOSCOPIC_SIDEBYSIDE_CROSSEYED, {});
        const switched = await settled();
        misses.push(missOfOneStop(switched, await see({})));
        return {
          misses,
          middles: middles.map(([x, y]) => pixel(vignette, x, y)),
          corners: [pixel(vignette, 0, 0), pixel(vignette, 127, 63)],
          softness: [largestMiss(focused, plain), largestMiss(blurred, plain)],
          log: takeLog(),
        };
      },
      [mode, middles],
    );
    const [sky, black] = [
      [0, 0, 255],
      [0, 0, 0],
    ];
    expect(result).toMatchObject({ middles: [sky, sky], corners: [black, black], log: [] });
    expect(Math.max(...result.misses)).toBeLessThan(ROUNDING);
    expect(result.softness[0]).toBeLessThan(ROUNDING);
    expect(result.softness[1]).toBeGreaterThan(30);
  });

  test.each(["alone", "FXAA", "shadows"])(
    "an output of another size and shape keeps its pixels: %s",
    async (beside) => {
      const result = await inPage(async (beside) => {
        const { B, start, PIPELINES, missOfOneStop, largestMiss, pixel, takeLog } = window.fixture;
        const { scene, camera, meshes, setLook, settled } = await start();
        const output = (camera.outputRenderTarget = new B.RenderTargetTexture("output", 160, scene));
        if (beside === "FXAA") PIPELINES.FXAA({ camera });
        if (beside === "shadows") {
          const sun = new B.DirectionalLight("sun", B.Vector3.Forward(), scene);
          new B.ShadowGenerator(16, sun).addShadowCaster(meshes[0]);
        }
        const see = async (look) => (setLook(look), await settled(2), output.readPixels());
        const plain = await see({});
        const miss = missOfOneStop(await see({ exposure: -1 }), plain);
        const vignette = await see({ vignette: 1 });
        const places = [0, 80, 159].map((at) => pixel(vignette, at, at, 160)[2]);
        return { miss, places, focused: largestMiss(await see({ blur: 2 }), plain), log: takeLog() };
      }, beside);
      expect(result).toMatchObject({ places: [0, 255, 0], log: [] });
      expect(result.miss).toBeLessThan(ROUNDING);
      // FXAA has mixed the sky into the edges, which then blur with it.
      if (beside !== "FXAA") expect(result.focused).toBeLessThan(ROUNDING);
    },
  );

  test("under a frame graph a look changes only its own viewport, and goes with the system", async () => {
    const result = await inPage(async () => {
      const { B, start, frameGraph, missOfOneStop, largestMiss, pixel, takeLog } = window.fixture;
      const createCamera = (scene) => new B.FreeCamera("own", B.Vector3.Zero(), scene);
      const stage = await start({ createCamera, viewport: { x: 0.5, y: 0, width: 0.5, height: 1 } });
      await frameGraph(stage);
      const plain = await stage.settled();
      const rightHalf = (picture) => picture.filter((_, at) => (at >> 2) % 128 >= 64);
      stage.setLook({ exposure: -1 });
      const dark = stage.next();
      stage.setLook({ blur: 2 });
      const misses = [missOfOneStop(rightHalf(dark), rightHalf(plain)), largestMiss(await stage.settled(), plain)];
      stage.setLook({ fade: 1 });
      const faded = stage.next();
      stage.setLook({ exposure: -1, blur: 2 });
      stage.next();
      stage.cameras.enabled = false;
      misses.push(largestMiss(stage.next(), plain));
      stage.cameras.enabled = true;
      stage.next();
      stage.cameras.dispose();
      const left = [pixel(dark, 63, 0), pixel(stage.next(), 127, 0)];
      return {
        misses,
        box: pixel(dark, 84, 20),
        faded: [63, 64, 84, 127].map((x) => pixel(faded, x, 20)),
        left,
        targets: stage.scene.customRenderTargets.length,
        log: takeLog(),
      };
    });
    const sky = [0, 0, 255];
    expect(result).toMatchObject({ box: DIM_RED, left: [sky, sky], targets: 0, log: [] });
    const pink = [255, 51, 153];
    expect(result.faded).toEqual([sky, pink, pink, pink]);
    expect(Math.max(...result.misses)).toBeLessThan(ROUNDING);
  });

  test.each([1, 0.5])("a faded mesh in focus stays sharp in a view %d of the canvas wide", async (width) => {
    const { faded, focused } = await inPage(async (width) => {
      const { start, largestMiss } = window.fixture;
      const { cameras, meshes, setLook, settled, next } = await start({
        viewport: { x: 1 - width, y: 0, width, height: 1 },
      });
      const solid = next();
      meshes.forEach((mesh) => cameras.obstacles.set(mesh, { arm: "fade" }));
      const plain = await settled();
      setLook({ blur: 2 });
      return { faded: largestMiss(plain, solid), focused: largestMiss(await settled(), plain) };
    }, width);
    expect(faded).toBe(255);
    expect(focused).toBeLessThan(ROUNDING);
  });

  test.each(["onActivateObservable", "onApplyObservable", "depth map"])(
    "a throw in %s is reported once, and the game draws on without the look",
    async (place) => {
      const { miss, log } = await inPage(async (place) => {
        const { start, engine, largestMiss, takeLog } = window.fixture;
        const { camera, setLook, settled, next } = await start();
        const plain = next();
        setLook({ exposure: -1, blur: 1 });
        await settled();
        const pass = engine.postProcesses.find(({ name }) => name === "gameplayCameraLook");
        (pass[place] ?? camera.customRenderTargets[0].onBeforeBindObservable).add(() => {
          throw new Error("out of memory");
        });
        next();
        return { miss: Math.max(largestMiss(next(), plain), largestMiss(next(), plain)), log: takeLog() };
      }, place);
      expect(log).toEqual([expect.stringMatching(/^PostProcess failed.*"gameplayCamera".*out of memory/)]);
      expect(miss).toBe(0);
    },
  );
});
