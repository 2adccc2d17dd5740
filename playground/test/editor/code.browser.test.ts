import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";
import { play } from "../play.js";
import { EDITOR, selectText, textOf } from "./editing.js";

const browser = useBrowser();

test("edits go live, faults are marked until they are mended, and the text helps", async () => {
  const { page, problems } = await browser.openPlayground(EDITOR);
  const status = page.locator(".code-status");
  const original = await textOf(page);
  const before = await play(page, 1, ["KeyD"]).then(() => play(page, 2));
  expect(before.arm).toBeCloseTo(4, 2);

  await selectText(page, '"length": ', "4");
  await page.keyboard.type("2");
  const after = await play(page, 1);
  expect(after.arm).toBeCloseTo(2, 2);
  expect(after.feet.x).toBeCloseTo(before.feet.x, 2);
  expect(await status.textContent()).toBe("Live");

  await selectText(page, '"Boom', "Arm");
  await page.keyboard.insertText("Amr");
  expect(await page.locator(".cm-lintRange-error").allTextContents()).toEqual(['"BoomAmr"']);
  expect(await status.textContent()).toBe("1 problem: the last good asset runs on");
  expect((await play(page, 0.5)).arm).toBeCloseTo(2, 2);
  await page.getByRole("button", { name: /Line 13.*Did you mean "BoomArm"/ }).click();
  await page.keyboard.insertText('"BoomArm"');
  expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
  expect(await status.textContent()).toBe("Live");

  await selectText(page, '"time": 0.12', "");
  await page.keyboard.type(', "spr');
  await page.getByRole("option", { name: /^spring/ }).click();
  await page.keyboard.type("true");
  expect(await textOf(page)).toContain(
    '{ "type": "Lag", "time": 0.12, "spring": true, "maxDistance": "min(1.2, arm.length * view.aspectRatio / 2)" }',
  );

  await page.keyboard.press("Escape");
  await page.locator(".cm-content").getByText('"minLength"').hover();
  expect(await page.locator(".code-help").textContent()).toMatch(/^minLength.*\(m\)/);

  for (let step = 0; step < 12; step++) await page.keyboard.press("Control+z");
  expect(await textOf(page)).toBe(original);
  expect((await play(page, 1)).arm).toBeCloseTo(4, 2);

  await page.locator(".cm-content").getByText('"Lag"').click();
  expect(await page.evaluate(() => window.workspace.selection)).toEqual(["rigs", "follow", "nodes", 1]);
  await page.evaluate(() => window.workspace.select(["rigs", "aim", "nodes", 4]));
  const selected = page.locator(".cm-selectedPart");
  expect((await selected.textContent()).trim()).toBe('{ "type": "Lens", "fov": 45 }');
  await page.waitForFunction(() => document.querySelector(".cm-scroller").scrollTop > 0);
  expect(problems).toEqual([]);
});
