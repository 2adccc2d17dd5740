import { expect, test } from "@jest/globals";
import { halves, useInputPages } from "./inputPage.js";

const openPage = useInputPages();
const open = (systems) => openPage({ systems, hasTouch: true });

test("one finger looks while the page stays put, and after dispose it scrolls the page again", async () => {
  const { page, touch, expectViews } = await open([{ input: { pointerLock: true } }]);
  const swipe = async () => {
    await touch("touchStart", { 0: [100, 250] });
    for (const step of [1, 2, 3, 4]) await touch("touchMove", { 0: [100 + 25 * step, 250 - 50 * step] });
    await touch("touchEnd");
  };
  await swipe();
  await expectViews(20, -40, 4);
  expect(await page.evaluate(() => [scrollY, document.pointerLockElement])).toEqual([0, null]);
  await page.evaluate(() => window.fixture.systems[0].dispose());
  await swipe();
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("spreading two fingers to twice the span halves the arm, whatever a third does", async () => {
  const { touch, expectViews } = await open();
  await touch("touchStart", { 0: [200, 100], 1: [300, 100] });
  await touch("touchMove", { 0: [175, 100], 1: [325, 100] });
  await touch("touchStart", { 0: [175, 100], 1: [325, 100], 2: [50, 200] });
  await touch("touchMove", { 0: [160, 100], 1: [325, 100], 2: [120, 240] });
  await touch("touchEnd", { 2: [120, 240] });
  await touch("touchMove", { 0: [150, 100], 1: [350, 100] });
  await touch("touchEnd", { 0: [150, 100] });
  await expectViews(0, 0, 2);
  await touch("touchMove", { 1: [400, 100] });
  await expectViews(10, 0, 2);
});

test("a cancelled finger is forgotten, so the next one looks", async () => {
  const { touch, expectViews } = await open();
  await touch("touchStart", { 0: [100, 100] });
  await touch("touchCancel");
  await touch("touchStart", { 1: [200, 100] });
  await touch("touchMove", { 1: [300, 100] });
  await expectViews(20, 0, 4);
});

test.each(["Babylon GUI", "DOM"])("with a finger on a %s control, another looks and does not pinch", async (kind) => {
  const { page, touch, expectViews } = await open();
  await page.evaluate((kind) => window.fixture.addControl[kind](), kind);
  await touch("touchStart", { 0: [40, 40] });
  await touch("touchStart", { 0: [40, 40], 1: [200, 100] });
  await touch("touchMove", { 0: [60, 150], 1: [250, 100] });
  await touch("touchEnd", { 0: [60, 150] });
  await touch("touchStart", { 1: [250, 100], 2: [40, 40] });
  await touch("touchMove", { 1: [300, 100], 2: [50, 50] });
  await expectViews(20, 0, 4);
});

test("in split screen, a finger in each view makes two looks and no pinch", async () => {
  const { touch, expectViews } = await open(halves);
  await touch("touchStart", { 0: [200, 100], 1: [400, 100] });
  await touch("touchMove", { 0: [300, 100], 1: [400, 150] });
  await expectViews(20, 0, 4, 0, 10, 4);
});
