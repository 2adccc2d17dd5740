import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { expect, test } from "@jest/globals";
import { build } from "esbuild";
import { root } from "../../../scripts/project.js";
import { WITH_DRACO } from "../../../scripts/withDraco.js";
import { boxes, compressed, io } from "./files.js";

const PROGRAM = `
  import { parentPort, workerData } from "node:worker_threads";
  import wasm from "draco3dgltf/draco_decoder_gltf.wasm";
  import { readLevel } from "./packages/level/src/index.ts";
  const levels = workerData.map((bytes) => readLevel(bytes, { readDracoWasm: async () => wasm }));
  parentPort.postMessage(await Promise.all(levels));`;

test("bundled into one file, it reads Draco and meshopt in a worker, with nothing installed", async () => {
  const folder = mkdtempSync(join(tmpdir(), "level-"));
  try {
    const outfile = join(folder, "program.mjs");
    const stdin = { contents: PROGRAM, resolveDir: root };
    await build({ stdin, outfile, bundle: true, ...WITH_DRACO });
    const write = async (method) => io.writeBinary(compressed(await boxes([{ scale: [2, 4, 6] }]), method));
    const workerData = [await write("Draco"), await write("meshopt")];
    const [levels] = await once(new Worker(outfile, { workerData }), "message");
    expect(levels.map(({ max }) => [...max].map((size) => size.toFixed(2)).join())).toEqual(
      Array(2).fill("1.00,2.00,3.00"),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
});
