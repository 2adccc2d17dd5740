import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox, CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { expect, test } from "@jest/globals";
import { expectNear, follow, havok, renderFrame } from "../../../../test-support/havokScene.js";
import { cast, setUp } from "./level.fixture.js";

const MARKS = [{ collider: "mesh" }, { collider: "box" }, { collider: "hull" }, { arm: "ignore" }];

function createChanges(scene, target, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const vector = (low, high) =>
    new Vector3(random(), random(), random()).scale(high - low).add(Vector3.One().scale(low));
  const nodes = () => [...scene.transformNodes, ...scene.meshes].filter((node) => node !== target);
  const thinMatrix = () => Matrix.Compose(vector(0.5, 1.5), Quaternion.FromEulerVector(vector(0, 6)), vector(-4, 4));
  const scatter = (node) => Object.assign(node, { position: vector(-4, 4), rotation: vector(0, 6) });
  const add = (node) => {
    scatter(node).parent = random() < 0.7 ? pick(nodes().filter((other) => other !== node)) : null;
    if (!node.parent || random() < 0.3) node.metadata = { gameplayCamera: pick(MARKS) };
  };
  const ofMesh = (change) => () => {
    const mesh = pick(nodes().filter((node) => node instanceof Mesh));
    if (mesh) change(mesh);
  };
  const isSmall = (node) => node.getDescendants().length < 4;
  const changes = {
    addMesh: () => add(CreateBox("part", { size: 1 + 2 * random() }, scene)),
    addGroup: () => add(new TransformNode("group", scene)),
    move: scatter,
    scale: (node) => (node.scaling = vector(0.7, 1.4).multiplyByFloats(pick([1, -1]), 1, 1)),
    toggle: (node) => node.setEnabled(!node.isEnabled(false)),
    enable: () => nodes().forEach((node) => node.setEnabled(true)),
    dispose: (node) => isSmall(node) && node.dispose(random() < 0.3),
    clone: (node) => isSmall(node) && scatter(node.clone(`${node.uniqueId} copy`, node.parent)),
    instantiate: (node) => isSmall(node) && scatter(node.instantiateHierarchy()),
    reparent: (node) =>
      (node.parent = pick([null, ...nodes().filter((to) => to !== node && !to.isDescendantOf(node))])),
    addThin: ofMesh((mesh) => mesh.thinInstanceAdd(thinMatrix())),
    moveThin: ofMesh((mesh) => mesh.thinInstanceSetMatrixAt(0, thinMatrix())),
    removeThin: ofMesh((mesh) => mesh.thinInstanceCount > 0 && mesh.thinInstanceCount--),
    reshape: ofMesh((mesh) => CreateBoxVertexData({ size: 1 + 2 * random() }).applyToMesh(mesh)),
  };
  return () => (nodes().length < 6 ? changes.addMesh : pick(Object.values(changes)))(pick(nodes()));
}

test.each([0, 13, 22])(
  "the colliders of a level that is changed at random equal ones built afresh (seed %d)",
  (seed) => {
    let state = 7919 * (seed + 1);
    const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    const { scene, cameras, target } = setUp();
    const before = havok.HP_GetStatistics()[1];
    const change = createChanges(scene, target, random);
    let hits = 0;
    for (let round = 0; round < 30; round++) {
      for (let count = 0; count < 3; count++) change();
      renderFrame(scene);
      // What is far from the camera is looked at in turn.
      for (let frame = 0; frame < 12; frame++) cameras.update(1 / 60);
      const rays = Array.from({ length: 40 }, () => {
        const through = new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).scale(10);
        const way = new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).normalize().scale(40);
        return [through.subtract(way).asArray(), through.add(way).asArray()];
      });
      const kept = rays.map((ray) => cast(cameras, ...ray));
      const fresh = follow(scene, { target }).cameras;
      fresh.update(0);
      const rebuilt = rays.map((ray) => cast(fresh, ...ray));
      fresh.dispose();
      expectNear(kept, rebuilt, 0.02);
      hits += rebuilt.filter(Number.isFinite).length;
    }
    expect(hits).toBeGreaterThan(100);
    cameras.dispose();
    expect(havok.HP_GetStatistics()[1]).toEqual(before);
  },
);
