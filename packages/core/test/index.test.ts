import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import * as core from "../src/index.js";

// Every export is kept for good, so a change to either list must be meant.
test("the exported values", () => {
  expect(Object.keys(core).sort()).toMatchSnapshot();
});

test("the exported types", () => {
  const source = readFileSync(new URL("../src/index.ts", import.meta.url), "utf8");
  const names = [...source.matchAll(/\{([^}]*)\}/g)].flatMap(([, list]) => list.match(/\w+/g));
  expect(names.filter((name) => name !== "type" && !(name in core)).sort()).toMatchSnapshot();
});
