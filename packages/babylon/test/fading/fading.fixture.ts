import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { DitheredTileFadeMaterialPlugin } from "@babylonjs/core/Materials/ditheredTileFadeMaterialPlugin.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { CameraSystem } from "babylon-gameplay-cameras";
import { enableHavok } from "../../../../playground/src/physics.js";
import { createDrawing } from "../../../../test-support/browser/drawing.fixture.js";
import { createGlb } from "../../../../test-support/glb.js";

export { Matrix, Mesh, TransformNode, Vector3 };

const { engine, scene, render, read } = await createDrawing({ antialias: false });
export { read, render, scene };
scene.clearColor.set(0, 0, 1, 1);
await enableHavok(scene);

/** Everything is red, on a blue sky. */
export const red = Object.assign(new PBRMaterial("red", scene), { unlit: true, albedoColor: Color3.Red() });

export const ditherOf = (material) => DitheredTileFadeMaterialPlugin.GetOrCreate(material);

/** Collects warnings from now on, which would otherwise fail the test. */
export function catchWarnings() {
  const warnings = [];
  Logger.Warn = (message) => warnings.push(message);
  return warnings;
}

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

const RED_GLSL = {
  vertexSource:
    "attribute vec3 position; uniform mat4 worldViewProjection; void main() { gl_Position = worldViewProjection * vec4(position, 1.); }",
  fragmentSource: "void main() { gl_FragColor = vec4(1., 0., 0., 1.); }",
};
const RED_WGSL = {
  vertexSource: `attribute position: vec3f;
    uniform worldViewProjection: mat4x4f;
    @vertex
    fn main(input: VertexInputs) -> FragmentInputs {
      vertexOutputs.position = uniforms.worldViewProjection * vec4f(vertexInputs.position, 1.);
    }`,
  fragmentSource: `@fragment
    fn main(input: FragmentInputs) -> FragmentOutputs {
      fragmentOutputs.color = vec4f(1., 0., 0., 1.);
    }`,
};

export const redShader = () =>
  new ShaderMaterial("shader", scene, engine.isWebGPU ? RED_WGSL : RED_GLSL, {
    attributes: ["position"],
    uniforms: ["worldViewProjection"],
    shaderLanguage: engine.isWebGPU ? 1 : 0,
  });

export function box(x, z, { size = [0.8, 0.8, 0.1], y = 1.5, body = false } = {}) {
  const mesh = CreateBox("box", { width: size[0], height: size[1], depth: size[2] }, scene);
  mesh.position.set(x, y, z);
  mesh.material = red;
  if (body) new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 0 }, scene);
  return mesh;
}

/** A red wall at z = 2, which is black where a mesh shades it. Shadows fall 2 m to the right for each 4 m forward. */
export function shadeWall(caster) {
  const light = new DirectionalLight("sun", new Vector3(0.5, 0, 1), scene);
  light.position = new Vector3(-5, 1.5, -10);
  new ShadowGenerator(256, light).addShadowCaster(caster);
  const material = Object.assign(new StandardMaterial("wall", scene), {
    diffuseColor: Color3.Red(),
    specularColor: Color3.Black(),
  });
  Object.assign(box(3, 2, { size: [4, 4, 0.1] }), { material, receiveShadows: true });
}

/** Has a box's instances drawn from 7 or 8 vertex buffers, counting the one for their matrices. */
export function useVertexBuffers(mesh, count) {
  const white = () => RawTexture.CreateRGBATexture(new Uint8Array(4).fill(255), 1, 1, scene);
  Object.assign(red, { unlit: false, emissiveColor: Color3.Red(), bumpTexture: white(), ambientTexture: white() });
  red.ambientTexture.coordinatesIndex = 1;
  for (const [kind, size] of Object.entries({ tangent: 4, uv2: 2, color: 4 })) {
    mesh.setVerticesData(kind, new Array(size * mesh.getTotalVertices()).fill(1));
  }
  if (count === 7) return;
  mesh.registerInstancedBuffer("instanceColor", 4);
  mesh.instancedBuffers.instanceColor = Color3.White().toColor4();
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
  render();
  await scene.whenReadyAsync();
  engine.getDeltaTime = () => dt * 1000;
  render();
}

export const picture = () => read().join();

/** The share of red pixels in the 8 by 8 square where a camera shows a point. */
export function cover({ camera }, x, y, z) {
  const view = camera.viewport.toGlobal(engine.getRenderWidth(), engine.getRenderHeight());
  view.y = engine.getRenderHeight() - view.y - view.height;
  const at = Vector3.Project(
    new Vector3(x, y, z),
    Matrix.Identity(),
    camera.getViewMatrix().multiply(camera.getProjectionMatrix()),
    view,
  );
  const data = read(Math.round(at.x) - 4, Math.round(at.y) - 4, 8, 8);
  return data.filter((value, index) => index % 4 === 0 && value > 128).length / 64;
}
