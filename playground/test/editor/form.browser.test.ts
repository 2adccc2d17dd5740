import { expect, test } from "@jest/globals";
import { parse } from "jsonc-parser";
import { useBrowser } from "../../../test-support/browser/index.js";
import { play } from "../play.js";

const browser = useBrowser();
const ODD = "<img src=x onerror=alert(1)>";
const ASSET = `{
  "parameters": {
    "aiming": false,
    "kick": { "type": "trigger" },
    "wide": { "default": 60, "min": 30, "max": 90, "description": "\`</script>" },
    "__proto__": [0, 1, 0]
  },
  "director": { "type": "state-machine", "states": {
    "calm": { "rig": "follow", "next": [{ "to": "hit", "when": "kick" }] },
    "hit": { "rig": "${ODD}" }
  } },
  "transitions": [{ "to": "follow" }],
  "rigs": {
    "follow": { "nodes": [
      { "type": "Offset", "offset": [0, 1.5, 0] },
      // The arm.
      { "type": "boom_arm", "length": 4 /* metres */ },
      { "type": "Lens", "fov": "aiming ? 20 : wide" }
    ] },
    "${ODD}": { "nodes": [{ "type": "Lens", "fov": "wide + 1" }] },
    "__proto__": { "nodes": [] }
  }
}`;

async function open(panel) {
  const { page, problems } = await browser.openPlayground({ viewport: { width: 1000, height: 600 } });
  await page.waitForFunction(() => window.workspace);
  const selection = await page.evaluate(() => window.workspace.selection);
  await page.evaluate((text) => window.workspace.document.replace(text), ASSET);
  const text = () => page.evaluate(() => window.workspace.document.text);
  const role = (role, name) => page.locator(panel).getByRole(role, { name, exact: true });
  return { page, problems, selection, text, role };
}

/** Drags from a share of a control's width, by so many pixels. */
async function drag(page, control, share, right, down) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  await page.mouse.move(x + width * share, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * share + right, y + height / 2 + down, { steps: 4 });
  await page.mouse.up();
}

test("a transition's form offers a merge and a way round", async () => {
  const { page, problems, text, role } = await open("#form");
  await page.evaluate(
    (text) => {
      window.workspace.document.replace(text);
      window.workspace.select(["transitions", 0]);
    },
    ASSET.replace('{ "to": "follow" }]', '{ "blend": {} }]'),
  );
  await role("switch", "merge").click();
  await role("combobox", "blend path").selectOption("around");
  expect(parse(await text()).transitions).toEqual([{ blend: { path: "around" }, merge: true }]);
  expect(problems).toEqual([]);
});

test("the form, the text and the camera stay in step", async () => {
  const { page, problems, selection, text, role } = await open("#form");
  const select = (...path) => page.evaluate((path) => window.workspace.select(path), path);
  const data = async () => parse(await text());
  const node = async (index) => (await data()).rigs.follow.nodes[index];
  expect(selection).toEqual(["rigs", "follow", "nodes", 2]);

  await select("rigs", "follow", "nodes", 1);
  await drag(page, role("slider", "length"), 0.4, -12, 0);
  const { length } = await node(1);
  expect(length).toBeLessThan(3);
  expect(await text()).toBe(ASSET.replace("4 /*", `${length} /*`));
  expect((await play(page, 1)).arm).toBeCloseTo(length, 2);
  await page.keyboard.press("Control+z");
  expect(await text()).toBe(ASSET);

  await page.locator("#code").getByText("metres").click();
  await page.evaluate(() => {
    const { document } = window.workspace;
    document.dispatch([document.state.update({ selection: { anchor: document.text.indexOf(" /* metres") } })]);
  });
  await page.keyboard.type(".5");
  expect(await role("spinbutton", "length").inputValue()).toBe("4.5");

  await role("spinbutton", "minLength").pressSequentially("-1.25");
  expect(await page.locator("#form .row:has(.fault:not(:empty)) .name").allTextContents()).toEqual(["minLength"]);
  await role("spinbutton", "minLength").fill("1.25");
  expect((await node(1)).minLength).toBe(1.25);
  await role("button", "Reset minLength").click();
  await role("spinbutton", "shoulder y").fill("0.2");
  expect(await node(1)).toEqual({ type: "boom_arm", length: 4.5, shoulder: [0, 0.2] });

  await role("combobox", "Write length as").selectOption("Curve");
  const handles = page.locator("#form circle");
  await drag(page, handles.first(), 0.5, 0, 15);
  const [[x, y], last] = (await node(1)).length.curve;
  expect([x, last]).toEqual([0, [10, 4.5]]);
  expect(y).toBeLessThan(4);
  await play(page, 0.1);
  await page.locator("#form output", { hasText: String(y) }).waitFor();
  // The line is flat before its first point, at that point's height.
  const line = await page.locator("#form polyline").getAttribute("points");
  expect(Number(line.split(/[ ,]/)[1])).toBeCloseTo(Number(await handles.first().getAttribute("cy")), 6);
  await page.keyboard.press("Control+z");
  expect((await node(1)).length.curve[0]).toEqual([0, 4.5]);
  for (const key of ["Enter", "ArrowUp"]) await page.keyboard.press(key);
  expect((await node(1)).length.curve[1]).toEqual([5, 4.51]);
  await page.keyboard.press("Delete");
  expect(await handles.count()).toBe(2);

  await select("transitions", 0);
  await role("combobox", "blend type").selectOption("Linear");
  expect((await data()).transitions).toEqual([{ to: "follow", blend: { type: "Linear" } }]);
  await select("director", "states", "calm");
  await role("button", "Remove next 1").click();
  await role("combobox", "rig").selectOption(ODD);
  expect((await data()).director.states.calm).toEqual({ rig: ODD, next: [] });
  await select("rigs", ODD, "nodes", 0);
  await play(page, 0.1);
  await page.locator("#form output", { hasText: "61" }).waitFor();
  await select("rigs", "__proto__");
  await role("button", "Add to tags").click();
  await role("textbox", "tags 1").pressSequentially("calm");
  expect(await text()).toContain('"__proto__": { "nodes": [], "tags": ["calm"] }');
  expect(await page.locator("#form-panel img").count()).toBe(0);
  expect(problems).toEqual([]);
});

test("a pinned parameter holds against the level until it is released, and a trigger fires", async () => {
  const { page, problems, text, role } = await open("#parameters");
  const values = (name) => page.evaluate((name) => window.game.play.contexts.map((each) => each.get(name)), name);
  const edit = (from, to) => page.evaluate((text) => window.workspace.document.replace(text), ASSET.replace(from, to));

  await role("switch", "aiming").check();
  expect((await play(page, 1)).fov).toBeCloseTo(20, 3);
  expect(await text()).toBe(ASSET);
  await edit("? 20", "? 25");
  expect((await play(page, 0.1)).fov).toBeCloseTo(25, 3);
  expect(new Set(await values("aiming"))).toEqual(new Set([true]));
  await role("button", "Pin aiming").click();
  await role("spinbutton", "wide").fill("75");
  await role("spinbutton", "__proto__ z").fill("2");
  expect((await values("__proto__"))[0]).toEqual([0, 1, 2]);
  expect((await play(page, 0.1)).fov).toBeCloseTo(75, 3);

  await page.getByRole("button", { name: "Release all" }).click();
  expect(await role("spinbutton", "wide").inputValue()).toBe("60");
  await edit('"default": 60', '"default": 50');
  expect((await play(page, 0.1)).fov).toBeCloseTo(50, 3);

  await role("button", "Fire kick").click();
  expect((await play(page, 1)).fov).toBeCloseTo(51, 3);

  await role("switch", "aiming").check();
  await page.evaluate(() => window.workspace.document.replace('{ "rigs": { "bare": { "nodes": [] } } }'));
  await play(page, 0.1);
  expect(await page.locator("#parameters").textContent()).toContain("no parameters");
  expect(problems).toEqual([]);
});
