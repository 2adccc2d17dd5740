import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";
import { play, teleport } from "../play.js";

const browser = useBrowser();

const assetOf = (...nodes) => JSON.stringify({ rigs: { only: { nodes } } });
const BARE_ARM = assetOf(
  { type: "Offset", offset: [0, 1.6, 0] },
  { type: "BoomArm", length: 3 },
  { type: "Occlusion" },
);
/** Has the feet in the middle of the picture. */
const FROM_ABOVE = assetOf({ type: "BoomArm", input: false, length: 3, pitch: 88, maxPitch: 88 });

test("Survey lists and paints the places of the edited asset, and leads to them", async () => {
  const { page, problems } = await browser.openPlayground({
    path: "?manual&level=example",
    viewport: { width: 1000, height: 600 },
    deviceScaleFactor: 0.5,
  });
  const edit = (text) => page.evaluate((text) => window.workspace.document.replace(text), text);
  const tileCorners = () => page.evaluate(() => window.game.scene.getMeshByName("survey tiles")?.getTotalVertices());
  const panel = page.locator("#survey-panel");

  // A bare arm is squeezed wherever the character has its back to a wall.
  await edit(BARE_ARM);
  await page.getByRole("button", { name: "Survey", exact: true }).click();
  const place = panel.locator("li", { hasText: "outer wall" }).first();
  const words = await place.locator("small").textContent({ timeout: 60_000 });
  expect(await place.locator("b").textContent()).toBe("Crowded");
  expect(await tileCorners()).toBeGreaterThan(0);

  await place.getByRole("button", { name: "Watch" }).click();
  await page.locator("#timeline").waitFor();
  expect(await page.locator("#timeline").textContent()).not.toMatch(/another|diverged|strays/);

  await place.getByTitle("Go there").click();
  expect(await page.locator("#timeline").isVisible()).toBe(false);
  const [x, , z] = words.match(/-?[\d.]+/g).map(Number);
  const { feet } = await play(page, 0.1);
  expect(Math.hypot(feet.x - x, feet.z - z)).toBeLessThan(0.2);

  await place.locator("+ li").getByTitle("Go there").click();
  expect(await place.getAttribute("aria-current")).toBe("false");
  const stale = panel.getByText("The asset has changed");
  expect(await stale.isVisible()).toBe(false);
  await edit(FROM_ABOVE);
  await stale.waitFor();

  await teleport(page, [x, 0, z]);
  await play(page, 0.1);
  await page.locator("#view canvas").first().click();
  expect(await place.getAttribute("aria-current")).toBe("true");

  await panel.getByRole("button", { name: "Close" }).click();
  expect(await tileCorners()).toBeUndefined();
  expect(problems).toEqual([]);
}, 120_000);
