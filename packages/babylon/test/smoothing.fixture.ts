import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { CameraSystem, smoothBetweenSteps } from "babylon-gameplay-cameras";
import { createDrawing } from "../../../test-support/browser/drawing.fixture.js";

const { engine, scene, render, read } = await createDrawing({});
engine.setSize(200, 100);
engine.getDeltaTime = () => 1000 / 144;
scene.clearColor = new Color4(0, 0, 0, 1);

// As in a glTF character, the skinned mesh and the node of its bone hang from the root that the game moves.
const root = new TransformNode("root", scene);
const skin = CreateBox("skin", {}, scene);
const joint = new TransformNode("joint", scene);
skin.parent = joint.parent = root;
joint.position.y = 5;
skin.material = Object.assign(new StandardMaterial("white", scene), { emissiveColor: Color3.White() });
skin.skeleton = new Skeleton("skeleton", "skeleton", scene);
new Bone("bone", skin.skeleton, null, Matrix.Identity()).linkTransformNode(joint);
const perVertex = (values) => Array.from({ length: skin.getTotalVertices() }, () => values).flat();
skin.setVerticesData("matricesIndices", perVertex([0, 0, 0, 0]));
skin.setVerticesData("matricesWeights", perVertex([1, 0, 0, 0]));
skin.alwaysSelectAsActiveMesh = true;

const clock = { steps: 0, progress: 0 };
scene.onBeforeRenderObservable.add(() => {
  for (clock.progress += 60 / 144; clock.progress >= 1; clock.progress--, clock.steps++) root.position.x += 10 / 60;
});
const nodes = [
  { type: "Lag", time: 0.05 },
  { type: "Offset", offset: [0, 5, -4], space: "world" },
];
new CameraSystem(scene, { collision: false }).push({ rigs: { main: { nodes } } }, { target: root });
await scene.whenReadyAsync();

/** The column of the mesh's left edge in each of some frames, once the lag has settled. */
export function edges() {
  for (let frame = 0; frame < 60; frame++) scene.render();
  return Array.from({ length: 12 }, () => {
    render();
    return read(0, 50, 200, 1).findIndex((value, index) => index % 4 === 0 && value > 128) / 4;
  });
}

export const smooth = () => void smoothBetweenSteps(root, { clock });
