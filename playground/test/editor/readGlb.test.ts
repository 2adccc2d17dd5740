import { expect, test } from "@jest/globals";
import { createGlb } from "../../../test-support/glb.js";
import { readGlb } from "../../src/editor/ownLevel/readGlb.js";

const WHOLE = createGlb([{}]);

function glbOf(description, version = 2) {
  const text = Buffer.from(typeof description === "string" ? description : JSON.stringify(description));
  const header = new Uint32Array([0x46546c67, version, 20 + text.length, text.length, 0x4e4f534a]);
  return Buffer.concat([new Uint8Array(header.buffer), text]);
}
const withMesh = (rest) => glbOf({ nodes: [{ mesh: 0 }], ...rest });

test.each([
  [new Uint8Array(), "not a .glb"],
  [Buffer.from('{ "asset": { "version": "2.0" } }'), "Export the level as glTF Binary"],
  [WHOLE.slice(0, 10), "cut short"],
  [WHOLE.slice(0, 100), `it has 100 of its ${WHOLE.length} bytes`],
  [glbOf({}, 1), "version 1"],
  [glbOf("{ nodes"), "damaged"],
  [glbOf("null"), "no meshes"],
  [glbOf({ nodes: [null, { name: "empty" }] }), "no meshes"],
  [withMesh({ extensionsRequired: ["KHR_draco_mesh_compression"] }), "Draco"],
  [withMesh({ extensionsRequired: ["EXT_meshopt_compression"] }), "meshopt"],
  [withMesh({ extensionsRequired: ["KHR_texture_basisu"] }), "KTX2"],
  [withMesh({ images: [{ uri: "bricks.png" }] }), 'another file, "bricks.png"'],
  [withMesh({ buffers: [{ uri: "level.bin" }] }), 'another file, "level.bin"'],
])("bad file %# is refused with its cause", async (bytes, cause) => {
  await expect(readGlb(new Blob([bytes]))).rejects.toThrow(cause);
});

test("a huge file is refused by its size", async () => {
  const megabyte = new Blob([new Uint8Array(1e6)]);
  await expect(readGlb(new Blob(Array(201).fill(megabyte)))).rejects.toThrow("It is 201 MB, and the limit is 200 MB.");
});

test("a whole file passes, as do embedded images and compression that is optional", async () => {
  expect(await readGlb(new Blob([WHOLE]))).toEqual(WHOLE);
  const optional = withMesh({
    extensionsUsed: ["KHR_texture_basisu"],
    images: [{ uri: "data:image/png;base64,AA==" }],
  });
  expect(await readGlb(new Blob([optional]))).toHaveLength(optional.length);
});
