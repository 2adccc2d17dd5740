import { expect, test } from "@jest/globals";
import { readPixels, useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();
const GOLD = [242, 194, 97, 255];
const RED = [255, 107, 107, 255];
const TEAL = [79, 224, 210, 255];
const VIOLET = [208, 156, 255, 255];
const HERO = [0, 153, 0];
const armNodes = [
  { type: "Offset", offset: [0, 1.5, 0] },
  { type: "BoomArm", length: 4, pitch: 0, minLength: 1, maxLength: 8 },
];
const follow = { rigs: { follow: { nodes: armNodes } } };

async function open(asset, options = {}) {
  const viewport = { width: 800, height: 400 };
  const opened = await browser.openFixture(new URL("debugger.fixture.ts", import.meta.url), { viewport });
  await opened.page.evaluate(([asset, options]) => fixture.start(asset, options), [JSON.stringify(asset), options]);
  return opened;
}

const showDebugger = (page, options = {}) =>
  page.evaluate((options) => void (window.debug = fixture.showDebugger(cameras, options)), options);

const section = (page, name) => page.locator(".section", { has: page.locator("summary", { hasText: name }) });
const rowsOf = (page, name) => () =>
  section(page, name)
    .locator(".row")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join("|")));

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

test("the panel tells of contexts, the director, layers, nodes and plots, and names stay text", async () => {
  const name = '<img src=x onerror="window.hacked=1">';
  const { page, problems } = await open({
    parameters: { aiming: false },
    director: { type: "PriorityQueue", entries: [{ rig: "constructor" }, { rig: name, priority: 1, when: "aiming" }] },
    transitions: [{ blend: { type: "Linear", duration: 1 } }],
    layers: { global: ["__proto__"] },
    rigs: {
      constructor: { nodes: armNodes },
      ["__proto__"]: { nodes: [{ type: "Lens", fovOffset: 5, when: false }] },
      [name]: {
        nodes: [
          { type: "BoomArm", length: 2, pitch: 0 },
          { type: "Lens", fov: 40 },
        ],
      },
    },
  });
  await showDebugger(page);
  await page.evaluate(() => {
    player.set("aiming", true);
    step(0.25);
  });
  await page.getByText("live, 0.25 s").waitFor();
  await page.getByText("Contexts").click();
  await page.getByText("aiming", { exact: true }).waitFor();

  expect(await rowsOf(page, "Contexts")()).toEqual([`#1 ${name}|top`, "target|0.0 m/s", "aiming|true"]);
  expect(await rowsOf(page, "Director")()).toEqual([
    `${name}|picked`,
    expect.stringMatching(/^PriorityQueue: .*\[1]/),
    `${name}: \`aiming\` is true`,
  ]);
  expect(await rowsOf(page, "Layers")()).toEqual([
    "Base|–",
    "Main|constructor||75%",
    `|${name}|Linear 0.3/1 s|25%`,
    "Global|__proto__||100%",
    "Visual|–",
  ]);
  expect(await rowsOf(page, "Plots")()).toEqual(["Arm|3.5 of 3.5 m", "Fov|55.0°"]);
  expect((await rowsOf(page, "Nodes")()).slice(1)).toEqual([
    "constructor",
    "Offset|0.0|1.5|0.0|0°|0°|60°",
    "BoomArm|0.0|1.5|-4.0|0°|0°|60°",
    name,
    "BoomArm|0.0|0.0|-2.0|0°|0°|60°",
    "Lens|0.0|0.0|-2.0|0°|0°|40°",
    "__proto__",
    "Lens|off",
  ]);
  expect(await page.locator("img").count()).toBe(0);

  // The fov falls from 60 to 40 in the last second of five, so its line runs from the top to the bottom right.
  await page.evaluate(() => [0.25, 0.25, 0.25].forEach(step));
  await page.getByText("live, 1.00 s").waitFor();
  const inked = await page
    .locator(".plot")
    .last()
    .evaluate((plot) => {
      const { data } = plot.getContext("2d").getImageData(0, 0, plot.width, plot.height);
      const at = (x, y) => data[4 * (y * plot.width + Math.round(x)) + 3] > 0;
      const [start, end] = [plot.width - 4 - (plot.width - 32) / 5, plot.width - 4];
      return [at(start, 4), at(end, 27), at(start, 27), at(end, 4)];
    });
  expect(inked).toEqual([true, true, false, false]);
  expect(problems).toEqual([]);
});

test.each([false, true])("zones lie where the node keeps its subject (right-handed: %s)", async (rightHanded) => {
  const frame = { type: "Frame", offset: [1, 0, 0], screen: [0.4, 0.2], deadZone: [0.1, 0.2], hardZone: [0.3, 0.5] };
  const rigs = { outer: { nodes: [{ type: "Rig", rig: "inner" }] }, inner: { nodes: [...armNodes, frame] } };
  const { page, problems } = await open({ rigs }, { rightHanded });
  await showDebugger(page);

  // The centre is at (560, 160); the dead zone reaches 40 px each way, and the hard zone 120 across and 100 up.
  const kinds = await page.evaluate(() =>
    [35, 45, 115, 125]
      .map((across) => [560 - across, 175])
      .concat([35, 45, 95, 105].map((down) => [575, 160 + down]))
      .map(drawn)
      .map(([red, , blue, alpha]) => (alpha === 0 ? "dead" : blue > red ? "soft" : "beyond")),
  );
  expect(kinds).toEqual(["dead", "soft", "soft", "beyond", "dead", "soft", "soft", "beyond"]);
  expect(await page.evaluate(() => drawn([560, 160]))).toEqual(GOLD);
  expect(problems).toEqual([]);
});

test.each([false, true])("the free view's gizmos lie on the picture (right-handed: %s)", async (rightHanded) => {
  const asset = { rigs: { follow: { nodes: [...armNodes, { type: "Occlusion", radius: 0.25 }] } } };
  const { page, problems } = await open(asset, { rightHanded, hasWall: true });
  await showDebugger(page);
  await page.getByRole("button", { name: "Free view" }).click();
  const look = () =>
    page.evaluate(() => {
      const [arm, hit, body] = project([
        [0, 1.5, -0.9],
        [0, 1.5, -2],
        [0.2, -0.3, 0.2],
      ]);
      return { pixel: hit, body, arm: drawn(arm), hit: drawn(hit), position: cameras.camera.position.asArray() };
    });

  const before = await look();
  await drag(page, [600, 300], [520, 270]);
  await page.mouse.wheel(0, -200);
  const after = await look();

  for (const { arm, hit, position } of [before, after]) {
    expect(hit).toEqual(RED);
    arm.forEach((value, index) => expect(Math.abs(value - GOLD[index])).toBeLessThan(40));
    [0, 1.5, -1.75].forEach((value, index) => expect(position[index]).toBeCloseTo(value, 1));
  }
  // Seen from the right, the wall behind the camera is on the left; turning on towards side-on takes it farther.
  expect(before.pixel[0]).toBeLessThan(380);
  expect(after.pixel[0]).toBeLessThan(before.pixel[0] - 5);
  expect(await readPixels(page, [after.body])).toEqual([HERO]);
  expect(await page.evaluate(() => scene.activeCamera === cameras.camera)).toBe(true);
  expect(problems).toEqual([]);
});

test.each([false, true])("a tilted carrier looks as the ground does (right-handed: %s)", async (rightHanded) => {
  const frame = { type: "Frame", offset: [1, 0.5, 0], screen: [0.4, 0.2], deadZone: [0, 0] };
  const sights = [];
  for (const tilt of [
    [0, 0, 0],
    [0.9, 2, 2.4],
  ]) {
    const { page, problems } = await open({ rigs: { follow: { nodes: [...armNodes, frame] } } }, { rightHanded });
    await page.evaluate((tilt) => {
      hero.parent = window.ship = new fixture.TransformNode("ship");
      ship.rotation.fromArray(tilt);
      hero.position.x = 2;
      player.setCarrier(ship, { time: 0 });
      step(0.5);
      player.setView({ yaw: 0, pitch: 0 });
      cameras.cut();
      step(0.5);
    }, tilt);
    await showDebugger(page);
    expect(await page.evaluate(() => drawn([560, 160]))).toEqual(GOLD);
    const angles = (await rowsOf(page, "Nodes")()).slice(2).map((row) => row.split("|").slice(4));
    const pixels = await page.evaluate(() => {
      debug.freeView = true;
      return project([[0, 0, 0], hero.absolutePosition.asArray()]);
    });
    expect(await page.evaluate((pixel) => drawn(pixel), pixels[0])).toEqual(TEAL);
    sights.push({ angles, pixels: pixels.flat() });
    expect(problems).toEqual([]);
  }
  const [{ angles, pixels }, tilted] = sights;
  expect(angles).toHaveLength(3);
  expect(tilted).toEqual({ angles, pixels: pixels.map((value) => expect.closeTo(value, 1)) });
});

test("the panel tells of priorities, children, real time, up and merges", async () => {
  const { page, problems } = await open(follow);
  await page.evaluate((nodes) => {
    const wrapper = { nodes: [{ type: "Rig", rig: "core" }] };
    const parent = cameras.push(
      { rigs: { a: wrapper, b: wrapper, core: { nodes } } },
      { target: hero, priority: 2, blend: { type: "Cut" } },
    );
    parent.setUp(hero.position.clone().set(1, 0, 0), { time: 0 });
    window.child = cameras.push({ rigs: { child: { nodes } } }, { parent, priority: -1, realTime: true });
    step(0.1);
    parent.addRig("b", "main", { merge: true });
    step(0.1);
  }, armNodes);
  await showDebugger(page);
  await page.getByText("Contexts").click();
  await page.getByText("real time").waitFor();

  expect((await rowsOf(page, "Contexts")()).filter((row) => !row.startsWith("target"))).toEqual([
    "#3 b|top",
    "priority 2",
    "up [1, 0, 0]",
    "#2 child|waiting",
    "priority -1",
    "child of #3",
    "real time",
    "up [1, 0, 0]",
    "#1 follow|waiting",
  ]);
  expect((await rowsOf(page, "Layers")()).filter((row) => row === "merged")).toHaveLength(2);

  await page.evaluate(() => {
    child.priority = 1e6;
    step(0.1);
  });
  await page.getByText("live, 0.30 s").waitFor();
  expect(await rowsOf(page, "Contexts")()).toContain("#2 child|top");
  expect(problems).toEqual([]);
});

test("a way round is drawn by its corners", async () => {
  const { page, problems } = await open(follow, { hasWall: true });
  await page.evaluate((asset) => {
    hero.position.set(8, 0, 4);
    cameras.cut();
    step(0.1);
    const beyond = new fixture.TransformNode("beyond");
    beyond.position.set(8, 0, -5);
    cameras.push(asset, { target: beyond, blend: { path: "around", duration: 2 } });
    [0.5, 0.5].forEach(step);
  }, follow);
  await showDebugger(page, { freeView: true });
  await page.getByText("on a way round").waitFor();
  const colour = await page.evaluate(() => drawn(project(cameras.inspect().layers.main[1].blend.corners)[1]));
  expect(colour).toEqual(VIOLET);
  expect(problems).toEqual([]);
});

test("a given history is drawn with its fades, grade and bars, and the live picture comes back", async () => {
  const scope = [
    { type: "Lens", aspectRatio: 1 },
    { type: "PostProcess", exposure: -2.2 },
  ];
  const { page, problems } = await open({
    parameters: { scoped: true },
    rigs: { follow: { nodes: [...armNodes, ...scope.map((node) => ({ ...node, when: "scoped" }))] } },
  });
  const { played, halfway, live, replays, after } = await page.evaluate(async () => {
    const tree = hero.clone("tree");
    tree.position.set(0, 1.5, -2);
    cameras.obstacles.set(tree, { arm: "fade", opacity: 0.25, fadeTime: 1 });
    const gl = engine.getRenderingCanvas().getContext("webgl2");
    /** The mean green of 8 by 8 pixels, in the middle and where a bar may be. */
    const look = () => {
      step();
      return [396, 8].map((x) => {
        const pixels = new Uint8Array(8 * 8 * 4);
        gl.readPixels(x, 196, 8, 8, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return pixels.reduce((sum, value, at) => sum + (at % 4 === 1 ? value / 64 : 0), 0);
      });
    };
    scene.clearColor.g = 0.2;
    // The grade's code and the shaders load in the background.
    do await new Promise((resume) => setTimeout(resume, 20));
    while (Math.abs(look()[0] - 60) > 25 || !scene.isReady());

    const recording = [];
    const playOn = () => {
      for (let frame = 0; frame < 4; frame++) recording.push((step(0.125), cameras.inspect()));
      return look();
    };
    hero.position.x = 5;
    cameras.cut();
    step(0.125);
    recording.push(cameras.inspect());
    hero.position.x = 0;
    const [halfway, played] = [playOn(), playOn()];

    player.set("scoped", false);
    hero.position.x = 5;
    step(2);
    const live = look();
    const debug = fixture.showDebugger(cameras);
    const replays = [5, 9].map((end) => (debug.show(recording.slice(0, end)), look()));
    debug.show(null);
    return { played, halfway, live, replays, after: [...look(), cameras.camera.position.x] };
  });
  // The tree's green is 153 and the sky's 51. The exposure halves both.
  const mixed = (share) => [expect.closeTo((153 * share + 51 * (1 - share)) / 2, -0.6), 0];
  expect([halfway, played]).toEqual([mixed(0.625), mixed(0.25)]);
  expect(replays).toEqual([halfway, played]);
  expect(live).toEqual([51, 51]);
  expect(after).toEqual([51, 51, 5]);
  expect(problems).toEqual([]);
});

test("a given history stands in for live data until null", async () => {
  const { page, problems } = await open(follow);
  await showDebugger(page);
  const [pivotThen] = await page.evaluate(() => {
    window.recording = [0, 1, 2, 3].map((x) => {
      hero.position.x = x;
      step(0.5);
      return JSON.parse(JSON.stringify(cameras.inspect()));
    });
    debug.show(recording.slice(0, 3));
    return project([[2, 1.5, 0]]);
  });
  await page.getByText("recorded, 1.50 s").waitFor();
  expect(pivotThen.map(Math.round)).toEqual([400, 200]);
  expect(await rowsOf(page, "Nodes")()).toContain("BoomArm|2.0|1.5|-4.0|0°|0°|60°");

  const [walked, notYet] = await page.evaluate(() => {
    debug.freeView = true;
    return project([
      [0.3, 1.5, -4],
      [2.9, 1.5, -4],
    ]).map(drawn);
  });
  expect(walked[2]).toBeGreaterThan(walked[1] + 30);
  expect(notYet[3]).toBe(0);

  const [pivotNow] = await page.evaluate(() => {
    debug.freeView = false;
    debug.show(null);
    return project([[3, 1.5, 0]]);
  });
  await page.getByText("live, 2.00 s").waitFor();
  expect(pivotNow.map(Math.round)).toEqual([400, 200]);

  for (const bad of [[], [{}], "text", undefined]) {
    await expect(page.evaluate((bad) => debug.show(bad), bad)).rejects.toThrow("one or more snapshots");
  }
  await expect(page.evaluate(() => fixture.showDebugger(scene))).rejects.toThrow("must be a CameraSystem");
  await expect(showDebugger(page, { historyTime: 0 })).rejects.toThrow("historyTime must be");
  expect(problems).toEqual([]);
});

test("it follows the canvas and the viewport, ignores the page's styles, and leaves the game its input", async () => {
  const { page, problems } = await open(follow, { viewport: { x: 0.25, y: 0, width: 0.75, height: 0.5 } });
  await showDebugger(page);
  await page.addStyleTag({
    content: `* { color: red !important; font-size: 40px } div, details { display: none }
      body { position: relative; left: 7px } canvas { margin-left: 33px; width: 600px; height: 360px }`,
  });
  await page.evaluate(() => {
    engine.resize();
    engine.getRenderingCanvas().focus();
    step();
  });
  expect(await page.locator(".frame").boundingBox()).toEqual({ x: 190, y: 180, width: 450, height: 180 });
  const style = await page.locator(".panel").evaluate((panel) => {
    const { color, fontSize } = getComputedStyle(panel);
    return [color, fontSize];
  });
  expect(style).toEqual(["rgb(230, 235, 241)", "11px"]);

  const yaw = () => page.evaluate(() => (step(), cameras.controlYaw));
  await drag(page, [220, 300], [270, 300]);
  expect(await yaw()).toBeCloseTo(0);
  expect(await page.evaluate(() => document.activeElement.localName)).toBe("canvas");
  await drag(page, [520, 300], [570, 300]);
  expect(await yaw()).toBeCloseTo(50 * (await page.evaluate(() => cameras.input.sensitivity[0])));

  // With several views, the free view takes this one's place alone.
  const drawnBy = await page.evaluate(() => {
    new fixture.CameraSystem(scene, { viewport: { x: 0, y: 0.5, width: 1, height: 0.5 } });
    debug.freeView = true;
    const names = [];
    scene.onBeforeCameraRenderObservable.add(({ name, viewport }) => names.push(`${name} ${viewport.x}`));
    step();
    return [...names, scene.activeCameras[0] === cameras.camera];
  });
  expect(drawnBy).toEqual(["debuggerCamera 0.25", "gameplayCamera 0", true]);
  expect(problems).toEqual([]);
});

test("the free view keeps its colours where a pass does the image processing", async () => {
  const { page, problems } = await open(follow);
  await page.evaluate(() => void (window.pass = new fixture.ImageProcessingPostProcess("look", 1, cameras.camera)));
  await showDebugger(page, { freeView: true });
  await page.waitForFunction(() => (step(), pass.isReady() && scene.isReady()));
  const body = await page.evaluate(() => project([[0.2, -0.3, 0.2]]));
  const [[, green]] = await readPixels(page, body);
  expect(Math.abs(green - HERO[1])).toBeLessThan(4);
  await page.evaluate(() => debug.dispose());
  expect(await page.evaluate(() => cameras.camera._postProcesses.includes(pass))).toBe(true);
  expect(problems).toEqual([]);
});

test("it leaves no trace, and goes with its system or scene", async () => {
  const { page, problems } = await open(follow);
  const census = () =>
    page.evaluate(async () => {
      // Babylon lets go of shaders and observers in a later task, and a frame after that.
      for (let round = 0; round < 2; round++) {
        step(0.1);
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      const observers = [scene, engine, cameras, cameras.camera].flatMap((owner) =>
        Object.entries(owner)
          .filter(([, value]) => value?.observers?.length > 0)
          .map(([name, value]) => `${name} ${value.observers.length}`),
      );
      const { position } = scene.activeCamera;
      return { observers, cameras: scene.cameras.length, at: position.asArray(), html: document.body.outerHTML };
    });
  const before = await census();
  await showDebugger(page, { freeView: true });
  expect((await census()).cameras).toBe(2);
  await page.evaluate(() => [debug.dispose(), debug.dispose(), debug.show(null), (debug.freeView = true)]);
  expect(await census()).toEqual(before);

  await showDebugger(page, { freeView: true });
  await page.evaluate(() => [step(), cameras.dispose()]);
  expect(await page.locator("camera-debugger").count()).toBe(0);
  expect(await page.evaluate(() => scene.cameras.length)).toBe(0);
  await expect(showDebugger(page)).rejects.toThrow("is disposed");

  await page.evaluate(() => void (window.cameras = new fixture.CameraSystem(scene)));
  await showDebugger(page, { freeView: true });
  await page.evaluate(() => [step(), scene.dispose()]);
  expect(await page.locator("camera-debugger").count()).toBe(0);
  expect(problems).toEqual([]);
});

test("it shows a lean system, and goes with it", async () => {
  const { page, problems } = await open(follow, { isLean: true });
  await showDebugger(page);
  expect((await rowsOf(page, "Nodes")()).join()).toContain("BoomArm");
  await page.evaluate(() => cameras.dispose());
  expect(await page.locator("camera-debugger").count()).toBe(0);
  expect(problems).toEqual([]);
});
