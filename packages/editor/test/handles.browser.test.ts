import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();
const ASSET = `{
  "parameters": { "high": 2, "fixed": false },
  "director": { "type": "PriorityQueue", "entries": [{ "rig": "follow" }, { "rig": "shot", "when": "fixed" }] },
  "transitions": [{ "blend": { "type": "cut" } }],
  "rigs": {
    "follow": { "nodes": [{ "type": "BoomArm", "length": 14, "pitch": 40 }] },
    "shot": { "nodes": [{ "type": "Attach", "position": [2, /* eye level */ 1.625, 1] }] },
    "rail": { "nodes": [{ "type": "Spline", "anchor": "cart", "points": [[0, 0, -2], [2, 0, 0], [0, 0, 3]] }] },
    "yard": { "nodes": [{ "type": "Confine", "polygon": [[-3, -3], [3, -3], [3, 3], [-3, 3]] }] },
    "room": { "nodes": [{ "type": "Confine", "min": [-3, 0, -3], "max": [3, "high", 3] }] }
  },
  "zones": { "hall": { "center": [0, 0, 0], "size": [6, 2, 4] }, "well": { "center": [0, 0, 0], "radius": 3 } }
}`;

test.each([false, true])("drags write the text, in a scene that is right-handed: %s", async (isRightHanded) => {
  const viewport = { width: 900, height: 500 };
  const { page, problems } = await browser.openFixture(new URL("handles.fixture.ts", import.meta.url), { viewport });
  await page.evaluate(([text, isRightHanded]) => fixture.open(text, isRightHanded), [ASSET, isRightHanded] as const);
  const press = (name) => page.locator("camera-editor").getByRole("button", { name, exact: true }).click();
  const text = () => page.evaluate(() => workspace.document.text);
  const asset = () => page.evaluate(() => player.asset.toJSON());
  const node = async (rig) => (await asset()).rigs[rig].nodes[0];
  const select = (...path) => page.evaluate((path) => fixture.select(path), path);
  const near = (values) => values.map((value) => expect.closeTo(value, 1));
  /** Between two places in the scene. */
  const drag = async (from, to, midway?) => {
    const [start, end] = await page.evaluate((points) => points.map(fixture.pixelOf), [from, to]);
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move((start.x + end.x) / 2, (start.y + end.y) / 2);
    await page.evaluate(() => step());
    await midway?.();
    await page.mouse.move(end.x, end.y);
    await page.mouse.up();
    await page.evaluate(() => step());
  };
  const before = await page.evaluate(() => step());

  await select("rigs", "shot");
  await drag([2, 1.625, 1], [4, 1.625, -1]);
  expect(await text()).toBe(ASSET.replace("[2, /* eye level */ 1.625, 1]", "[4, /* eye level */ 1.625, -1]"));
  await page.keyboard.press("Control+z");
  expect(await text()).toBe(ASSET);
  await page.evaluate(() => step());
  await drag([2, 1.625, 1], [4, 1.625, -1], async () => {
    expect(await text()).not.toBe(ASSET);
    await page.keyboard.press("Escape");
  });
  expect(await text()).toBe(ASSET);
  await drag([2, 2.625, 1], [2, 3.625, 1]);
  expect((await node("shot")).position).toEqual(near([2, 2.625, 1]));

  // The cart stands at x = 1 and faces +X, so its right is -Z in a left-handed scene.
  const right = isRightHanded ? 1 : -1;
  await select("rigs", "rail", "nodes", 0);
  await drag([1, 0, 2 * right], [2, 0, 3 * right]);
  expect((await node("rail")).points[1]).toEqual(near([3, 0, 1]));

  await select("rigs", "yard");
  await drag([3, 0, 3], [4, 0, 2]);
  expect((await node("yard")).polygon[2]).toEqual(near([4, 2]));
  await drag([4, 0, 2], [-5, 0, 0]);
  expect(await page.locator(".notice").textContent()).toContain("The polygon crosses itself");
  await select("rigs", "room");
  expect(await page.locator(".notice").textContent()).toContain('"max" takes its y from an expression');
  await page.evaluate(() => fixture.runAlso("room"));
  await drag([3, 1, 0], [2, 1, 0]);
  expect((await node("room")).max).toEqual([2, "high", 3]);
  await page.evaluate(() => fixture.runAlso());

  await select("zones", "well");
  await drag([-3, 0, 0], [-4, 0, 0]);
  expect((await asset()).zones.well.radius).toBeCloseTo(4, 1);
  expect(await page.evaluate(() => step())).toEqual(near(before));

  await press("Free view");
  await page.locator("camera-debugger .panel > summary").click({ position: { x: 20, y: 10 } });
  await select("zones", "hall");
  await drag([3, 0, 0], [5, 0, 0]);
  expect((await asset()).zones.hall).toEqual({ center: near([1, 0, 0]), size: near([8, 2, 4]) });
  const ring = await page.evaluate(() => fixture.ringRadius([1, 0, 0]));
  const onRing = (degrees) => [
    1 + ring * Math.sin((degrees * Math.PI) / 180),
    0,
    ring * Math.cos((degrees * Math.PI) / 180),
  ];
  await drag(onRing(225), onRing(255));
  expect((await asset()).zones.hall.yaw).toBe(30);

  await select("rigs", "shot");
  const freeView = await page.evaluate(() => fixture.lastView());
  await press("Set shot");
  await press("Free view");
  await page.evaluate(() => [player.set("fixed", true), step()]);
  expect(await page.evaluate(() => fixture.lastView())).toEqual(near(freeView));
  expect(await text()).toContain("/* eye level */");

  // The dock now covers the canvas from x = 500, and the debugger's panel reaches to 298.
  await page.evaluate(() => [(engine.getRenderingCanvas().style.width = "900px"), engine.resize()]);
  await select("rigs", "yard");
  await press("Find");
  const pixelsOf = (...points) => page.evaluate((points) => step() && step() && points.map(fixture.pixelOf), points);
  for (const { x } of await pixelsOf([-3, 0, -3], [3, 0, -3], [-3, 0, 3])) {
    expect(Math.abs(x - 399)).toBeLessThan(101);
  }
  await select("zones", "hall");
  await page.locator("camera-editor aside").press("f");
  const [middle] = await pixelsOf((await asset()).zones.hall.center);
  expect([middle.x, middle.y]).toEqual(near([399, (await page.locator("canvas").first().boundingBox()).height / 2]));
  await press("Free view");

  await page.evaluate(() => {
    const overlay = document.body.appendChild(document.createElement("vite-error-overlay"));
    overlay.style.cssText = "position: fixed; top: 0; left: 0; width: 100%; height: 100%";
  });
  expect((await page.locator("vite-error-overlay").boundingBox()).width).toBe(500);
  expect(await page.locator(".handle-tools").isVisible()).toBe(false);

  expect(await page.evaluate(() => fixture.close())).toEqual(await page.evaluate(() => window.untouched));
  expect(problems).toEqual([]);
});
