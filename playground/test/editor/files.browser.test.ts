import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";
import { play } from "../play.js";
import { EDITOR, selectText, textOf } from "./editing.js";

const browser = useBrowser();
const KEPT_LINK = new URL(readFileSync(new URL("../../../fixtures/v1/share-link.txt", import.meta.url), "utf8"));

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const notice = (page, text) => page.locator("#notices").getByText(text).waitFor();
const stored = (page) => page.evaluate(() => localStorage.getItem("gameplay-cameras/draft/1/example"));
const armOf = async (page) => (await play(page, 1, [], 10)).arm;

const sources = (page) => page.getByLabel("Whose asset");
const shownSource = (page) => sources(page).locator(":checked").textContent();

async function reload(page) {
  await page.reload();
  await page.waitForFunction(() => window.game);
}

async function type(page, before, word, replacement) {
  await selectText(page, before, word);
  await page.keyboard.insertText(replacement);
}

const drop = (page, name, text) =>
  page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector(".cm-content").dispatchEvent(event);
    },
    [name, text],
  );

test("a draft survives reloads, bad links, the edit of a good one and Reset, and the picker leads back to it", async () => {
  const { page, problems } = await browser.openPlayground(EDITOR);
  await type(page, '"length": ', "4", "3");
  await type(page, '"', "Lag", "Lga");
  const [draft, saved] = [await textOf(page), await stored(page)];

  await page.evaluate((hash) => history.replaceState(null, "", hash), KEPT_LINK.hash.slice(0, -20));
  await reload(page);
  await notice(page, "damaged");
  expect(await textOf(page)).toBe(draft);
  expect(await page.locator(".cm-lintRange-error").allTextContents()).toEqual(['"Lga"']);
  expect(await armOf(page)).toBeCloseTo(3, 2);

  const follow = (hash) => page.evaluate((hash) => (location.hash = hash), hash);
  await follow(`#asset=1.${deflateSync(Buffer.alloc(20e6, " ")).toString("base64url")}`);
  await notice(page, "limit of 5 MB");
  await follow("#asset=2.AAAA");
  await notice(page, "newer editor");
  expect(await textOf(page)).toBe(draft);

  await follow(KEPT_LINK.hash);
  await notice(page, "Your draft is kept");
  expect(await page.locator(".cm-content").textContent()).toContain("<img src=x onerror=alert(1)>");
  expect(await shownSource(page)).toBe("Shared asset");
  expect(await page.locator("img[src=x]").count()).toBe(0);
  expect(await stored(page)).toBe(saved);
  await click(page, "Undo");
  expect(await textOf(page)).toBe(draft);
  await click(page, "Redo");
  expect(JSON.parse(await stored(page)).text).toBe(draft);
  await type(page, '"length": ', "2.5", "2");
  const editOfLink = await textOf(page);
  expect(new URL(page.url()).hash).toBe("");
  await reload(page);
  expect(await textOf(page)).toBe(editOfLink);

  await click(page, "Reset");
  await reload(page);
  expect(await shownSource(page)).toBe("Scene's own asset");
  for (const [index, text] of [editOfLink, draft].entries()) {
    await sources(page).selectOption({ index });
    expect([await shownSource(page), await textOf(page)]).toEqual([expect.stringMatching(/^Your draft, /), text]);
  }
  expect(await stored(page)).toBe(saved);
  expect(problems).toEqual([]);
});

test("files open, save and are refused with storage blocked, and a link carries the asset to a phone", async () => {
  const blockStorage = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  const { page, problems } = await browser.openPlayground({
    ...EDITOR,
    viewport: { width: 1280, height: 600 },
    beforeLoad: (page) => page.addInitScript(blockStorage),
  });
  await type(page, '"length": ', "4", "2.5 /* près */");
  await notice(page, "The draft cannot be kept");
  const draft = await textOf(page);

  await drop(page, "package.json", '{ "name": "game" }');
  await notice(page, '"package.json" cannot be opened. It is no camera asset');
  await drop(page, "<img src=x>.png", "");
  await notice(page, '"<img src=x>.png" cannot be opened');
  expect(await textOf(page)).toBe(draft);
  await drop(page, "faulty.json", draft.replace("Lag", "Lga"));
  await notice(page, "Its problems are marked");
  expect(await page.locator(".cm-lintRange-error").allTextContents()).toEqual(['"Lga"']);

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Open")]);
  const buffer = Buffer.from(`\ufeff${draft.replaceAll("\n", "\r\n")}`, "utf16le");
  await chooser.setFiles({ name: "mine.json", mimeType: "application/json", buffer });
  await notice(page, 'Opened "mine.json"');
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save")]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual(["mine.json", draft]);

  await click(page, "New");
  expect(await page.getByRole("link", { name: "Its scene" }).first().getAttribute("href")).toContain("third-person");
  await page.getByTitle("Start from StateMachine").click();
  expect(JSON.parse(await textOf(page)).director.type).toBe("StateMachine");
  await click(page, "Undo");
  expect(await textOf(page)).toBe(draft);

  await click(page, "Share");
  const link = new URL(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await page.close();
  const phone = await browser.openPlayground({
    path: `${link.search}&manual${link.hash}`,
    viewport: { width: 360, height: 640 },
  });
  expect(await textOf(phone.page)).toBe(draft);
  expect(await armOf(phone.page)).toBeCloseTo(2.5, 2);
  expect(await phone.page.locator(".cm-editor").count()).toBe(0);
  expect([...problems, ...phone.problems]).toEqual([]);
});
