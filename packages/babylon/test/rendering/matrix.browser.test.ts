import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "@jest/globals";
import { useOnePage } from "./onePage.js";

const inPage = useOnePage(new URL("matrix.fixture.ts", import.meta.url));

/** The manual's table says what is run: the features in each row, and what fading and `PostProcess` do with them. */
const limits = readFileSync(new URL("../../../../docs/limits.md", import.meta.url), "utf8");
const section = limits.split("\n## ").find((text) => text.startsWith("Rendering features"))!;
const ROWS = section
  .split("\n")
  .filter((line) => line.startsWith("|"))
  .slice(2)
  .flatMap((line) => {
    const [, names, fading, look] = line.replaceAll("`", "").split("|");
    return names.split(",").map((name) => ({ name: name.trim(), fading: fading.trim(), look: look.trim() }));
  });

const IN_THE_WAY = ["mesh", "instance", "thin instance"];
const OPACITY = 0.3;
const ONE_STOP_DOWN = 2 ** (-1 / 2.2);
/** In levels of 255. Dithering has steps of 4, and the effects' own noise differs from frame to frame. */
const [SLACK, FADE_SLACK, BLURRED_SLACK] = [6, 20, 60];

const mapColors = (colors, change) =>
  Object.fromEntries(
    Object.entries(colors).map(([kind, rgb]) => [kind, rgb.map((level, at) => change(level, kind, at))]),
  );
const dimmed = (colors) => mapColors(colors, (level) => level * ONE_STOP_DOWN);
const distance = (one, other) => Math.max(...one.map((level, at) => Math.abs(level - other[at])));

function expectColors(seen, expected, slack = SLACK) {
  const misses = Object.keys(expected).filter((kind) => !(distance(seen[kind], expected[kind]) <= slack));
  const describe = (kind) => `${kind} is ${seen[kind].map(Math.round)}, not ${expected[kind].map(Math.round)}`;
  expect(misses.map(describe)).toEqual([]);
}

test("the manual lists every feature once", async () => {
  expect(ROWS.map(({ name }) => name).sort()).toEqual((await inPage(() => window.fixture.names)).sort());
});

describe.each(ROWS)("$name", ({ name, fading, look }) => {
  let drawn;
  beforeAll(async () => {
    drawn = await inPage((name) => window.fixture.draw(name), name);
    // The references must show something: red boxes, blue sky where they were, and a texture that sees them.
    const { solid, clear } = drawn;
    for (const kind of IN_THE_WAY) {
      expect(solid.middles[kind][0] - clear.middles[kind][0]).toBeGreaterThan(150);
      expect(clear.middles[kind][2] - solid.middles[kind][2]).toBeGreaterThan(150);
    }
    if (solid.texture) expect(Math.abs(solid.texture[0] / clear.texture[0] - 1)).toBeGreaterThan(0.04);
    expect([...solid.log, ...clear.log]).toEqual([]);
  });

  test(`PostProcess: ${look}`, () => {
    const { solid, focused, blurred, faded, both } = drawn;
    const log = [...focused.log, ...blurred.log, ...both.log];
    if (look.startsWith("Warns once")) {
      expect(log).toEqual([expect.stringMatching(/^PostProcess .* add a /)]);
      expectColors(focused.middles, solid.middles);
      return;
    }
    expect(look).toMatch(/^Works/);
    expect(log).toEqual([]);
    expectColors(focused.middles, dimmed(solid.middles));
    expectColors(both.middles, dimmed(faded.middles));
    const sharp = dimmed(solid.edges);
    for (const kind of IN_THE_WAY) expect(distance(blurred.edges[kind], sharp[kind])).toBeGreaterThan(30);
    if (look.includes("no depth")) expectColors(focused.edges, blurred.edges);
    else expectColors(focused.edges, sharp);
  });

  const isBlurred = fading.startsWith("Warns once");

  test(
    isBlurred ? "fading to 0.3 shows both the boxes and the sky" : "fading to 0.3 mixes the boxes with the sky",
    () => {
      const { solid, clear, faded } = drawn;
      const mixed = mapColors(
        solid.middles,
        (level, kind, at) => OPACITY * level + (1 - OPACITY) * clear.middles[kind][at],
      );
      // SSAO2 shades a solid box by its own surface. With holes in it, it may be anywhere from that to unshaded.
      if (name.startsWith("SSAO2")) {
        for (const kind of IN_THE_WAY)
          mixed[kind][0] = Math.min(Math.max(mixed[kind][0], faded.middles[kind][0]), OPACITY * 255);
      }
      expectColors(faded.middles, mixed, isBlurred ? BLURRED_SLACK : FADE_SLACK);
    },
  );

  test("fading to 0 leaves nothing, not even an outline", () => {
    const { clear, gone } = drawn;
    const levels = ({ surroundings }, kind) => surroundings[kind].split(",").map(Number);
    expect(IN_THE_WAY.filter((kind) => distance(levels(gone, kind), levels(clear, kind)) > FADE_SLACK)).toEqual([]);
  });

  test("fading says what the manual lists, leaves other textures whole, and ends", () => {
    const { solid, faded, gone, restored } = drawn;
    expect(fading).toMatch(/^(Works|Warns once)/);
    const warnings = isBlurred ? [expect.stringContaining(`${name} blurs the dither`)] : [];
    expect([...faded.log, ...gone.log, ...restored.log]).toEqual(warnings);
    expectColors(restored.middles, solid.middles);
    if (!solid.texture) return;
    for (const { texture } of [faded, gone]) expect(texture[0] / solid.texture[0]).toBeCloseTo(1, 2);
  });
});
