import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { expect, test } from "@jest/globals";
import { createGlb } from "../../../test-support/glb.js";
import { createScene } from "../../../test-support/havokScene.js";
import { addColliders } from "../../src/editor/ownLevel/colliders.js";
import { floorsAt } from "../../src/editor/ownLevel/floors.js";

const topAt = (scene, x) => {
  const hit = scene.getPhysicsEngine().raycast(new Vector3(x, 20, 0.1), new Vector3(x, -20, 0.1));
  return hit.hasHit ? hit.hitPointWorld.y : undefined;
};

/** Cuts the cube into two primitives: its top is in the second. */
function splitCube(glb) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  const gltf = JSON.parse(bytes.toString("utf8", 20, end));
  gltf.accessors[1].count = 18;
  gltf.accessors.push({ ...gltf.accessors[1], byteOffset: 36 });
  gltf.meshes[0].primitives.push({ ...gltf.meshes[0].primitives[0], indices: 2 });
  const text = JSON.stringify(gltf);
  const padded = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const result = Buffer.concat([bytes.subarray(0, 20), padded, bytes.subarray(end)]);
  result.writeUInt32LE(result.length, 8);
  result.writeUInt32LE(padded.length, 12);
  return new Uint8Array(result);
}

test("a mesh of several primitives is solid, as is a mirrored instance of it, and only their tops are floors", async () => {
  const scene = createScene();
  const glb = splitCube(
    createGlb([
      { translation: [3, 0, 0], scale: [2, 6, 2] },
      { translation: [-3, 1, 0], scale: [-2, 6, 2] },
    ]),
  );
  const { meshes } = await ImportMeshAsync(glb, scene, { pluginExtension: ".glb" });
  const solids = addColliders(meshes.filter((mesh) => mesh.getTotalVertices() > 0));
  expect(solids).toHaveLength(4);
  // The loader mirrors x.
  expect([-3, 0, 3].map((x) => topAt(scene, x))).toEqual([expect.closeTo(3), undefined, expect.closeTo(4)]);
  expect([-3, 3].map((x) => floorsAt(solids, new Vector3(x, 0, 0.1)).map(({ y }) => y))).toEqual([[3], [4]]);
});

test("each thin instance is solid, and too many triangles are refused", () => {
  const scene = createScene();
  const box = CreateBox("box", {}, scene);
  const places = [Matrix.Translation(2, 1, 0), Matrix.Translation(4, 2, 0)];
  box.thinInstanceSetBuffer("matrix", new Float32Array(places.flatMap((place) => [...place.m])));
  addColliders([box]);
  expect([0, 2, 4].map((x) => topAt(scene, x))).toEqual([undefined, expect.closeTo(1.5), expect.closeTo(2.5)]);

  const dense = CreateBox("dense", {}, scene).setIndices(new Uint16Array(3 * 100_000));
  expect(() => addColliders(Array(21).fill(dense))).toThrow("It has 2,100,000 triangles");
});
