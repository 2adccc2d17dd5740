import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { AssetDocument } from "../src/model/assetDocument.js";
import { insertItem, moveItem, removeValue, setValue } from "../src/model/jsonEdits.js";

const list = `{
  "nodes": [ // all of them
    // first
    { "a": 1 }, // beside a
    { "b": [1, /* y */ 2] },
    { "c": 3 } // beside c
  ]
}`;
const edited = (...pairs) => pairs.reduce((text, [from, to]) => text.replace(from, to), list);

test.each([
  ["a value", () => setValue(list, ["nodes", 0, "a"], 5), [['"a": 1', '"a": 5']]],
  ["a vector", () => setValue(list, ["nodes", 1, "b"], [7, 8]), [["1, /* y */ 2", "7, /* y */ 8"]]],
  ["a new key", () => setValue(list, ["nodes", 0, "x", "y"], 2), [['"a": 1', '"a": 1, "x": { "y": 2 }']]],
  ["a new last item", () => insertItem(list, ["nodes"], 3, 4), [["} // beside c", "}, // beside c\n    4"]]],
  ["a new item between", () => insertItem(list, ["nodes"], 1, 4), [["// beside a\n", "// beside a\n    4,\n"]]],
  ["a removed line", () => removeValue(list, ["nodes", 1]), [[/ {4}{ "b".*\n/, ""]]],
  ["a removed last item", () => removeValue(list, ["nodes", 2]), [['},\n    { "c": 3 } // beside c', "}"]]],
  ["a removed item under a comment", () => removeValue(list, ["nodes", 0]), [[/ {4}\/\/ first\n.*\n/, ""]]],
  ["a new first item", () => insertItem(list, ["nodes"], 0, 4), [["// first", "4,\n    // first"]]],
  ["a moved item", () => moveItem(list, ["nodes"], 0, 1), [[/( {4}\/\/ first\n.*\n)(.*\n)/, "$2$1"]]],
])("%s changes nothing else", (_, edit, changes) => {
  expect(edit()).toBe(edited(...changes));
});

test("the points of a curve keep their comments when one is added or removed", () => {
  const lines = ["[0, 1], // still", "// a jog\n  [4, 2.0],", "[8, 3] /* flat out */"];
  const curve = (...points) => `[\n  ${points.join("\n  ")}\n]`;
  const set = (...points) => setValue(curve(...lines), [], points);
  expect(set([0, 1], [2, 5], [4, 2], [8, 3])).toBe(curve(lines[0], "[2, 5],", lines[1], lines[2]));
  expect(set([0, 1], [8, 3])).toBe(curve(lines[0], lines[2]));
  expect(set([4, 2], [8, 3])).toBe(curve(lines[1], lines[2]));
});

test("a heading, or a comment on a line of several items, outlasts the item next to it", () => {
  expect(removeValue("[\n  // heading\n\n  1,\n  2\n]", [0])).toBe("[\n  // heading\n\n  2\n]");
  expect(removeValue("[\n  // both\n  1, 2\n]", [0])).toBe("[\n  // both\n  2\n]");
  expect(removeValue("[\n  1, 2 // both\n]", [1])).toBe("[\n  1 // both\n]");
});

test("any edits of any layout give the right data, and only a removal loses a comment", () => {
  const gap = fc.constantFrom("", " ", "\n  ", " /* c */ ", " // c\n", "\n// c\n  ");
  const edit = fc.tuple(fc.constantFrom("insert", "move", "remove"), fc.nat(4), fc.nat(4));
  const property = fc.property(
    fc.array(fc.tuple(gap, gap), { maxLength: 4 }),
    fc.boolean(),
    fc.array(edit),
    (gaps, trails, edits) => {
      const data = gaps.map((_, index) => index);
      let text = `[${gaps.map(([before, after], index) => before + index + after).join(",")}${trails && data.length ? "," : ""}]`;
      let comments = text.split(" c").length;
      for (const [kind, from, to] of edits) {
        if (kind === "insert") text = insertItem(text, [], from, data.splice(from, 0, 9) && 9);
        else if (from < data.length && kind === "remove") {
          expect(text.split(" c").length).toBe(comments);
          text = removeValue(text, [data.splice(from, 1) && from]);
          comments = text.split(" c").length;
        } else if (Math.max(from, to) < data.length) {
          text = moveItem(text, [], from, to);
          data.splice(to, 0, ...data.splice(from, 1));
        }
      }
      const errors = [];
      expect([parse(text, errors, { allowTrailingComma: true }), errors, text.split(" c").length]).toEqual([
        data,
        [],
        comments,
      ]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a drag is one step of the history, and a faulty text leaves the last good asset", () => {
  const text = (length) => `{ "rigs": { "a": { "nodes": [{ "type": "BoomArm", "length": ${length} }] } } }`;
  const document = new AssetDocument(text(1));
  for (const length of [2, 2.5, 3]) document.replace(text(length), "first drag");
  for (const length of [4, -1]) document.replace(text(length), "second drag");
  expect([document.goodText, document.issues.length]).toEqual([text(4), 1]);
  document.undo();
  expect(document.text).toBe(text(3));
  document.undo();
  expect(document.text).toBe(text(1));
  document.redo();
  expect(document.goodText).toBe(text(3));
});
