import { expect, test } from "@jest/globals";
import { parse } from "jsonc-parser";
import { useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();
const ASSET = `{
  "rigs": {
    // Behind the hero.
    "follow": {
      "nodes": [
        { "type": "BoomArm", "length": 4, "minLength": 2 },
        { "type": "Occlusion" }
      ]
    }
  }
}`;

test("a state machine is built in the graph with no JSON typed, and mistakes are pointed out", async () => {
  const viewport = { width: 920, height: 560 };
  const { page, problems } = await browser.openFixture(new URL("editor.fixture.ts", import.meta.url), { viewport });
  await page.evaluate(async (text) => {
    await fixture.start(false);
    window.player = cameras.push(text, { target: hero });
    fixture.showEditor(cameras);
    step();
  }, ASSET);
  const part = (path) => page.locator(`#graph [data-path="${path}"]`).first();
  const running = async () => parse(await page.evaluate(() => JSON.stringify(player.asset)));
  /** Presses a key, and answers each menu that follows. */
  const run = async (key, ...answers) => {
    await page.keyboard.press(key);
    for (const answer of answers) {
      await page.keyboard.insertText(answer);
      await page.keyboard.press("Enter");
    }
  };

  const [bar, tabs] = [
    await page.locator("#graph-tools").boundingBox(),
    await page.getByRole("tab", { name: "Text" }).boundingBox(),
  ];
  const lastTool = await page.getByRole("button", { name: "Enlarge the graph" }).boundingBox();
  expect(bar.x).toBeGreaterThanOrEqual(tabs.x + tabs.width);
  expect(lastTool.x + lastTool.width).toBeLessThanOrEqual(viewport.width);

  await part("rigs.follow").click();
  await run("Control+d");
  await run("F2", "follow");
  expect(await page.locator(".graph-refusal").textContent()).toBe('There is already a rig named "follow".');
  await run("Control+a", "aim");
  await run("n", "param", "bool", "aiming");
  await part("director").click({ button: "right" });
  await page.getByRole("option", { name: "Change type" }).click();
  await page.getByRole("option", { name: "StateMachine" }).click();
  await run("a", "aim");
  await run("c", "follow", "!aiming");
  await part("director.states.follow").dragTo(part("director.states.aim"));
  await page.getByRole("option", { name: "aiming", exact: true }).click();
  await run("n", "rig", "spare");
  await run("Delete");
  await part("parameters.aiming").dblclick();
  await run("Control+a", "__proto__");
  expect((await running()).director.states).toEqual({
    follow: { rig: "follow", next: [{ to: "aim", when: "__proto__" }] },
    aim: { rig: "aim", next: [{ to: "follow", when: "!__proto__" }] },
  });
  await page.evaluate(() => ["aiming", "__proto__"].forEach((name) => player.set(name, true)));
  expect(await page.locator(".notice").textContent()).toContain('The game still uses the parameter "aiming"');
  await page.evaluate(() => {
    const file = { write() {}, close() {} };
    window.showSaveFilePicker = async () => ({ name: "hero.json", createWritable: async () => file });
  });
  await run("Control+s");
  await page
    .locator(".notice.warning", { hasText: 'Saved "hero.json". The game still uses the parameter "aiming"' })
    .waitFor();
  await page.waitForFunction(
    () =>
      step() &&
      document.querySelector("camera-editor").shadowRoot.querySelector('.live[data-path="director.states.aim"]'),
  );
  expect(await page.locator(".graph-row.live").count()).toBe(1);

  await part("rigs.aim.nodes[0]").click();
  await page.getByRole("spinbutton", { name: "length", exact: true }).fill("1");
  await page.keyboard.press("Enter");
  await part("rigs.aim.nodes[0]").click();
  await run("ArrowRight");
  await run("Shift+ArrowLeft");
  expect(await page.locator(".graph-part.warned").allTextContents()).toEqual(["Occlusion", "BoomArm"]);
  expect(await page.locator(".graph-issue").textContent()).toContain("1 of 2 · Occlusion has no arm");
  await page.getByRole("tab", { name: "Text" }).click();
  expect(await page.locator(".code-status").textContent()).toBe("Live, with 2 warnings");
  await page.locator(".code-warning").last().click();
  expect(await page.locator(".cm-lintRange-warning").allTextContents()).toContain("1");

  await page.getByRole("tab", { name: "Graph" }).click();
  await page.evaluate(() => void cameras.push({ rigs: { bow: { nodes: [] } } }, { parent: player }));
  const note = (isHidden) =>
    page.waitForFunction(
      (isHidden) =>
        step() && document.querySelector("camera-editor").shadowRoot.querySelector(".graph-note").hidden === isHidden,
      isHidden,
    );
  await note(false);
  await page.getByRole("combobox", { name: "Context" }).selectOption({ label: "1: bow" });
  await note(true);
  await page.getByRole("button", { name: "Reset", exact: true }).click();
  expect(await page.locator(".notice").textContent()).toContain("nothing to reset");
  expect(problems).toEqual([expect.stringContaining("there is no physics")]);
});
