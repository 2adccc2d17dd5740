import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "@jest/globals";
import ts from "typescript";
import { root } from "../../scripts/project.js";

const LARGEST_CIRCLE = 6;

const sourcesOf = (name) => {
  const folder = join(root, "packages", name, "src");
  return readdirSync(folder, { recursive: true }).flatMap((path) => (path.endsWith(".ts") ? join(folder, path) : []));
};
/** Type imports count too. */
const importsOf = (file) =>
  ts
    .preProcessFile(readFileSync(file, "utf8"))
    .importedFiles.flatMap(({ fileName }) =>
      fileName.startsWith(".") ? join(dirname(file), fileName.replace(/\.js$/, ".ts")) : [],
    );

test.each(["core", "babylon"])(`no circle of imports in %s has more than ${LARGEST_CIRCLE} files`, (name) => {
  const imports = new Map(sourcesOf(name).map((file) => [file, importsOf(file)]));
  const reach = new Map(
    [...imports.keys()].map((file) => {
      const reached = new Set([file]);
      for (const each of reached) for (const next of imports.get(each) ?? []) reached.add(next);
      return [file, reached];
    }),
  );
  const circleOf = (file) => [...reach.get(file)].filter((other) => reach.get(other)?.has(file));
  const [largest] = [...imports.keys()].map(circleOf).sort((a, b) => b.length - a.length);
  expect([...imports.values()].flat().length).toBeGreaterThan(imports.size);
  expect(largest.length > LARGEST_CIRCLE ? largest.map((file) => relative(root, file)) : []).toEqual([]);
});
