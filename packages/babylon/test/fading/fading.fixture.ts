import { Engine } from "@babylonjs/core/Engines/engine.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { CameraSystem } from "babylon-gameplay-cameras";
import { enableHavok } from "../../../../playground/src/physics.js";
import { createGlb } from "../../../../test-support/glb.js";

export { Matrix, Mesh, TransformNode, Vector3 };

const engine = new Engine(document.querySelector("canvas"), false, { preserveDrawingBuffer: true });
export const scene = new Scene(engine);
scene.clearColor.set(0, 0, 1, 1);
await enableHavok(scene);

/** Everything is red, on a blue sky. */
export const red = Object.assign(new PBRMaterial("red", scene), { unlit: true, albedoColor: Color3.Red() });

/** Alpha-tested as glTF's leaves are: the left half of each face is cut away. */
export function redLeaves() {
  const texture = RawTexture.CreateRGBATexture(
    new Uint8Array([255, 255, 255, 0, 255, 255, 255, 255]),
    2,
    1,
    scene,
    false,
    false,
    1,
  );
  texture.hasAlpha = true;
  return Object.assign(red.clone("leaves"), {
    albedoTexture: texture,
    transparencyMode: PBRMaterial.PBRMATERIAL_ALPHATEST,
  });
}

export const redShader = () =>
  new ShaderMaterial(
    "shader",
    scene,
    {
      vertexSource:
        "attribute vec3 position; uniform mat4 worldViewProjection; void main() { gl_Position = worldViewProjection * vec4(position, 1.); }",
      fragmentSource: "void main() { gl_FragColor = vec4(1., 0., 0., 1.); }",
    },
    { attributes: ["position"], uniforms: ["worldViewProjection"] },
  );

export function box(x, z, { size = [0.8, 0.8, 0.1], y = 1.5, body = false } = {}) {
  const mesh = CreateBox("box", { width: size[0], height: size[1], depth: size[2] }, scene);
  mesh.position.set(x, y, z);
  mesh.material = red;
  if (body) new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 0 }, scene);
  return mesh;
}

export const loadGlb = async (nodes) =>
  (await ImportMeshAsync(createGlb(nodes), scene, { pluginExtension: ".glb" })).meshes[0];

/** The camera is 4 m behind the target and 1.5 m up. */
export function follow(target = new Vector3(), options = {}) {
  const cameras = new CameraSystem(scene, options);
  const nodes = [{ type: "Offset", offset: [0, 1.5, 0] }, { type: "BoomArm", pitch: 0 }, { type: "Occlusion" }];
  cameras.push({ rigs: { main: { nodes } } }, { target });
  return cameras;
}

export const armOf = ({ pose }) => Vector3.Distance(pose.position, pose.pivot);

/** Draws one frame of `dt` seconds, once every shader is ready. */
export async function draw(dt = 1) {
  engine.getDeltaTime = () => 0;
  scene.render();
  await scene.whenReadyAsync();
  engine.getDeltaTime = () => dt * 1000;
  scene.render();
}

function readCanvas() {
  const canvas = engine.getRenderingCanvas();
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  context.drawImage(canvas, 0, 0);
  return context;
}

export const picture = () => engine.getRenderingCanvas().toDataURL();

/** The share of red pixels in the 8 by 8 square where a camera shows a point. */
export function cover({ camera }, x, y, z) {
  const context = readCanvas();
  const view = camera.viewport.toGlobal(context.canvas.width, context.canvas.height);
  const at = Vector3.Project(
    new Vector3(x, y, z),
    Matrix.Identity(),
    camera.getViewMatrix().multiply(camera.getProjectionMatrix()),
    view,
  );
  const { data } = context.getImageData(Math.round(at.x) - 4, Math.round(at.y) - 4, 8, 8);
  return data.filter((value, index) => index % 4 === 0 && value > 128).length / 64;
}
