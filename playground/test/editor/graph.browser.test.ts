import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();
const viewport = { width: 1000, height: 600 };

const ASSET = `{
  "parameters": { "aiming": false, "zero": 0 },
  "director": { "type": "priority-queue", "entries": [
    { "rig": "follow" },
    { "priority": 1, "when": "aiming", "director": { "type": "StateMachine", "states": { "close": { "rig": "aim" } } } }
  ] },
  "transitions": [{ "blend": { "type": "Linear", "duration": 1 } }],
  "rigs": {
    "follow": { "nodes": [
      // Up to the head.
      { "type": "Offset", "offset": [0, 1.5, 0] },
      { "type": "boom_arm", "length": 4 }, // The arm.
      { "type": "Lens", "fov": 30, "when": "aiming || zero > 1" }
    ] },
    "aim": { "enter": [{ "orientation": "keep" }], "nodes": [{ "type": "Rig", "rig": "follow" }] }
  }
}`;

async function openGraph() {
  const { page, problems } = await browser.openPlayground({ viewport });
  const load = (text) => page.evaluate((text) => window.workspace.document.replace(text), text);
  await load(ASSET);
  return {
    page,
    problems,
    load,
    part: (path) => page.locator(`#graph [data-path="${path}"]`),
    tool: (name) => page.locator("#graph-tools").getByRole("button", { name }),
    state: () =>
      page.evaluate(() => {
        const { document: asset, selection } = window.workspace;
        const nodes = [...document.querySelectorAll('.graph-node[data-path^="rigs.follow"] span')];
        return {
          text: asset.text,
          issues: asset.issues,
          selection,
          order: nodes.map((node) => node.textContent).join(),
        };
      }),
  };
}

test("nodes are added, moved, disabled and deleted in the graph, with comments kept and one undo each", async () => {
  const { page, problems, part, tool, state } = await openGraph();
  const node = (index) => ["rigs", "follow", "nodes", index];

  await part("rigs.follow.nodes[0]").click();
  await tool("+ Node").click();
  await page.keyboard.type("spl");
  await page.keyboard.press("Enter");
  expect(await state()).toMatchObject({ order: "Offset,Spline,BoomArm,Lens", selection: node(1), issues: [] });

  await page.keyboard.press("Shift+ArrowRight");
  expect(await state()).toMatchObject({ order: "Offset,BoomArm,Spline,Lens", selection: node(2) });
  await page.keyboard.press("Control+z");
  expect(await state()).toMatchObject({ order: "Offset,Spline,BoomArm,Lens", selection: node(1) });
  await page.keyboard.press("Delete");
  expect(await state()).toMatchObject({ text: ASSET, selection: ["rigs", "follow"] });

  await part("rigs.follow.nodes[0]").dragTo(part("rigs.follow.nodes[2]"));
  const dragged = await state();
  expect(dragged).toMatchObject({ order: "BoomArm,Lens,Offset", selection: node(2), issues: [] });
  expect(dragged.text).toMatch(/4 }, \/\/ The arm\.\n.*"Lens".*\n *\/\/ Up to the head\.\n.*"Offset"/);
  await page.keyboard.press("Control+z");
  expect((await state()).text).toBe(ASSET);

  await part("rigs.follow.nodes[2]").click();
  await tool("Edit").click();
  await page.getByRole("option", { name: "Disable" }).click();
  expect((await state()).text).toContain('"when": "false && (aiming || zero > 1)"');
  await page.keyboard.press("d");
  expect((await state()).text).toBe(ASSET);

  for (const name of ["__proto__", "constructor", "<img src=x onerror=alert(1)>"]) {
    await tool("+ New").click();
    await page.keyboard.press("Enter");
    await page.keyboard.insertText(name);
    await page.keyboard.press("Enter");
    expect(await state()).toMatchObject({ selection: ["rigs", name], issues: [] });
    expect(await page.locator("#graph [aria-current]").textContent()).toBe(name);
  }
  expect(await page.locator("#graph img").count()).toBe(0);
  expect(problems).toEqual([]);
});

test("the graph lights what runs, marks faults, outlasts broken text, and pans and zooms", async () => {
  const { page, problems, load, part, tool, state } = await openGraph();
  /** Runs the cameras alone, as the level would set `aiming` itself. */
  const run = (aiming, seconds) =>
    page.evaluate(
      async ([aiming, seconds]) => {
        const { game } = window;
        game.play.context.set("aiming", aiming);
        game.cameras.update(seconds);
        game.step(0);
        await new Promise((resolve) => setTimeout(resolve, 100));
        const all = (selector) => [...document.querySelectorAll(selector)];
        const lit = all(".graph-part.live").map(({ dataset }) => dataset.path);
        return { lit, weights: all(".graph-weight").map(({ textContent }) => textContent) };
      },
      [aiming, seconds],
    );

  expect(await run(false, 2)).toEqual({
    lit: ["director.entries[0]", "rigs.follow.nodes[0]", "rigs.follow.nodes[1]"],
    weights: ["100%", "0%"],
  });
  const blending = await run(true, 0.25);
  expect(blending.weights).toEqual(["75%", "25%"]);
  expect(blending.lit.slice(0, 2)).toEqual(["director.entries[1]", "director.entries[1].director.states.close"]);
  expect(blending.lit).toContain("rigs.follow.nodes[2]");

  await part("director.entries[1].director.states.close").click();
  expect((await state()).selection).toEqual(["director", "entries", 1, "director", "states", "close"]);
  await part("rigs.aim.enter[0]").click();
  expect((await state()).selection).toEqual(["rigs", "aim", "enter", 0]);
  await page.evaluate(() => window.workspace.select(["rigs", "follow", "nodes", 1, "length"]));
  expect(await page.locator("#graph [aria-current]").textContent()).toBe("BoomArm");

  await load(ASSET.replace('"length": 4', '"length": "1 / zero"'));
  expect((await run(false, 2)).weights[0]).toBe("failing");
  await load(ASSET.replace('"length"', '"lenght"'));
  expect(await page.locator("#graph .faulty").getAttribute("title")).toContain('Did you mean "length"?');
  expect(await page.locator("#graph .faulty").textContent()).toBe("BoomArm");

  const description = "`</script><img src=x>";
  await load(
    JSON.stringify({
      rigs: { a: { description, nodes: [{ type: "Mix", value: 0, rigs: [{ rig: "b" }] }] }, b: { nodes: [] } },
    }),
  );
  expect(await part("rigs.a").getAttribute("title")).toBe(description);
  expect(await page.locator("#graph path.uses").count()).toBe(1);
  for (const odd of [
    {},
    { rigs: [1], layers: [[2]], director: { type: "Single", director: { type: "Single", director: null } } },
    { rigs: { a: null, b: { nodes: [3, { type: "Rig", rig: "b" }] } }, transitions: [null], director: 4 },
  ]) {
    await load(JSON.stringify(odd));
    expect(await page.locator(".graph-rig").count()).toBe(
      Array.isArray(odd.rigs) ? 0 : Object.keys(odd.rigs ?? {}).length,
    );
  }

  await load(ASSET);
  await part("rigs.follow.nodes[1]").click();
  await load(ASSET.slice(0, 200));
  expect((await state()).order).toBe("Offset,BoomArm,Lens");
  expect([await tool("Edit").isDisabled(), await page.locator(".graph-banner").isVisible()]).toEqual([true, true]);
  await load(ASSET);
  expect([await tool("Edit").isDisabled(), await page.locator(".graph-banner").isVisible()]).toEqual([false, false]);

  const box = () => page.locator(".graph-content").boundingBox();
  const [fitted, frame] = [await box(), await page.locator("#graph").boundingBox()];
  await page.mouse.move(frame.x + 3, frame.y + 3);
  await page.mouse.down();
  await page.mouse.move(frame.x + 43, frame.y + 3);
  await page.mouse.up();
  expect((await box()).x).toBeCloseTo(fitted.x + 40, 1);
  await page.dispatchEvent(".graph-viewport", "wheel", { deltaY: -200 });
  expect((await box()).width).toBeGreaterThan(fitted.width * 1.2);
  await tool("Fit").click();
  expect(await box()).toEqual(fitted);
  await tool("Enlarge the graph").click();
  expect((await box()).width).toBeGreaterThan(fitted.width * 1.2);
  expect(problems).toEqual([]);
});
