import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { block, SPRING_ARM, strip } from "../../../packages/cli/test/surveyLevels.js";
import { readLevel } from "../../../packages/level/src/index.js";
import { sources } from "../../../packages/level/test/files.js";
import { survey } from "../../../packages/survey/src/index.js";
import { writeReport } from "../../../packages/survey/src/report/index.js";
import { root } from "../../../scripts/project.js";
import { useBrowser } from "../../../test-support/browser/index.js";
import { playgroundSite } from "../../../test-support/browser/playgroundSite.js";
import { createGlb } from "../../../test-support/glb.js";
import { havok } from "../../../test-support/havokScene.js";

const browser = useBrowser();
const TRAP = "</script><img src=x onerror=alert(1)>";
const FIXTURE = join(root, "fixtures/v1/survey-place.json");

/** What the playground shows: its level, its frame, and where the camera is. */
const shownIn = (tab) =>
  tab.evaluate(() => {
    const { game } = window;
    let camera;
    game.scene.onAfterDrawPhaseObservable.addOnce(() => (camera = game.scene.activeCamera.globalPosition.asArray()));
    game.step(0);
    const meshes = game.scene.getMeshByName("level").getChildMeshes();
    return {
      title: game.level.title,
      meshes: meshes.map(({ name }) => name),
      frame: document.querySelector("#timeline input").valueAsNumber,
      camera,
      note: document.querySelector("#timeline .note").textContent,
    };
  });

test("a report's place opens in the playground, on its level at its moment, and names stay text", async () => {
  const level = await readLevel(createGlb(strip(block(TRAP, -10))), sources);
  const result = survey(havok, level, [{ name: TRAP, source: SPRING_ARM }], { recordings: 1 });
  const [place] = result.findings[0].places;
  const site = await playgroundSite();
  site.set("report.html", await writeReport({ levelName: TRAP, level, survey: result }));
  const viewport = { width: 1000, height: 600 };
  const { page, problems } = await browser.openSite(site, { path: "report.html", viewport, deviceScaleFactor: 0.5 });
  expect(await page.locator("li code").first().textContent()).toBe(TRAP);
  expect(await page.locator("h1").textContent()).toContain(TRAP);
  expect(await page.locator("img").count()).toBe(0);

  await page.getByLabel("Playground").fill(new URL("./?manual&level=example", page.url()).href);
  const opening = page.waitForEvent("popup");
  await page.getByRole("button", { name: "Open in the playground" }).click();
  const tab = await opening;
  await page
    .getByRole("status")
    .getByText(/It is open|cannot open/)
    .waitFor();
  expect(await shownIn(tab)).toEqual({
    title: TRAP,
    meshes: ["floor", TRAP],
    frame: place.recording.frame,
    camera: place.camera.map((each) => expect.closeTo(each, 2)),
    note: "",
  });
  expect(await tab.locator("#notices").textContent()).toContain(TRAP);
  expect(await tab.locator("img[src=x]").count()).toBe(0);

  // Reports are kept, so what an older one posts must go on opening.
  const stored = JSON.parse(readFileSync(FIXTURE, "utf8"));
  const post = async (message, notice) => {
    await tab.evaluate(() => void (opener.playground = window));
    await page.evaluate((message) => window.playground.postMessage(message, "*"), message);
    await tab.locator("#notices").getByText(notice).waitFor();
  };
  await post(stored, /Place 1 of arm.json|cannot be opened/);
  const shown = await shownIn(tab);
  expect(shown).toMatchObject({ title: "strip.glb", meshes: ["floor", "pillar"], frame: stored.frame });
  // Where the survey that made the fixture said that the camera was.
  expect(shown.camera).toEqual([-10.23, 1.86, -1.36].map((each) => expect.closeTo(each, 1)));

  await post({ ...stored, version: 2 }, "its format is 2");
  await page.getByRole("status").getByText("The report is newer than this playground").waitFor();
  await post({ ...stored, triangles: stored.triangles.slice(0, 40) }, "The report is damaged");
  expect(await shownIn(tab)).toEqual(shown);
  expect(problems).toEqual([]);
});
