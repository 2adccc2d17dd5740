import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();
const FIXTURE = new URL("reading.fixture.ts", import.meta.url);
const ASSET = '// é 追跡 🎥\n{ "rigs": { "a": { "nodes": [] } } }';
const RECORDING = '{ "format": "babylon-gameplay-cameras recording", "assets": ["é 追跡 🎥"] }';

/** The text that a reader gives, or why it refuses. The file is `content` and then `megabytes` of spaces. */
const read = (page, reader, content, megabytes = 0) =>
  page.evaluate(
    ([reader, bytes, megabytes]) => {
      const spaces = new Blob([" ".repeat(2 ** 20)]);
      const file = new Blob([new Uint8Array(bytes), ...new Array(megabytes).fill(spaces)]);
      return window.fixture[reader](file).then(
        (text) => text?.trimEnd(),
        ({ message }) => ({ refusal: message }),
      );
    },
    [reader, [...Buffer.from(content)], megabytes],
  );
const refusal = (words) => ({ refusal: expect.stringContaining(words) });

test("assets and recordings are read in UTF-8, and in UTF-16 with its mark", async () => {
  const { page } = await browser.openFixture(FIXTURE);
  for (const [reader, text] of Object.entries({ readAssetFile: ASSET, readRecordingFile: RECORDING })) {
    const utf16 = () => Buffer.from(`\ufeff${text}`, "utf16le");
    for (const content of [text, `\ufeff${text}`, utf16(), utf16().swap16()]) {
      expect(await read(page, reader, content)).toBe(text);
    }
  }
});

test("an asset with faults is still an asset, and any other file is refused with its reason", async () => {
  const { page } = await browser.openFixture(FIXTURE);
  expect(await read(page, "readAssetFile", '{ "rigs": { "a" [ }')).toBe('{ "rigs": { "a" [ }');
  for (const [words, content, megabytes] of [
    ["is empty", " \n"],
    ["does not hold a JSON object", "Dear reader, rigs: none"],
    ["does not hold a JSON object", "[1, 2]"],
    ["does not hold a JSON object", [0x89, 0x50, 0x4e, 0x47]],
    ['has no "rigs"', '{ "name": "game", "version": "1.0.0" }'],
    ["limit of 5 MB", ASSET, 5],
    ["limit of 5 MB", ASSET, 11],
  ]) {
    expect(await read(page, "readAssetFile", content, megabytes)).toEqual(refusal(words));
  }
});

test("a recording may be as large as a string", async () => {
  const { page } = await browser.openFixture(FIXTURE);
  expect(await read(page, "readRecordingFile", RECORDING, 65)).toBe(RECORDING);
  expect(await read(page, "readRecordingFile", RECORDING, 512)).toEqual(refusal("about 512 MB"));
  expect(await read(page, "readRecordingFile", ASSET, 512)).toBeUndefined();
});
