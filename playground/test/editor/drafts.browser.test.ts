import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();
const kept = (name) => readFileSync(new URL(`../../../fixtures/v1/${name}`, import.meta.url), "utf8");
const assetOf = (length) => JSON.stringify({ rigs: { follow: { nodes: [{ type: "BoomArm", length }] } } });

/** Opens the drafts as a page does when it loads. */
const load = (page) =>
  page.evaluate((own) => (window.drafts = new fixture.Drafts("example", own)).document.text, assetOf(4));
const edit = (page, length) => page.evaluate((text) => drafts.document.replace(text), assetOf(length));
const storedTexts = (page) => page.evaluate(() => [...drafts.store.readAll().values()].map(({ text }) => text).sort());

async function openTab() {
  return (await browser.openFixture(new URL("drafts.fixture.ts", import.meta.url))).page;
}

test("two tabs that edit one scene each keep a draft, and come back to it", async () => {
  const first = await openTab();
  await load(first);
  await edit(first, 1);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.waitForFunction(() => window.fixture);
  expect(await load(second)).toBe(assetOf(1));

  for (const [index, length] of [2, 3, 5, 6].entries()) {
    const [editing, other] = index % 2 ? [second, first] : [first, second];
    await edit(editing, length);
    await other.waitForFunction(
      (text) => [...drafts.store.readAll().values()].some((draft) => draft.text === text),
      assetOf(length),
    );
  }
  expect(await storedTexts(first)).toEqual([assetOf(5), assetOf(6)]);
  expect([await load(first), await load(second)]).toEqual([assetOf(5), assetOf(6)]);
});

test("a draft of the first release opens whole, and only an edit of it or Delete changes it", async () => {
  const page = await openTab();
  const { key, value } = JSON.parse(kept("draft.json"));
  const { text, goodText } = JSON.parse(value);
  await page.evaluate(([key, value]) => localStorage.setItem(key, value), [key, value]);
  expect(await load(page)).toBe(text);
  expect(await page.evaluate(() => drafts.document.goodText)).toBe(goodText);

  await page.evaluate(() => {
    drafts.document.startOver(drafts.ownText);
    drafts.document.undo();
    drafts.document.redo();
  });
  // A slider that passes the scene's own value leaves no draft behind each time.
  for (const length of [3, 4, 5, 4, 3]) await edit(page, length);
  await page.evaluate((text) => drafts.document.startOver(text), assetOf(7));
  await edit(page, 8);
  expect(await storedTexts(page)).toEqual([text, assetOf(3), assetOf(8)].sort());

  await page.evaluate(() => drafts.deleteShown());
  expect(await storedTexts(page)).toEqual([text, assetOf(3)].sort());
  await page.evaluate(() => drafts.document.undo());
  expect(await storedTexts(page)).toContain(assetOf(8));
  expect(await page.evaluate((key) => localStorage.getItem(key), key)).toBe(value);
});
