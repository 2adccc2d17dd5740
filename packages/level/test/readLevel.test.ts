import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { EXTMeshGPUInstancing, KHRMeshQuantization, KHRTextureBasisu } from "@gltf-transform/extensions";
import { describe, expect, test } from "@jest/globals";
import { createGlb } from "../../../test-support/glb.js";
import { floorsAt, readLevel, readLevelToShow } from "../src/index.js";
import { accessor, asGltf, boxes, compressed, firstPrimitive, io, sources, textured } from "./files.js";

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2));
const read = async (document) => readLevel(await io.writeBinary(document), sources);
const withFiles = (files) => ({ ...sources, readSideFile: async (path) => files[path] });

/** Positive if the triangles close a solid and face out of it. */
function volumeOf(triangles) {
  let volume = 0;
  for (let at = 0; at < triangles.length; at += 9) {
    const [ax, ay, az, bx, by, bz, cx, cy, cz] = triangles.subarray(at, at + 9);
    volume += (ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx)) / 6;
  }
  return volume;
}

const SLAB = [{ name: "slab", translation: [3, 1, 5], scale: [2, 4, 6] }];
function expectSlab({ meshes, min, max }) {
  expect(meshes.map(({ name, triangles }) => [name, volumeOf(triangles)])).toEqual([["slab", expect.closeTo(48, 1)]]);
  expect([...min, ...max]).toEqual(near([-4, -1, 2, -2, 3, 8]));
}

describe("the same slab is read from", () => {
  test("a .glb, even at an odd place in memory", async () => {
    expectSlab(await readLevel(new Uint8Array([0, ...createGlb(SLAB)]).subarray(1), sources));
  });

  test.each(["Draco", "meshopt"])("%s, and is handed on unpacked", async (method) => {
    const bytes = await io.writeBinary(compressed(await boxes(SLAB), method));
    expectSlab(await readLevel(bytes, sources));
    const { glb } = await readLevelToShow(bytes, sources, async () => true);
    expect(Buffer.from(glb).toString()).not.toContain("_compression");
    expectSlab(await readLevel(glb, {}));
  });

  test("meshopt under its KHR name, in a .gltf", async () => {
    const { bytes, files } = await asGltf(compressed(await boxes(SLAB), "meshopt"));
    expectSlab(await readLevel(Buffer.from(String(bytes).replaceAll("EXT_meshopt", "KHR_meshopt")), withFiles(files)));
  });

  test.each([
    ["my%20level.bin", "my level.bin"],
    ["100%.bin", "100%.bin"],
    ["data\\level.bin", "data/level.bin"],
    ["C:\\art\\level.bin", "level.bin"],
    ["file:///art/level.bin", "level.bin"],
  ])("a .gltf that names %s", async (uri, path) => {
    const { bytes, files } = await asGltf(await boxes(SLAB), (json) => (json.buffers[0].uri = uri));
    expectSlab(await readLevel(bytes, withFiles({ [path]: files["level.bin"] })));
  });

  test("a .gltf with a data URI, a byte-order mark and no scene", async () => {
    const { json, resources } = await io.writeJSON(await boxes(SLAB), { basename: "level" });
    json.buffers[0].uri = `data:application/octet-stream;base64,${Buffer.from(resources["level.bin"]).toString("base64")}`;
    const text = JSON.stringify({ ...json, scene: undefined, scenes: undefined });
    expectSlab(await readLevel(Buffer.from(`\uFEFF${text}\r\n`), sources));
  });

  test("quantised positions", async () => {
    const document = await boxes([{ ...SLAB[0], scale: [1, 2, 3] }]);
    document.createExtension(KHRMeshQuantization).setRequired(true);
    const positions = firstPrimitive(document).getAttribute("POSITION");
    positions.setArray(Int16Array.from(positions.getArray(), (half) => 2 * half * 32767)).setNormalized(true);
    expectSlab(await read(document));
  });

  test("a sparse accessor", async () => {
    const document = await boxes([{ name: "slab", translation: [2, -1, 2], scale: [2, 4, 6] }]);
    const positions = firstPrimitive(document).getAttribute("POSITION");
    positions.setArray(positions.getArray().map((half) => half + 0.5)).setSparse(true);
    expectSlab(await read(document));
  });

  test("a shape key that doubles it", async () => {
    const document = await boxes([{ ...SLAB[0], scale: [1, 2, 3] }]);
    const primitive = firstPrimitive(document);
    primitive.addTarget(
      document.createPrimitiveTarget().setAttribute("POSITION", primitive.getAttribute("POSITION").clone()),
    );
    document.getRoot().listMeshes()[0].setWeights([1]);
    expectSlab(await read(document));
  });

  test("a skin, whose joint places it and whose node does not", async () => {
    const document = await boxes([
      { name: "slab", translation: [50, 0, 0] },
      { ...SLAB[0], children: [] },
    ]);
    const [node, joint] = document.getRoot().listNodes();
    node.setSkin(document.createSkin().addJoint(joint));
    firstPrimitive(document)
      .setAttribute("JOINTS_0", accessor(document, "VEC4", new Uint8Array(32)))
      .setAttribute("WEIGHTS_0", accessor(document, "VEC4", new Float32Array(32).fill(0.25)));
    expectSlab(await read(document));
  });

  test("the default of two scenes", async () => {
    const document = await boxes([{ name: "other" }]);
    const { name, translation, scale } = SLAB[0];
    const node = document.createNode(name).setTranslation(translation).setScale(scale);
    document
      .getRoot()
      .setDefaultScene(document.createScene("Cave").addChild(node.setMesh(document.getRoot().listMeshes()[0])));
    const level = await read(document);
    expectSlab(level);
    expect(level.notes).toEqual(['Of its 2 scenes, only "Cave" is used.']);
  });
});

test("shared and mirrored meshes face outwards, and lie where Babylon's loader puts them", async () => {
  const turn = [0, Math.sin(0.3), 0, Math.cos(0.3)];
  const children = [
    { name: "plain", translation: [4, 0, 0], rotation: turn },
    { name: "mirrored", translation: [0, 3, 1], scale: [-2, 1, 1] },
  ];
  const glb = createGlb([{ translation: [1, 2, 3], rotation: turn, scale: [1, 2, 3], children }]);
  const { meshes } = await readLevel(glb, sources);
  expect(meshes.map(({ triangles }) => volumeOf(triangles))).toEqual(near([6, 12]));

  const scene = new Scene(new NullEngine());
  await ImportMeshAsync(glb, scene, { pluginExtension: ".glb" });
  for (const { name, triangles } of meshes) {
    const mesh = scene.getMeshByName(name);
    mesh.computeWorldMatrix(true);
    const corners = Array.from({ length: 36 }, (_, at) => [...triangles.subarray(3 * at, 3 * at + 3)]);
    for (const corner of mesh.getBoundingInfo().boundingBox.vectorsWorld) {
      expect(corners).toContainEqual(near(corner.asArray()));
    }
  }
  scene.getEngine().dispose();
});

test("each instance is there, and they count towards the limit", async () => {
  const document = await boxes([{ translation: [0, 10, 0] }]);
  const instances = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  document.getRoot().listNodes()[0].setExtension("EXT_mesh_gpu_instancing", instances);
  instances.setAttribute("TRANSLATION", accessor(document, "VEC3", new Float32Array([2, 1, 0, 6, 2, 0])));
  instances.setAttribute("SCALE", accessor(document, "VEC3", new Float32Array([1, 1, 1, -1, 3, 1])));
  const { meshes } = await read(document);
  expect(meshes[0].copies).toBe(2);
  expect([0, -2, -6].map((x) => floorsAt(meshes, x, 0))).toEqual([[], [11.5], [13.5]]);

  for (const attribute of instances.listAttributes()) attribute.setArray(new Float32Array(3 * 170_000));
  await expect(read(document)).rejects.toThrow("It has 2,040,000 triangles");
});

test.each([
  ["strip", 5, [0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1]],
  ["fan", 6, [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0]],
])("both halves of a square that is a %s face up", async (_, mode, corners) => {
  const document = await boxes([{}]);
  firstPrimitive(document).setMode(mode).setIndices(null).getAttribute("POSITION").setArray(new Float32Array(corners));
  const { meshes } = await read(document);
  expect([floorsAt(meshes, -0.1, 0.5), floorsAt(meshes, -0.9, 0.5)]).toEqual([[0], [0]]);
});

test("markup is inherited option by option, in each of its forms, and faulty markup is noted", async () => {
  const children = [
    { name: "heir" },
    { name: "flat", extras: { "gameplayCamera.arm": "Ignore", "gameplayCamera.collider": "hull" } },
    { name: "text", extras: { gameplayCamera: '{"opacity": 0.1}' } },
    { name: "faulty", extras: { gameplayCamera: { arm: "fdae" } } },
  ];
  const parent = { arm: "fade", opacity: 0.4, collider: "box" };
  const { meshes, notes } = await readLevel(
    createGlb([{ name: "bare" }, { extras: { gameplayCamera: parent }, children }]),
    sources,
  );
  expect(Object.fromEntries(meshes.map(({ name, markup }) => [name, markup]))).toEqual({
    bare: {},
    heir: parent,
    flat: { arm: "ignore", opacity: 0.4, collider: "hull" },
    text: { ...parent, opacity: 0.1 },
    faulty: parent,
  });
  const [bare, heir, flat, text] = meshes.map(({ colliderGroup }) => colliderGroup);
  expect([bare, heir === text, heir === flat]).toEqual([undefined, true, false]);
  expect(notes).toEqual([expect.stringMatching(/"faulty" is left out.*fdae/)]);
});

describe("the spawn", () => {
  const HALL = [
    { translation: [0, -0.5, 0], scale: [20, 1, 20] },
    { translation: [0, 5, 0], scale: [22, 1, 22] },
    { translation: [0, 1.5, 0], scale: [4, 3, 4] },
  ];

  test("is on the floor under the player's marker, facing its way", async () => {
    const rotation = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    const markers = [
      { name: "enemy_spawn", translation: [8, 0, 8], children: [] },
      { name: "PlayerStart.001", translation: [5, 1.5, 6], rotation, children: [] },
    ];
    const { spawn } = await readLevel(createGlb([...HALL, ...markers]), sources);
    expect([...spawn.feet, spawn.yaw]).toEqual(near([-5, 0, 6, -Math.PI / 2]));
  });

  test("is otherwise near the middle: not in the block there, against it, or on the roof", async () => {
    const [x, y, z] = (await readLevel(createGlb(HALL), sources)).spawn.feet;
    expect(y).toBeCloseTo(0);
    expect(Math.max(Math.abs(x), Math.abs(z))).toBeGreaterThan(2.6);
    expect(Math.hypot(x, z)).toBeLessThan(3.2);
  });

  test("is missing where all is steep", async () => {
    const rotation = [Math.sin(Math.PI / 8), 0, 0, Math.cos(Math.PI / 8)];
    expect((await readLevel(createGlb([{ rotation }]), sources)).spawn).toBeUndefined();
  });
});

test("textures are not asked for; to show a level, a good one is kept and others are noted", async () => {
  const { bytes, files } = await asGltf(textured(await boxes(SLAB), "maps/bricks.png", [1, 2, 3]));
  const asked = [];
  expectSlab(await readLevel(bytes, { readSideFile: async (path) => (asked.push(path), files[path]) }));
  expect(asked).toEqual(["level.bin"]);

  const show = async (bytes, files, canShow) => {
    const { level, glb } = await readLevelToShow(bytes, withFiles(files), async () => canShow);
    const textures = (await io.readBinary(glb)).getRoot().listTextures();
    return [level.notes, textures.map((texture) => [...texture.getImage()])];
  };
  expect(await show(bytes, files, true)).toEqual([[], [[1, 2, 3]]]);
  const missing = 'Missing textures are left out: "maps/bricks.png".';
  expect(await show(bytes, { "level.bin": files["level.bin"] }, true)).toEqual([[missing], []]);

  const ktx2 = textured(await boxes(SLAB), "bricks.ktx2", [1, 2, 3], "image/ktx2");
  ktx2.createExtension(KHRTextureBasisu).setRequired(true);
  expectSlab(await read(ktx2));
  expect(await show(await io.writeBinary(ktx2), {}, false)).toEqual([[expect.stringContaining("KTX2")], []]);
});

describe("a file is refused with its cause", () => {
  const WHOLE = createGlb(SLAB);
  test.each([
    ["It is empty", []],
    ["not a glTF file", "v 0 0 0"],
    ["not a glTF file", '{ "rigs": {} }'],
    ["Git LFS", "version https://git-lfs.github.com/spec/v1"],
    ["not in UTF-8", Buffer.from('\uFEFF{ "asset": {} }', "utf16le")],
    ["cut short", '{ "asset": { "vers'],
    ["cut short", WHOLE.slice(0, 10)],
    [`it has 100 of its ${WHOLE.length} bytes`, WHOLE.slice(0, 100)],
    ["version 1,", WHOLE.with(4, 1)],
    ["description of the scene cannot be read", WHOLE.with(20, 0)],
    ["no triangles", '{ "asset": { "version": "2.0" } }'],
  ])("%s", async (cause, content) => {
    await expect(readLevel(Buffer.from(content), sources)).rejects.toThrow(cause);
  });

  test.each([
    ['Its side file "gone.bin" is missing', (json) => (json.buffers[0].uri = "gone.bin")],
    ["nothing is fetched", (json) => (json.buffers[0].uri = "https://example.invalid/level.bin")],
    ['"level.bin" is cut short', (json) => (json.buffers[0].byteLength += 4)],
    ["no triangles", (json) => (json.meshes[0].primitives[0].mode = 1)],
    ['"slab" refers to accessor 7', (json) => (json.meshes[0].primitives[0].attributes.POSITION = 7)],
    ["accessor 0 reaches past", (json) => (json.accessors[0].count += 30)],
    ['"slab" has corners that are nowhere', (json) => (json.accessors.find(({ type }) => type === "VEC3").count = 4)],
    ["unpacks to 12001 MB", (json) => json.accessors.push({ type: "VEC3", componentType: 5126, count: 1e9 })],
    ['"ACME_voxels"', (json) => (json.extensionsRequired = ["KHR_materials_sheen", "ACME_voxels"])],
    ["not laid out as glTF's", (json) => (json.nodes = [null])],
  ])("%s", async (cause, change) => {
    const { bytes, files } = await asGltf(await boxes(SLAB), change);
    await expect(readLevel(bytes, withFiles(files))).rejects.toThrow(cause);
  });

  test.each(["Draco", "meshopt"])("%s data that is damaged", async (method) => {
    const { bytes, files } = await asGltf(compressed(await boxes(SLAB), method));
    files["level.bin"].fill(7);
    await expect(readLevel(bytes, withFiles(files))).rejects.toThrow("cannot be unpacked");
  });

  test("too large, alone or with its side files", async () => {
    const huge = new Uint8Array(201e6);
    await expect(readLevel(huge, sources)).rejects.toThrow("It is 201 MB, and the limit is 200 MB.");
    const { bytes } = await asGltf(await boxes(SLAB));
    await expect(readLevel(bytes, withFiles({ "level.bin": huge }))).rejects.toThrow("the limit is 200 MB.");
  });
});
