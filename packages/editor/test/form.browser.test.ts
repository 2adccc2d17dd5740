import { expect, test } from "@jest/globals";
import { parse } from "jsonc-parser";
import { useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();
const ASSET = `{
  "parameters": { "lift": 0.7 /* metres */, "low": false, "spare": 1 },
  "director": { "type": "StateMachine", "states": { "calm": { "rig": "follow" }, "busy": { "rig": "mixed" } } },
  "transitions": [{ "to": "wide" }],
  "layers": { "visual": ["tint"] },
  "zones": { "cave": { "center": [0, 0, 0], "size": [4, 4, 4] } },
  "rigs": {
    "follow": { "nodes": [{ "type": "BoomArm", "length": 4 }, { "type": "Lens", "fov": 60 }] },
    "idle": { "tags": ["wide"], "nodes": [
      { "type": "BoomArm", "length": "1 + lift", "when": "low || inside('far')" },
      { "type": "Lens", "fov": { "of": "lift", "curve": [
        // Still.
        [0, 40],
        // Raised.
        [0.7, 55],
        [2, 70] // Highest.
      ] } }
    ] },
    "mixed": { "nodes": [{ "type": "Mix", "value": "lift", "rigs": [{ "rig": "follow", "at": 0 }, { "rig": "idle", "at": 1 }] }] },
    "tint": { "nodes": [] }
  }
}`;

let page, problems;
const role = (role, name, panel = "#form") => page.locator(panel).getByRole(role, { name, exact: true });
const text = () => page.evaluate(() => window.workspace.document.text);
const data = async () => parse(await text());
const select = (...path) => page.evaluate((path) => window.workspace.select(path), path);
const fault = async () => (await page.locator("#form .fault").allTextContents()).join("");
const typeOver = async (box, keys) => {
  await box.selectText();
  await page.keyboard.type(keys);
};
async function start(...path) {
  await page.evaluate((text) => window.workspace.document.replace(text), ASSET);
  await select(...path);
}
async function expectValid() {
  expect(await page.evaluate(() => window.workspace.document.issues)).toEqual([]);
  expect([await fault(), problems]).toEqual(["", []]);
}

/** A field of a rig that is not running keeps its value when it is written in another way. */
async function keepsValuesAcrossNotations() {
  await start("rigs", "idle", "nodes", 0);
  const node = async (index) => (await data()).rigs.idle.nodes[index];
  const flat = { of: "target.speed", curve: [0, 10].map((x) => [x, 1.7]) };
  for (const [way, value] of [
    ["Curve", flat],
    ["Number", 1.7],
    ["Expression", "1.7"],
  ]) {
    await role("combobox", "Write length as").selectOption(way);
    expect((await node(0)).length).toEqual(value);
  }
  await role("combobox", "Write when as").selectOption("Switch");
  expect((await node(0)).when).toBe(false);
  await select("rigs", "idle", "nodes", 1);
  await role("combobox", "Write fov as").selectOption("Number");
  expect((await node(1)).fov).toBe(55);
  await expectValid();
}

/** What would be a fault stays in its box, and Ctrl+Z takes back only the typing. */
async function refusesFaultsAndUndoesTyping() {
  await start("rigs", "follow", "nodes", 1);
  await typeOver(role("spinbutton", "fov"), "500");
  await page.keyboard.press("Control+s");
  expect(await page.locator(".notice.warning").textContent()).toContain('"fov" was refused');
  expect(await text()).toBe(ASSET);
  await page.keyboard.press("Tab");
  expect([await text(), await role("spinbutton", "fov").inputValue()]).toEqual([ASSET, "500"]);
  expect(await fault()).toContain("500");

  await select("rigs", "idle", "nodes", 0);
  const box = role("textbox", "length");
  await typeOver(box, "lift *");
  expect(await box.getAttribute("aria-invalid")).toBe("true");
  expect(await text()).not.toContain("lift *");
  await page.keyboard.type(" 3");
  const typed = ASSET.replace("1 + lift", "lift * 3");
  expect(await text()).toBe(typed);
  for (let count = 0; count < 2; count++) await page.keyboard.press("Control+z");
  expect([await text(), await box.inputValue()]).toEqual([ASSET, "1 + lift"]);
  await page.keyboard.press("Control+Shift+z");
  expect(await text()).toBe(typed);

  const lift = role("spinbutton", "lift", "#parameters");
  await typeOver(lift, "25");
  for (let count = 0; count < 2; count++) await page.keyboard.press("Control+z");
  expect([await text(), await lift.inputValue()]).toEqual([typed, "0.7"]);
  expect(await role("button", "Pin lift", "#parameters").textContent()).toBe("Pin");
  await page.evaluate(() => window.workspace.document.undo());
  expect(await text()).toBe(ASSET);
  await expectValid();
}

/** Lists grow validly, and a curve's comments stay with their points. */
async function growsListsAndKeepsComments() {
  await start("rigs", "idle", "nodes", 1);
  await page.locator("#form circle").first().press("Enter");
  expect(await text()).toMatch(/\[0, 40\],\s+\[0.35, [\d.]+\],\s+\/\/ Raised.\s+\[0.7, 55\]/);
  await page.keyboard.press("Delete");
  expect(await text()).toBe(ASSET);

  await select("rigs", "mixed", "nodes", 0);
  await role("button", "Add to rigs").click();
  await select("director", "states", "calm");
  await role("button", "Add to next").click();
  await select("transitions", 0);
  await role("combobox", "blend type").selectOption("Curve");
  const { rigs, director, transitions } = await data();
  expect(rigs.mixed.nodes[0].rigs).toHaveLength(3);
  expect(director.states.calm.next).toEqual([{ to: "busy", when: false }]);
  expect(transitions[0].blend.type).toBe("Curve");
  await expectValid();
}

/** Parameters, zones, layer entries and rigs are edited without the text. */
async function editsDeclarations() {
  await start();
  await role("button", "Open parameters lift").click();
  await role("spinbutton", "max").fill("3");
  await role("textbox", "Name").fill("rise");
  await page.keyboard.press("Enter");
  expect(await role("textbox", "Name").and(page.locator(":focus")).inputValue()).toBe("rise");
  await page.keyboard.press("Control+z");
  expect(await role("textbox", "Name").inputValue()).toBe("lift");
  await role("textbox", "Name").fill("rise");
  await page.keyboard.press("Tab");
  expect(await page.locator("#form :focus").count()).toBe(1);
  await role("spinbutton", "default").fill("2");
  expect(await text()).toContain('"rise": { "default": 2, "max": 3 } /* metres */');
  expect(await text()).toContain('"1 + rise"');
  await select("parameters", "spare");
  await role("combobox", "type").selectOption("trigger");
  await select("zones", "cave");
  await role("combobox", "shape").selectOption("sphere");
  await select("layers", "visual", 0);
  await role("combobox", "Write when as").selectOption("Expression");
  await role("textbox", "when").fill("low");
  await select("rigs", "idle");
  await role("textbox", "tags 1").fill("broad");
  await role("spinbutton", "duration").fill("2");

  const { parameters, zones, layers, rigs, transitions } = await data();
  expect(parameters.spare).toEqual({ type: "trigger" });
  expect(zones.cave).toEqual({ center: [0, 0, 0], radius: 2 });
  expect(layers.visual).toEqual([{ rig: "tint", when: "low" }]);
  expect(rigs.idle).toMatchObject({ tags: ["broad"], duration: 2 });
  expect(transitions).toEqual([{ to: "broad" }]);
  await expectValid();
}

// One test, as a page takes seconds to open.
test("the form keeps values, comments and validity through every kind of edit", async () => {
  ({ page, problems } = await browser.openPlayground({
    path: "?manual&level=example",
    viewport: { width: 1000, height: 600 },
  }));
  await page.waitForFunction(() => window.workspace);
  await keepsValuesAcrossNotations();
  await refusesFaultsAndUndoesTyping();
  await growsListsAndKeepsComments();
  await editsDeclarations();
});
