import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import { lintCameraAsset } from "babylon-gameplay-cameras/core";
import ts from "typescript";
import { root } from "../../scripts/project.js";

const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(root, "docs"), { recursive: true }).map((name) => join("docs", name)),
]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));

const examples = pages.flatMap(({ path, text }) =>
  [...text.matchAll(/^```(\w*)\n([^]*?)^```/gm)].map((match) => ({
    place: `${path}:${text.slice(0, match.index).split("\n").length}`,
    language: match[1],
    code: match[2],
  })),
);
const examplesIn = (wanted) => examples.filter(({ language }) => language === wanted);

/** What the manual's examples take for granted. */
const GIVEN = `
  declare const scene: import("@babylonjs/core/scene.js").Scene;
  declare const hero: import("@babylonjs/core/Meshes/mesh.js").Mesh;
  declare const asset: string;
  declare const cameras: import("babylon-gameplay-cameras").CameraSystem;
  declare const player: ReturnType<typeof cameras.push>;`;

test("the reference is what the declarations give", () => {
  const { status, stderr } = spawnSync(process.execPath, ["scripts/reference.js", "--check"], {
    cwd: root,
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

test("no example is in a language that goes unchecked", () => {
  expect(examples.filter(({ language }) => !["json", "ts", "sh", "text", "html", "css"].includes(language))).toEqual(
    [],
  );
});

test.each(examplesIn("json"))("the asset at $place loads, with no warning", ({ code }) => {
  expect(lintCameraAsset(code)).toEqual([]);
});

test("every TypeScript example compiles", () => {
  const folder = join(root, "docs").replaceAll("\\", "/");
  const files = new Map(
    examplesIn("ts").map(({ place, code }) => [`${folder}/${place.replace(/\W/g, "_")}.ts`, `${code}export {};`]),
  );
  expect(files.size).toBeGreaterThan(10);
  files.set(`${folder}/given.d.ts`, GIVEN);
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...files.keys()], { ...options, resolveJsonModule: true }, host);
  const faults = [...files.keys()]
    .map((path) => program.getSourceFile(path))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
  expect(ts.formatDiagnostics(faults, host)).toBe("");
}, 300_000);

test("every link leads to a file, and to a heading in it", () => {
  const headingsOf = (path) =>
    [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/(?:\]\(|<img src=")(?!https?:)([^)"#\s]*)(?:#([^)]*))?[)"]/g)].flatMap(
      ([link, file, heading]) => {
        const goal = join(root, file ? join(dirname(path), file) : path);
        return existsSync(goal) && (!heading || headingsOf(goal).includes(heading)) ? [] : `${path}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});
