import { runInNewContext } from "node:vm";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { templateLiteral } from "../../src/editor/snippet/templateLiteral.js";

const awkward = fc.constantFrom(
  ..."`${}\\<!/\r\n\0\u2028\u200b\ufeff\uff40\uff04\uff5b\u0301e\ud800",
  "</script>",
  "${",
);
const anyText = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 1 })), maxLength: 30 });

test("any text reads back the same, even once the source is normalised, and cannot end a script element", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const source = templateLiteral(text);
      expect(runInNewContext(source.normalize("NFKC"))).toBe(text);
      expect(source).not.toMatch(/<\/|<!|[\u2028\u200b\ufeff\0\r]/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("ordinary text, in any script, stays as it was written", () => {
  const text = '{\n  // Café, 90°, カメラ\n  "$schema": "a < b"\n}';
  expect(templateLiteral(text)).toBe(`\`${text}\``);
});
