import { once } from "node:events";
import { chmodSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { chromium } from "playwright-core";
import { CHROMIUM_FLAGS, findChromium } from "../../../scripts/chromium.js";
import { armText, createGame } from "./game.js";

const BACK = ', { "type": "StepBack" }';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
/** Ways to store a text, by the name of a file that is stored so. */
const STORED = {
  "windows.camera.json": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "mixed.camera.json": (text) => Buffer.from(text.replace("\n", "\r\n").replace("] } }\n", "] } }\r\n")),
  "little.camera.json": utf16,
  "big.camera.json": (text) => utf16(text).swap16(),
};
const PRESET = "node_modules/babylon-gameplay-cameras/preset.json";

const game = createGame(
  {
    "main.js": `import { CameraSystemEvaluator, parseCameraAsset } from "babylon-gameplay-cameras/core";
      import hero from "./hero.camera.json";
      import twin from "./twin.camera.jsonc";
      import own from "./own.json?camera";
      import preset from "babylon-gameplay-cameras/preset.json?camera";
      import { nodes } from "./types.ts";
      const all = import.meta.glob("./stored/*", { eager: true, import: "default" });
      const parsed = parseCameraAsset(own, { nodes });
      const start = (asset) => {
        const cameras = new CameraSystemEvaluator();
        const context = cameras.push(asset, { target: { sample: (position) => !!position.setAll(0) } });
        return { context, distance: () => (cameras.update(1), +cameras.pose.position.length().toFixed(3)) };
      };
      const runs = [hero, hero, twin, parsed].map(start);
      runs[1].context.set("extra", 10);
      start(hero).context.remove();
      const fileOf = (source) => gameplayCameraFiles.fileOf(parseCameraAsset(source));
      window.game = { hero, preset, parsed, all, start, fileOf, distances: () => runs.map((run) => run.distance()).join() };`,
    "types.ts": `import { defineNode } from "babylon-gameplay-cameras/core";
      const step: number = 1;
      export const nodes = [defineNode({ type: "StepBack", description: "", fields: {}, update: (pose) => void (pose.position.z -= step) })];`,
    "hero.camera.json": armText(4),
    "twin.camera.jsonc": armText(4),
    "own.json": armText(2, BACK),
    "unused.camera.json": armText(4),
    "stored/latin.camera.json": Buffer.from(armText(4), "latin1"),
    [PRESET]: armText(4),
    ...Object.fromEntries(Object.entries(STORED).map(([name, store]) => [`stored/${name}`, store(armText(4))])),
  },
  { types: "types.ts", declarations: false },
);

let browser, page, server;
let loads = 0;
const errors = [];

beforeAll(async () => {
  server = await game.serve();
  browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  page = await browser.newPage();
  page.on("load", () => loads++);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(server.url);
  await page.waitForFunction("window.game");
});
afterAll(() => browser?.close());

const distancesBecome = (...distances) => page.waitForFunction((all) => game.distances() === all, distances.join());
const overlay = () => page.locator("vite-error-overlay");

describe("a change on disk", () => {
  test("reloads each context of that file in place, and later pushes get it too", async () => {
    expect(await page.evaluate("game.distances()")).toBe("4,14,4,3");
    game.write("hero.camera.json", armText(6));
    await distancesBecome(6, 16, 4, 3);
    game.write("own.json", armText(7, BACK));
    await distancesBecome(6, 16, 4, 8);
    expect(await page.evaluate("[game.hero, game.parsed].map((asset) => game.start(asset).distance())")).toEqual([
      6, 8,
    ]);
    expect({ loads, errors }).toEqual({ loads: 1, errors: [] });
  });

  test("that is faulty shows its place, and leaves the old asset running until it is mended", async () => {
    game.write("hero.camera.json", armText(9).replace("pitch", "pich"));
    expect(await overlay().locator(".message-body").textContent()).toContain("hero.camera.json:5:26: error:");
    expect(await page.evaluate("[game.distances(), game.start(game.hero).distance()]")).toEqual(["6,16,4,8", 6]);
    game.write("hero.camera.json", armText(5));
    await distancesBecome(5, 15, 4, 8);
    expect({ loads, overlays: await overlay().count() }).toEqual({ loads: 1, overlays: 0 });
  });

  test("to a type that one system lacks is reported, and that system runs on", async () => {
    const reported = page.waitForEvent("console", (message) => message.text().includes("was not reloaded"));
    game.write("twin.camera.jsonc", armText(9, BACK));
    expect((await reported).text()).toMatch(/twin\.camera\.jsonc.*Unknown node type "StepBack"/s);
    expect(await page.evaluate("game.distances()")).toBe("5,15,4,8");
  });
});

describe("saving", () => {
  const save = (source, text) =>
    page.evaluate(`game.fileOf(${source}).save(${JSON.stringify(text)}).then(() => "saved", (error) => error.message)`);

  /** Sends one request over Vite's socket, from some page. */
  const request = (from, data) =>
    from.evaluate(
      ({ url, token, data }) =>
        new Promise((resolve) => {
          const socket = new WebSocket(`${url.replace("http", "ws")}?token=${token}`, "vite-hmr");
          const event = "gameplay-cameras:save";
          socket.onopen = () => socket.send(JSON.stringify({ type: "custom", event, data }));
          socket.onmessage = ({ data }) => JSON.parse(data).event === event && resolve(JSON.parse(data).data.refusal);
        }),
      { ...server, data },
    );
  const heroVersion = () => page.evaluate("game.fileOf(game.hero).state.version");

  test.each(Object.keys(STORED))("keeps the encoding, endings and permissions of %s", async (name) => {
    const path = join(game.folder, "stored", name);
    chmodSync(path, 0o640);
    const { mode } = statSync(path);
    expect(await save(`game.all["./stored/${name}"]`, armText(3))).toBe("saved");
    expect(game.read(`stored/${name}`)).toEqual(STORED[name](armText(3)));
    expect(statSync(path).mode).toBe(mode);
  });

  test("is refused for a faulty text, an installed file, and bytes that would be lost", async () => {
    expect(await save("game.hero", "{")).toContain("line 1");
    expect(await save("game.preset", armText(3))).toContain("installed package");
    expect(await save('game.all["./stored/latin.camera.json"]', armText(3))).toContain("not UTF-8");
    expect([game.read("hero.camera.json"), game.read(PRESET)].map(String)).toEqual([armText(5), armText(4)]);
    expect(game.read("stored/latin.camera.json")).toEqual(Buffer.from(armText(4), "latin1"));
  });

  test("is refused over a newer change on disk", async () => {
    const version = await heroVersion();
    game.write("hero.camera.json", armText(4));
    expect(await request(page, { name: "hero.camera.json", version, text: armText(1) })).toContain("changed on disk");
    expect(String(game.read("hero.camera.json"))).toBe(armText(4));
    expect(readdirSync(game.folder).filter((name) => name.endsWith(".tmp"))).toEqual([]);
    await distancesBecome(4, 14, 4, 8);
  });

  test("is refused for a path that the game has not imported, even once it has been requested", async () => {
    for (const query of ["?camera", "?import", "?import&camera"])
      await fetch(`${server.url}unused.camera.json${query}`);
    // The two files have the same bytes, and so the same version.
    const data = { version: await heroVersion(), text: armText(1) };
    const before = readdirSync(game.folder);
    for (const name of ["unused.camera.json", join(game.folder, "unused.camera.json"), "stored/../new.camera.json"]) {
      expect(await request(page, { ...data, name })).toContain("no asset file that the game has imported");
    }
    expect(await request(page, null)).toContain("needs a name");
    expect(String(game.read("unused.camera.json"))).toBe(armText(4));
    expect(readdirSync(game.folder)).toEqual(before);
  });

  test("is refused from another origin, though it has the socket's token", async () => {
    const other = createServer((_, response) => response.end("Another site.")).listen(0, "127.0.0.1");
    await once(other, "listening");
    const foreign = await browser.newPage();
    await foreign.goto(`http://127.0.0.1:${other.address().port}/`).finally(() => other.close());
    const data = { name: "hero.camera.json", version: await heroVersion(), text: armText(1) };
    expect(await request(foreign, data)).toContain("own pages");
    expect(String(game.read("hero.camera.json"))).toBe(armText(4));
    expect(await request(page, data)).toBeUndefined();
    await distancesBecome(1, 11, 4, 8);
  });
});

test("a page that met a faulty asset as it loaded starts once that is mended", async () => {
  game.write("twin.camera.jsonc", "{");
  await overlay().waitFor({ state: "attached" });
  await page.reload();
  expect(await overlay().locator(".message-body").textContent()).toContain("twin.camera.jsonc:1:");
  game.write("twin.camera.jsonc", armText(2));
  await page.waitForFunction("window.game?.distances() === '1,11,2,8'");
});

test("a file that the game no longer imports shows no fault when it goes", async () => {
  rmSync(join(game.folder, "twin.camera.jsonc"));
  await overlay().waitFor({ state: "attached" });
  game.write("main.js", String(game.read("main.js")).replace("twin.camera.jsonc", "unused.camera.json"));
  await page.waitForFunction("window.game?.distances() === '1,11,4,8'");
  // The answer to this comes after any fault that the server would send.
  await page.evaluate((text) => game.fileOf(game.hero).save(text), armText(2));
  expect(await overlay().count()).toBe(0);
});
