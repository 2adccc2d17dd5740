import { expect, test } from "@jest/globals";
import { onEachEngine } from "../../../../test-support/browser/index.js";

const GREY = 0.4;
const level = (value) => expect.closeTo(255 * value, -0.5);
const grey = (value) => [level(value), level(value), level(value)];
const exposed = (value, stops) => value * 2 ** (stops / 2.2);

onEachEngine(
  new URL("postProcess.fixture.ts", import.meta.url),
  { viewport: { width: 400, height: 200 } },
  (inPage, engine) => {
    test("exposure, contrast and vignette give their formulas' colours, and half of each half way through a blend", async () => {
      const looks = [{ exposure: 1 }, { contrast: 2 }, { vignette: 1, vignetteColor: [1, 0, 0] }];
      const [exposure, contrast, vignette] = await inPage(async (looks) => {
        const { view, settle, rgb } = window.fixture;
        const results = [];
        for (const look of looks) {
          const { cameras, turn } = view(look);
          const seen = [];
          for (let half = 0; half < 2; half++) {
            turn(true, 0.5);
            await settle([cameras]);
            seen.push({ middle: rgb(200, 100), corner: rgb(1, 1) });
          }
          results.push(seen);
          cameras.dispose();
        }
        return results;
      }, looks);
      expect(exposure.map(({ middle }) => middle)).toEqual([grey(exposed(GREY, 0.5)), grey(exposed(GREY, 1))]);
      expect(contrast.map(({ middle }) => middle)).toEqual([grey(0.35), grey(0.3)]);
      expect(vignette).toEqual([
        { middle: grey(GREY), corner: [level(0.7), level(0.2), level(0.2)] },
        { middle: grey(GREY), corner: [255, 0, 0] },
      ]);
    });

    test("a fade covers its own viewport, over the other effects, and is exact at 0 and 1", async () => {
      const { half, full, change } = await inPage(async () => {
        const { view, card, render, settle, rgb, picture, largestChange } = window.fixture;
        card(2, 0);
        const look = { fade: 1, fadeColor: [1, 0.2, 0.6] };
        const views = [0, 0.5].map((x) => view(look, { viewport: { x, y: 0, width: 0.5, height: 1 } }));
        const { cameras, player, turn } = views[1];
        const see = () => ({ card: rgb(300, 100), corners: [rgb(200, 0), rgb(399, 199)], other: rgb(199, 0) });
        await settle();
        const plain = picture();
        turn(true, 0.5);
        await settle([cameras]);
        const half = see();
        const asset = { rigs: { dark: { nodes: [{ type: "PostProcess", exposure: -3, vignette: 1 }] } } };
        const dark = player.addRig("dark", "visual", { asset });
        turn(true, 0.5);
        render();
        const full = see();
        dark.remove();
        turn(false);
        render();
        return { half, full, change: largestChange(plain) };
      });
      const mixed = (under) => [1, 0.2, 0.6].map((part) => level((part + under) / 2));
      const pink = [255, 51, 153];
      expect(half).toEqual({ card: mixed(1), corners: [mixed(GREY), mixed(GREY)], other: grey(GREY) });
      expect(full).toEqual({ card: pink, corners: [pink, pink], other: grey(GREY) });
      expect(change).toBe(0);
    });

    test("once an empty PostProcess has started the drawing code, a cutscene is black from its first frame", async () => {
      const frames = await inPage(async () => {
        const { view, card, render, settle, rgb } = window.fixture;
        card(2, 0);
        const { cameras, player } = view({});
        player.addRig("ready", "visual", { asset: { rigs: { ready: { nodes: [{ type: "PostProcess" }] } } } });
        cameras.update(0);
        await settle();
        await window.fixture.untilCompiled();
        const before = rgb(200, 100);
        cameras.push({
          director: { type: "Sequence", shots: [{ rig: "shot", duration: 4 }] },
          enter: [{ blend: { type: "Cut" } }],
          layers: { visual: ["fades"] },
          rigs: {
            shot: { nodes: [{ type: "Lens", fov: 90 }] },
            fades: { nodes: [{ type: "PostProcess", fade: "1 - rig.time" }] },
          },
        });
        const seen = [0, 0.5].map((dt) => (cameras.update(dt), render(), rgb(200, 100)));
        return [before, ...seen];
      });
      expect(frames).toEqual([grey(1), grey(0), grey(0.5)]);
    });

    test.each([false, true])("depth of field keeps a moving target sharp (right-handed: %s)", async (isRightHanded) => {
      const { onNear, onFar, fixed } = await inPage(async (isRightHanded) => {
        const { scene, engine, view, card, settle, softPixels } = window.fixture;
        scene.useRightHandedSystem = isRightHanded;
        const [near, far] = [card(2, 0.5), card(40, -0.5)];
        const enemy = near.position.clone();
        const { cameras, turn } = view({ blur: 2, target: "enemy" }, { targets: { enemy } });
        const measure = async (system) => {
          await settle([system]);
          const height = engine.getRenderHeight();
          return { near: softPixels(0.75 * height), far: softPixels(0.25 * height) };
        };
        turn(true);
        const onNear = await measure(cameras);
        enemy.copyFrom(far.position);
        engine.setSize(200, 400);
        turn(true);
        const onFar = await measure(cameras);
        cameras.dispose();
        engine.setSize(400, 200);
        const other = view({ blur: 2, focusDistance: 40 });
        other.turn(true);
        return { onNear, onFar, fixed: await measure(other.cameras) };
      }, isRightHanded);
      // A card has two edges, each spread over at most twice the radius: 8 pixels, or 16 in the taller view.
      const expectSoft = (pixels, radius) => {
        expect(pixels).toBeGreaterThan(2 * radius);
        expect(pixels).toBeLessThanOrEqual(4 * radius + 2);
      };
      expect([onNear.near, onFar.far, fixed.far]).toEqual([0, 0, 0]);
      expectSoft(onNear.far, 8);
      expectSoft(onFar.near, 16);
      expectSoft(fixed.near, 8);
    });

    test("a blend to an orthographic view is drawn at its size, and stays in focus", async () => {
      const seen = await inPage(async () => {
        const { view, card, settle, softPixels, rgb } = window.fixture;
        card(2, 0.5);
        card(40, -0.5);
        const { cameras, player, turn } = view({ blur: 2, focusDistance: 40 });
        turn(true);
        const asset = { rigs: { flat: { nodes: [{ type: "Lens", orthoHeight: 4 }] } } };
        player.addRig("flat", "global", { asset, blend: { type: "Linear", duration: 1 } });
        cameras.update(0.25);
        await settle([cameras]);
        return { near: softPixels(150), far: softPixels(50), inside: rgb(231, 50), outside: rgb(234, 50) };
      });
      // Half the view's height at the far card is 0.75 * 40 + 0.25 * 2 m, so the card's 10 m end 32.8 pixels from the middle.
      expect(seen).toMatchObject({ inside: grey(1), outside: grey(GREY) });
      // Each of its edges cuts through one pixel.
      expect(seen.far).toBeLessThanOrEqual(2);
      expect(seen.near).toBeGreaterThan(16);
    });

    test("it comes and goes with no change of gamma or smoothing, is made once, and leaves no trace", async () => {
      const result = await inPage(async () => {
        const { render, view, card, settle, picture, largestChange, softPixels, census } = window.fixture;
        card(3, 0, 0.3);
        const empty = census();
        const { cameras, turn } = view({ exposure: 1, vignette: 1, blur: 1, focusDistance: 3 });
        await settle();
        const [unused, plain] = [census(), picture()];
        const smoothed = [90, 95, 100, 105, 110].reduce((sum, y) => sum + softPixels(y), 0);

        let pop = 0;
        turn(true, 0.001);
        await settle([cameras], () => (pop = Math.max(pop, largestChange(plain))));
        const first = census();
        for (let round = 0; round < 6; round++) {
          turn(round % 2 === 0);
          render();
        }
        const { _postProcesses, customRenderTargets } = cameras.camera;
        const idle = { attached: _postProcesses.length + customRenderTargets.length, change: largestChange(plain) };
        turn(true);
        render();
        const [last, shown] = [census(), largestChange(plain)];
        cameras.enabled = false;
        render();
        const disabled = largestChange(plain);
        cameras.enabled = true;
        render();
        cameras.dispose();
        await new Promise((done) => setTimeout(done, 10));
        return { empty, unused, smoothed, pop, first, idle, last, shown, disabled, disposed: census() };
      });
      expect(result.unused).toMatchObject({ passes: 0, renderTargets: 0 });
      expect(result.smoothed).toBeGreaterThan(0);
      // WebGPU draws to a texture upside down, which moves an edge's four samples: one may change from card to background.
      expect(result.pop).toBeLessThanOrEqual(engine === "WebGPU" ? 1 + (255 * (1 - GREY)) / 4 : 1);
      expect(result.idle).toEqual({ attached: 0, change: 0 });
      expect(result.shown).toBeGreaterThan(100);
      expect(result.disabled).toBe(0);
      expect(result.last).toEqual(result.first);
      expect(result.disposed).toEqual(result.empty);
    });

    test.each([0, 1])("in split screen only view %i changes, about its own middle", async (index) => {
      const { pop, own, other } = await inPage(async (index) => {
        const { view, card, settle, rgb, picture, largestChange, softPixels } = window.fixture;
        card(2, 0.5);
        card(40, -0.5);
        const look = { exposure: -1, vignette: 1, blur: 2, focusDistance: 2 };
        const views = [0, 0.5].map((x) => view(look, { viewport: { x, y: 0, width: 0.5, height: 1 } }));
        await settle();
        const plain = picture();
        views[index].turn(true, 0.001);
        await settle([views[index].cameras]);
        const pop = largestChange(plain);
        views[index].turn(true);
        await settle();
        const measure = (left) => ({
          middle: rgb(left + 100, 100),
          corners: [rgb(left, 0), rgb(left + 199, 199)],
          isFarSharp: rgb(left + 77, 60)[0] - rgb(left + 72, 60)[0] > 90,
          isNearSharp: rgb(left + 75, 140)[0] - rgb(left + 74, 140)[0] > 90,
          soft: softPixels(50, left, left + 200),
        });
        return { pop, own: measure(200 * index), other: measure(200 - 200 * index) };
      }, index);
      expect(pop).toBeLessThanOrEqual(1);
      expect(own).toMatchObject({ middle: grey(exposed(GREY, -1)), corners: [grey(0), grey(0)] });
      expect(own).toMatchObject({ isNearSharp: true, isFarSharp: false });
      expect(other).toMatchObject({ middle: grey(GREY), corners: [grey(GREY), grey(GREY)], isFarSharp: true, soft: 0 });
    });

    test.each(["before", "after"])("it works on the result of a DefaultRenderingPipeline made %s it", async (when) => {
      const { both, rebuilt, alone, without } = await inPage(async (when) => {
        const { view, card, pipeline, settle, rgb } = window.fixture;
        card(2, 0);
        const { cameras, turn } = view({ contrast: 0.5, blur: 1, focusDistance: 2 });
        const see = async (...systems) => (await settle(systems), [rgb(200, 100), rgb(20, 100)]);
        let own = when === "before" && pipeline(cameras);
        turn(true);
        await see(cameras);
        own ||= pipeline(cameras);
        const both = await see(cameras);
        own.fxaaEnabled = true;
        const rebuilt = await see(cameras);
        turn(false);
        const alone = await see();
        turn(true);
        own.imageProcessing.exposure = 1;
        own.imageProcessingEnabled = false;
        own.dispose();
        return { both, rebuilt, alone, without: await see(cameras) };
      }, when);
      const halved = ([red]) => grey(0.25 + red / 255 / 2);
      expect(alone[1][0]).toBeGreaterThan(255 * exposed(GREY, 1) - 2);
      expect(both).toEqual(alone.map(halved));
      expect(rebuilt).toEqual(both);
      expect(without).toEqual([grey(0.75), grey(0.45)]);
    });
  },
);
