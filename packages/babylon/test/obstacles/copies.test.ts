import { ImportMeshAsync, LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { describe, expect, jest, test } from "@jest/globals";
import { createGlb } from "../../../../test-support/glb.js";
import { addModel, cast, setUp } from "./level.fixture.js";

const solid = { gameplayCamera: { collider: "mesh" } };
const options = { pluginExtension: ".glb" };

/** Three cubes that share a mesh, 10 m above each other. */
const towerOf = (marks, name) =>
  createGlb(
    marks.map((isMarked, at) => ({ name, translation: [0, 10 * at, 0], extras: isMarked ? solid : undefined })),
  );

function storeysThatBlock(cameras, x) {
  cameras.update(0);
  return [0, 10, 20].map((y) => cast(cameras, [x, y, 5], [x, y, -5]) < Infinity);
}

/** Gives the one mesh of a .glb a second primitive, as a second material would. */
function withTwoPrimitives(glb) {
  const header = new Uint32Array(glb.slice(0, 20).buffer);
  const json = JSON.parse(new TextDecoder().decode(glb.slice(20, 20 + header[3])));
  json.meshes[0].primitives.push(json.meshes[0].primitives[0]);
  const text = JSON.stringify(json);
  const bytes = new TextEncoder().encode(text.padEnd(Math.ceil(text.length / 4) * 4));
  const rest = glb.slice(20 + header[3]);
  header.set([20 + bytes.length + rest.length, bytes.length], 2);
  return new Uint8Array([...new Uint8Array(header.buffer), ...bytes, ...rest]);
}

/** With the hero clear of the towers: a small collider that holds the hero counts as the hero's own. */
function setUpAside() {
  const level = setUp();
  level.target.position.x = -10;
  return level;
}

describe.each([
  [[true, false, true], undefined, 1],
  [[false, true, false], undefined, 1],
  [[true, false, true], "namesake", 1],
  [[true, false, true], undefined, 2],
])("glTF nodes marked %j, named %s, of %d primitives, each keep their own markup", (marks, name, primitives) => {
  const glb = primitives === 1 ? towerOf(marks, name) : withTwoPrimitives(towerOf(marks, name));

  test.each([
    ["clone", (root) => root.clone("copy")],
    ["instantiateHierarchy", (root) => root.instantiateHierarchy()],
    ["instantiateHierarchy with clones", (root) => root.instantiateHierarchy(null, { doNotInstantiate: true })],
    ["a copy of a copy", (root) => root.instantiateHierarchy().instantiateHierarchy()],
  ])("through %s", async (_, copy) => {
    const { scene, cameras } = setUpAside();
    const { meshes } = await ImportMeshAsync(glb, scene, options);
    copy(meshes[0]).position.x = 30;
    expect([0, 30].map((x) => storeysThatBlock(cameras, x))).toEqual([marks, marks]);
  });

  test.each([true, false])("through instantiateModelsToScene (doNotInstantiate: %s)", async (doNotInstantiate) => {
    const { scene, cameras } = setUpAside();
    const container = await LoadAssetContainerAsync(glb, scene, options);
    for (const [x, rename] of [[30], [60, (old) => `my ${old}`]]) {
      container.instantiateModelsToScene(rename, false, { doNotInstantiate }).rootNodes[0].position.x = x;
      expect(storeysThatBlock(cameras, x)).toEqual(marks);
    }
    expect(storeysThatBlock(cameras, 0)).toEqual([false, false, false]);
  });
});

test.each([1, 2])("an instance of a glTF mesh of %d primitives with arm: fade does not block", async (primitives) => {
  const { scene, obstacles, expectArm } = setUp();
  const glb = createGlb([{ translation: [50, 0, 0], extras: { "gameplayCamera.arm": "fade" } }]);
  const { meshes } = await ImportMeshAsync(primitives === 1 ? glb : withTwoPrimitives(glb), scene, options);
  const tree = meshes[1].createInstance("tree");
  Object.assign(tree, { parent: null, metadata: { health: 3 } });
  tree.position.set(0, 1.5, -2.5);
  new PhysicsAggregate(tree, PhysicsShapeType.BOX, { mass: 0 }, scene);
  expectArm(4);
  obstacles.set(meshes[1], { arm: "block" });
  expectArm(1.75);
  tree.metadata.gameplayCamera = { arm: "ignore" };
  obstacles.set(tree, {});
  expectArm(4);
});

test("a clone of an instance has that instance's markup, and its siblings do not", () => {
  const { scene, expectArm } = setUp();
  const source = addModel(scene, 30);
  const marked = Object.assign(source.createInstance("wall"), { metadata: solid });
  source.createInstance("wall").position.z = -1.5;
  marked.clone("copy").position.z = -2.5;
  expectArm(1.75);
});

test("thin instances have their mesh's markup", () => {
  const { scene, expectArm } = setUp();
  Object.assign(addModel(scene, 0), { metadata: solid }).thinInstanceAdd(Matrix.Translation(0, 0, -2.5));
  expectArm(1.75);
});

test("faulty markup is warned of once, however many instances there are", () => {
  const warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {});
  const { scene, expectArm } = setUp();
  const source = Object.assign(addModel(scene), { metadata: { gameplayCamera: { arm: "faid" } } });
  for (const name of "abc") source.createInstance(name);
  expectArm(4);
  expect(warn).toHaveBeenCalledTimes(1);
  warn.mockRestore();
});
