import { describe, expect, test } from "@jest/globals";
import { useInputPages } from "./inputPage.js";

const open = useInputPages();

async function drag(page, x, y) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 50, y, { steps: 3 });
  await page.evaluate(() => window.fixture.step());
  await page.mouse.up();
}

describe.each([
  ["the system's own camera", () => window.fixture.start({})],
  ["an adopted camera", () => window.fixture.adoptFreeCamera()],
])("%s", (_, start) => {
  test("rests while a mesh is dragged, and from detachControl until attachControl", async () => {
    const { page, expectViews } = await open({ systems: [] });
    await page.evaluate(start);
    await page.evaluate(() => void (window.box = window.fixture.addDraggableBox()));
    const { width, height } = page.viewportSize();
    await drag(page, width / 2, height / 2);
    await expectViews(0, 0, 4);
    expect(await page.evaluate(() => window.box.position.x)).toBeGreaterThan(0);
    await drag(page, 10, 10);
    await expectViews(10, 0, 4);

    await page.evaluate(() => window.fixture.systems[0].camera.detachControl());
    await drag(page, 10, 10);
    await page.mouse.wheel(0, -100);
    await expectViews(10, 0, 4);
    await page.evaluate(() => window.fixture.systems[0].camera.attachControl());
    await drag(page, 10, 10);
    await expectViews(20, 0, 4);
  });
});

test("with three registered views, time passes once a frame, and the camera is framed for its own", async () => {
  const { page } = await open({ systems: [] });
  const sizes = [
    [40, 80],
    [120, 40],
    [50, 50],
  ];
  const played = await page.evaluate((sizes) => window.fixture.playInViews(sizes, 4), sizes);
  expect(played).toEqual({ aspectRatios: [3, 3, 3, 3], time: expect.closeTo(0.4) });
});
