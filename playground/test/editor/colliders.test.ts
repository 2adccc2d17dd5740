import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { EXTMeshGPUInstancing } from "@gltf-transform/extensions";
import { expect, test } from "@jest/globals";
import { readLevelToShow } from "../../../packages/level/src/index.js";
import { accessor, boxes, firstPrimitive, io } from "../../../packages/level/test/files.js";
import { createScene } from "../../../test-support/havokScene.js";
import { addColliders } from "../../src/editor/ownLevel/colliders.js";
import { loadModel } from "../../src/editor/ownLevel/model.js";

test("shared, mirrored and instanced meshes of several primitives are solid, each under its own node", async () => {
  const document = await boxes([
    { name: "first", translation: [3, 0, 0], scale: [2, 6, 2] },
    { name: "mirrored", translation: [-3, 1, 0], scale: [-2, 6, 2] },
    { name: "many" },
  ]);
  document.getRoot().listMeshes()[0].addPrimitive(firstPrimitive(document).clone());
  const instances = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  instances.setAttribute("TRANSLATION", accessor(document, "VEC3", new Float32Array([6, 1, 0, 9, 2, 0])));
  document.getRoot().listNodes()[2].setExtension("EXT_mesh_gpu_instancing", instances);

  const scene = createScene();
  const { level, glb } = await readLevelToShow(await io.writeBinary(document), {}, async () => true);
  addColliders(await loadModel(scene, glb), level.meshes);
  const topAt = (x) => {
    const hit = scene.getPhysicsEngine().raycast(new Vector3(x, 20, 0.1), new Vector3(x, -20, 0.1));
    return hit.hasHit && `${hit.body.transformNode.parent.name} ${hit.hitPointWorld.y.toFixed(1)}`;
  };
  // The loader mirrors x.
  expect([3, 0, -3, -6, -9].map(topAt)).toEqual(["mirrored 4.0", false, "first 3.0", "many 1.5", "many 2.5"]);
});
