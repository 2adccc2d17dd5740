// Installs the package into an empty project outside the checkout, as a user would. Needs git and the npm registry.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import { buildSync } from "esbuild";
import { readProjectJson, root } from "../scripts/project.js";
import { runInBrowser } from "./runInBrowser.js";
import { testSurveyCommand } from "./surveyCommand.js";
import { describeViteGame } from "./viteGame.js";

const { name, peerDependencies } = readProjectJson("package.json");
const lockedVersion = (dependency) =>
  readProjectJson("package-lock.json").packages[`node_modules/${dependency}`].version;
const oldestBabylon = /[\d.]+/.exec(peerDependencies["@babylonjs/core"])[0];

const scratch = mkdtempSync(join(tmpdir(), "gameplay-cameras-"));
const repository = join(scratch, "repository");

function attempt(cwd, command, ...args) {
  const shell = command === "npm" && process.platform === "win32";
  return spawnSync(command, args, { cwd, shell, encoding: "utf8" });
}

function run(cwd, command, ...args) {
  const { status, stdout, stderr, error } = attempt(cwd, command, ...args);
  assert.equal(status, 0, `${command} ${args.join(" ")}\n${error ?? ""}${stdout}${stderr}`);
  return stdout;
}

/** A repository of the working tree as it is now, so that uncommitted work is what gets tested. */
function snapshotWorkingTree() {
  for (const path of run(root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")) {
    if (path && existsSync(join(root, path))) cpSync(join(root, path), join(repository, path));
  }
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  run(repository, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "-m", "Snapshot");
}

function packTarball() {
  if (!existsSync(join(repository, "node_modules"))) {
    symlinkSync(join(root, "node_modules"), join(repository, "node_modules"), "junction");
    run(repository, "npm", "pack", "--pack-destination", scratch);
  }
  return join(
    scratch,
    readdirSync(scratch).find((file) => file.endsWith(".tgz")),
  );
}

/** The README's TypeScript, with the names that it takes from the reader's own game. */
function readmeExample() {
  const blocks = [...readFileSync(join(root, "README.md"), "utf8").matchAll(/^```ts\n(.*?)^```/gms)];
  assert.ok(blocks.length > 0, "The README has no TypeScript example.");
  return `${blocks[0][1]}
    declare const scene: import("@babylonjs/core/scene.js").Scene;
    declare const hero: import("@babylonjs/core/Meshes/mesh.js").Mesh;
    declare const asset: string;`;
}

/** Our declarations are checked too, since a broken one would quietly become `any`. Babylon's are not ours to judge,
 * nor is the clash of Babylon 8's WebGPU types with TypeScript's own. */
function typeErrors(project, module, moduleResolution) {
  const output = { declaration: true, emitDeclarationOnly: true, outDir: moduleResolution };
  const compilerOptions = { module, moduleResolution, target: "es2022", strict: true, types: [], ...output };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["*.ts"] }));
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: project, encoding: "utf8" });
  return stdout
    .split(/\r?\n/)
    .filter((line) => /^\S/.test(line) && !/^(node_modules\/@babylonjs\/|\S*lib\.dom\.d\.ts)/.test(line));
}

before(snapshotWorkingTree);
after(() => rmSync(scratch, { recursive: true, force: true }));

describeViteGame({ scratch, tarball: packTarball, run, lockedVersion });

for (const { source, specifier, babylon } of [
  { source: "a tarball", specifier: packTarball, babylon: oldestBabylon },
  {
    source: "a git URL",
    specifier: () => `git+${pathToFileURL(repository)}`,
    // The newest in the range.
    babylon: "9",
  },
]) {
  describe(`installed from ${source}, with Babylon ${babylon}`, () => {
    const project = mkdtempSync(join(scratch, "project-"));
    const installed = join(project, "node_modules", name);

    before(() => {
      cpSync(join(root, "packaging/consumer"), project, { recursive: true });
      writeFileSync(join(project, "readme.ts"), readmeExample());
      writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
      const peers = [`@babylonjs/core@${babylon}`, `@babylonjs/havok@${lockedVersion("@babylonjs/havok")}`];
      run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", specifier(), ...peers);
    });

    test("plain Node runs the example, and the camera pulls in at a Havok wall", () => {
      const lastLine = run(project, process.execPath, "wall.js").trim().split("\n").at(-1);
      const { openZ, blockedZ, entriesShareCode } = JSON.parse(lastLine);
      assert.ok(
        Math.abs(openZ + 4 * Math.cos((15 * Math.PI) / 180)) < 0.001,
        `A 4 m arm at 15° ended at z = ${openZ}.`,
      );
      assert.ok(
        Math.abs(blockedZ + (2 - 0.25)) < 0.02,
        `A 0.25 m sphere before a wall at -2 ended at z = ${blockedZ}.`,
      );
      assert.ok(entriesShareCode);
    });

    test("a character controller's body does not block its camera, as a target or behind one", () => {
      const lastLine = run(project, process.execPath, "controller.js").trim().split("\n").at(-1);
      const { offsets, messages } = JSON.parse(lastLine);
      assert.deepEqual(offsets, new Array(2).fill([0, 1.5, -4]));
      assert.deepEqual(messages, []);
    });

    test("in a browser, a red box in the way fades to 0.3 before a blue sky", async () => {
      const { colour, messages } = await runInBrowser(join(project, "fade.js"));
      assert.deepEqual(messages, []);
      [0.3, 0, 0.7].forEach((share, at) =>
        assert.ok(Math.abs(colour[at] - 255 * share) < 8, `The colour was ${colour}.`),
      );
    });

    test("a user's own mix swings half way round the subject, and their shake leaves the aim alone", () => {
      buildSync({ entryPoints: [join(project, "ownNodes.ts")], outfile: join(project, "ownNodes.mjs"), format: "esm" });
      const seen = JSON.parse(run(project, process.execPath, "ownNodes.mjs"));
      assert.deepEqual(seen, { distance: 4, yaw: 60, picturePitch: 10, aimPitch: 0 });
    });

    test("with its internal names shortened, it records, and replays the recordings of every version", () => {
      const paths = readdirSync(join(root, "fixtures"), { recursive: true })
        .filter((path) => /recording.*\.json$/.test(path))
        .map((path) => join(root, "fixtures", path));
      const results = JSON.parse(run(project, process.execPath, "replay.js", ...paths));
      assert.ok(paths.length > 10);
      assert.deepEqual(results, new Array(paths.length + 1).fill("in step"));
    });

    test("the built-ins are declared as in the source, and only a bundle that can show their descriptions has them", async () => {
      const bundle = (contents, resolveDir) =>
        buildSync({ stdin: { contents, resolveDir }, bundle: true, format: "esm", write: false }).outputFiles[0].text;
      const lists = "export { builtInNodes, builtInDirectors, createAssetSchema }";
      const [built, source] = await Promise.all(
        [project, root].map(async (folder) => {
          const code = bundle(`${lists} from "${name}/core"`, folder);
          return import(`data:text/javascript,${encodeURIComponent(code)}`);
        }),
      );
      const declared = ({ builtInNodes, builtInDirectors }) =>
        [...builtInNodes, ...builtInDirectors].map(({ type, description, fields }) => ({ type, description, fields }));
      assert.deepEqual(declared(built), declared(source));
      assert.deepEqual(built.createAssetSchema(), source.createAssetSchema());

      const { description } = source.builtInNodes.find(({ type }) => type === "Lag");
      const isDescribed = (value, entry) =>
        bundle(`export { ${value} } from "${name}/${entry}"`, project).includes(description);
      assert.ok(!isDescribed("CameraSystemEvaluator", "core"));
      assert.ok(isDescribed("createAssetSchema", "core"));
      assert.ok(!isDescribed("lagNode", "lean"));
      assert.ok(isDescribed("showEditor", "editor"));
    });

    test("schema.json accepts the example and refuses an unknown key", () => {
      const schema = createRequire(join(project, "package.json"))(`${name}/schema.json`);
      const Validator = schema.$schema.includes("2020-12") ? Ajv2020 : Ajv;
      const validate = new Validator({ strict: false }).compile(schema);
      const example = readProjectJson("examples/third-person.json");
      assert.ok(validate(example), JSON.stringify(validate.errors));
      assert.ok(!validate({ ...example, rigz: {} }));
    });

    test("the script build that `unpkg` names is in the package", () => {
      const { unpkg } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
      assert.equal(
        createRequire(join(project, "package.json")).resolve(`${name}/script`),
        realpathSync(join(installed, unpkg)),
      );
      assert.match(readFileSync(join(installed, unpkg), "utf8"), /\bvar GameplayCameras=/);
    });

    test("the debugger, the editor, the lean entry and a preset can be imported", () => {
      assert.deepEqual(JSON.parse(run(project, process.execPath, "imports.js")), {
        showDebugger: "function",
        showEditor: "function",
        lean: ["function", "Lag"],
        preset: readProjectJson("presets/third-person.json"),
        warnings: [],
      });
    });

    test("the installed command passes a preset, and fails a misspelt key", () => {
      const check = ["npm", "exec", "--offline", "--no", "--", "gameplay-cameras", "check"];
      assert.match(run(project, ...check, `node_modules/${name}/presets/third-person.json`), /1 file, 0 errors/);
      writeFileSync(
        join(project, "typo.json"),
        '{ "rigs": { "a": { "nodes": [{ "type": "BoomArm", "lenght": 4 }] } } }',
      );
      const { status, stdout } = attempt(project, ...check, "typo.json");
      assert.match(stdout, /^typo\.json:1:\d+: error: .*Did you mean "length"/);
      assert.equal(status, 1);
    });

    testSurveyCommand({ project, installed, attempt });

    test("the benchmark and the tests are not shipped", () => {
      const files = readdirSync(installed, { recursive: true });
      assert.ok(files.includes(join("dist", "core", "src", "index.js")));
      assert.deepEqual(
        files.filter((path) => /bench|\btest\b/i.test(path)),
        [],
      );
    });

    for (const [module, resolution] of [
      ["nodenext", "nodenext"],
      ["esnext", "bundler"],
    ]) {
      test(`tsc with ${resolution} resolution accepts right calls, refuses each wrong one, and declares a user's nodes`, () => {
        const refused = readFileSync(join(project, "wrongCalls.ts"), "utf8")
          .split("\n")
          .flatMap((line, index) => (line.endsWith("// refused") ? [`wrongCalls.ts:${index + 1}`] : []));
        const errors = typeErrors(project, module, resolution);
        assert.deepEqual(
          errors.map((error) => error.replace(/^(wrongCalls\.ts)\((\d+),.*/, "$1:$2")),
          refused,
        );
        const declarations = readFileSync(join(project, resolution, "nodeLibrary.d.ts"), "utf8");
        assert.match(declarations, /const everyField: .*NodeDefinition</);
        assert.doesNotMatch(declarations, /node_modules|\bany\b/);
      });
    }
  });
}
