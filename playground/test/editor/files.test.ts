import { readFileSync } from "node:fs";
import { randomBytes } from "node:crypto";
import { deflateSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { builtInDirectors, parseCameraAsset } from "babylon-gameplay-cameras/core";
import fc from "fast-check";
import { MAX_ASSET_BYTES } from "../../../packages/editor/src/panels/files/assetFile.js";
import { createShareLink, readShareFragment } from "../../src/editor/files/shareLink.js";
import { STARTERS } from "../../../packages/editor/src/panels/files/starters.js";

const ASSET = '// é\n{ "rigs": { "a": { "nodes": [] } } }';
const fragmentOf = async (text) => new URL(await createShareLink("http://localhost/", "example", text)).hash;
const packed = (bytes) => `#asset=1.${deflateSync(bytes).toString("base64url")}`;

describe("share links", () => {
  test("a link from the first release opens in every later one", async () => {
    const link = new URL(readFileSync(new URL("../../../fixtures/v1/share-link.txt", import.meta.url), "utf8"));
    const text = await readShareFragment(link.hash);
    expect(link.search).toBe("?level=example");
    expect(text).toContain("// Shared from the first release: «près», 📷\n");
    expect(parseCameraAsset(text).toJSON()).toEqual({
      version: 1,
      description: "A ` and </script> stay text.",
      rigs: { "<img src=x onerror=alert(1)>": { nodes: [{ type: "BoomArm", length: 2.5 }] } },
    });
  });

  test("any text comes back as it went in", async () => {
    const comesBack = async (text) => (await readShareFragment(await fragmentOf(`{${text}`))) === `{${text}`;
    await fc.assert(fc.asyncProperty(fc.string({ unit: "binary", size: "large" }), comesBack), {
      seed: 1,
      numRuns: 30,
    });
  });

  test("a link keeps the page's folder, and names only the level", async () => {
    const link = await createShareLink("http://localhost/tools/?manual&level=old#asset=1.x", "vehicle", ASSET);
    expect(link).toMatch(/^http:\/\/localhost\/tools\/\?level=vehicle#asset=1\.[\w-]+$/);
  });

  test("a link that is cut anywhere, or has a wrong character, is damaged", async () => {
    const fragment = await fragmentOf(ASSET);
    for (let at = "#asset=".length; at < fragment.length - 1; at++) {
      const changed = fragment.slice(0, at) + (fragment[at] === "A" ? "g" : "A") + fragment.slice(at + 1);
      await expect(readShareFragment(fragment.slice(0, at))).rejects.toThrow("damaged");
      // A few bits of deflate are padding, so a change there leaves the text whole.
      expect([ASSET, "damaged"]).toContain(await readShareFragment(changed).catch(() => "damaged"));
    }
    await expect(readShareFragment(packed(Buffer.from([0x7b, 0xff])))).rejects.toThrow("damaged");
  });

  test("a newer link says so", async () => {
    await expect(readShareFragment("#asset=2.AAAA")).rejects.toThrow("newer editor");
  });

  test("unpacking stops at the limit, before the rest is read", async () => {
    expect(await readShareFragment(packed(Buffer.alloc(MAX_ASSET_BYTES, " ")))).toHaveLength(MAX_ASSET_BYTES);
    await expect(readShareFragment(packed(Buffer.alloc(MAX_ASSET_BYTES + 1, " ")))).rejects.toThrow("5 MB");
    const endCutOff = packed(Buffer.alloc(8 * MAX_ASSET_BYTES, " ")).slice(0, -8);
    await expect(readShareFragment(endCutOff)).rejects.toThrow("5 MB");
  });

  test("no link is made that a browser would refuse", async () => {
    await expect(fragmentOf(randomBytes(800_000).toString("base64"))).rejects.toThrow("too large for a link");
  });
});

test.each(builtInDirectors.map(({ type }) => type))("a new asset can start from a %s director", (type) => {
  expect(parseCameraAsset(STARTERS.get(type)).toJSON().director.type).toBe(type);
});
