import { readdirSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";

const browser = useBrowser();
const SIZES = [
  { width: 390, height: 844 },
  { width: 844, height: 390 },
];
const LEVELS = readdirSync(new URL("../src/levels", import.meta.url))
  .filter((file) => file.endsWith(".level.ts"))
  .map((file) => file.replace(".level.ts", ""));

/** The controls over the view that overlap each other or its edge. */
const findClashes = (page) =>
  page.evaluate(() => {
    const view = document.getElementById("view").getBoundingClientRect();
    const controls = [...document.querySelectorAll("#level, #edit, .stick, .buttons button")].map((control) => ({
      name: control.id || control.textContent || "stick",
      box: control.getBoundingClientRect(),
    }));
    return controls.flatMap(({ name, box: a }, index) => [
      ...(a.width > 0 && a.top >= view.top && a.bottom <= view.bottom && a.left >= 0 && a.right <= innerWidth
        ? []
        : [name]),
      ...controls
        .slice(index + 1)
        .filter(({ box: b }) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        .map((other) => `${name} and ${other.name}`),
    ]);
  });

test.each(LEVELS)(
  "on a phone, the controls of %s keep clear of each other, also while editing",
  async (level) => {
    const { page, problems } = await browser.openPlayground({
      path: `?manual&level=${level}`,
      viewport: SIZES[0],
      hasTouch: true,
      isMobile: true,
    });
    for (const size of SIZES) {
      await page.setViewportSize(size);
      expect(await findClashes(page)).toEqual([]);
    }
    expect(await page.locator("#code-panel").isVisible()).toBe(false);

    await page.locator("#edit").tap();
    await page.locator("#time button").first().waitFor();
    for (const size of SIZES) {
      await page.setViewportSize(size);
      expect(await findClashes(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(size.width);
      const [view, code] = await Promise.all(["#view", "#code-panel"].map((id) => page.locator(id).boundingBox()));
      expect(code.y).toBeGreaterThan(view.y + view.height);
      expect(code.width).toBe(size.width);
    }
    expect(problems).toEqual([]);
  },
  120_000,
);
