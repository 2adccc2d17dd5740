import { expect, test } from "@jest/globals";
import { createGlb } from "../../../test-support/glb.js";
import { havok } from "../../../test-support/havokScene.js";
import { block, box, floor, spawn, SPRING_ARM, strip } from "../../cli/test/surveyLevels.js";
import { readLevel } from "../../level/src/index.js";
import { sources } from "../../level/test/files.js";
import { survey } from "../src/index.js";
import { writeReport } from "../src/report/index.js";

async function report(nodes, assets, options = {}) {
  const level = await readLevel(createGlb(nodes), sources);
  const named = Object.entries(assets).map(([name, source]) => ({ name, source }));
  const result = survey(havok, level, named, { recordings: 0, fps: 20, ...options });
  return writeReport({ levelName: "level.glb", level, survey: result });
}

test.each([
  ["over", 0, 2],
  ["beside", 8, 1],
])("a deck %s the ground, at x = %s, makes %s maps", async (_, x, maps) => {
  const starts = [
    [0, 0, 0],
    [x, 4, 0],
  ];
  const page = await report(
    [floor(6, 6), spawn(0, 0), box("deck", [x, 3.9, 0], [4, 0.2, 4])],
    { SPRING_ARM },
    { starts },
  );
  expect(page.match(/<svg\s+class="map"/g)).toHaveLength(maps);
});

test("a comparison says which places the other asset has too", async () => {
  const overhead = {
    rigs: { main: { nodes: [{ type: "BoomArm", length: 12, pitch: 89, minPitch: 89, maxPitch: 89 }] } },
  };
  const level = strip(block("west", -10));
  const same = await report(level, { a: SPRING_ARM, b: SPRING_ARM });
  expect(same).toContain("Also with b, as place 1");
  expect(same).not.toContain("Only this asset");
  expect(await report(level, { a: SPRING_ARM, b: overhead })).toContain("Only this asset");
});

test("a report with no recordings holds none of the level's triangles", async () => {
  const page = await report(strip(block("west", -10)), { SPRING_ARM });
  expect(JSON.parse(/id="cargo">(.*?)<\/script>/s.exec(page)[1]).shared).toMatchObject({ level: "", triangles: "" });
});
