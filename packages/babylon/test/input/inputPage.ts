import { afterEach, expect } from "@jest/globals";
import { useBrowser } from "../../../../test-support/browser/index.js";

export const halves = [0, 0.5].map((x) => ({ viewport: { x, y: 0, width: 0.5, height: 1 } }));

/** Gives a function that opens a page with a camera system for each set of options. No page may report a problem. */
export function useInputPages() {
  const browser = useBrowser();
  let reported = [];
  afterEach(() => expect(reported).toEqual([]));

  return async ({ systems = [{}], hasTouch = false, ...pageOptions } = {}) => {
    let cdp;
    const { page, problems } = await browser.openFixture(new URL("input.fixture.ts", import.meta.url), {
      ...pageOptions,
      async beforeLoad(page) {
        cdp = await page.context().newCDPSession(page);
        if (hasTouch) await cdp.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
      },
    });
    reported = problems;
    await page.evaluate((all) => all.forEach(window.fixture.start), systems);
    // Chromium hands moves to the page just before an animation frame.
    const settle = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

    return {
      page,
      cdp,
      settle,
      set: (values) => page.evaluate((values) => void Object.assign(window.fixture.systems[0].input, values), values),
      /** `fingers` maps ids to points: those that are down, or for `touchEnd` those that lift. */
      async touch(type, fingers = {}) {
        const touchPoints = Object.entries(fingers).map(([id, [x, y]]) => ({ id: Number(id), x, y }));
        await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
        await settle();
      },
      /** Yaw, pitch and length of each view in turn. */
      async expectViews(...expected) {
        await settle();
        const views = await page.evaluate(() => window.fixture.views());
        expect(views).toEqual(expected.map((value) => expect.closeTo(value, 3)));
      },
    };
  };
}
