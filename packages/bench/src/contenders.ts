import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { FollowCamera } from "@babylonjs/core/Cameras/followCamera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import "@babylonjs/core/Collisions/collisionCoordinator.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { ShapeCastResult } from "@babylonjs/core/Physics/shapeCastResult.js";
import { PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { type CameraAssetSource, CameraSystem } from "babylon-gameplay-cameras";
import cameraControlsModule from "camera-controls";
import * as THREE from "three";
import type { Stage } from "./stage.js";

const CameraControls = cameraControlsModule.default;

// Each keeps a camera 4 m behind the hero's head and 15° above it, and ends its frame with a view matrix.
const LENGTH = 4;
const HEAD = 1.5;
const PITCH = Math.PI / 12;
const RADIUS = 0.25;

export interface Contender {
  readonly position: { x: number; y: number; z: number };
  frame(dt: number): void;
}

export type Enter = (stage: Stage) => Contender;

export const standardNodes: readonly object[] = [
  { type: "Offset", offset: [0, HEAD, 0] },
  { type: "Lag", time: 0.12 },
  { type: "BoomArm", length: LENGTH, space: "heading" },
  { type: "Occlusion", radius: RADIUS },
];

export function ours(asset: CameraAssetSource): Enter {
  return ({ scene, hero }) => {
    const cameras = new CameraSystem(scene, { autoUpdate: false });
    cameras.push(asset, { target: hero });
    return { position: cameras.camera.position, frame: (dt) => cameras.update(dt) };
  };
}

/** The least that any camera with occlusion must do: one cast through Babylon's Havok plugin, and a write. */
export const floor: Enter = ({ scene, hero, plugin }) => {
  const camera = new TargetCamera("floor", Vector3.Zero(), scene);
  const rotation = (camera.rotationQuaternion = new Quaternion());
  camera.updateUpVectorFromRotation = true;
  const [startPosition, endPosition] = [new Vector3(), new Vector3()];
  const shape = new PhysicsShapeSphere(Vector3.Zero(), RADIUS, scene);
  const query = { shape, rotation: new Quaternion(), startPosition, endPosition, shouldHitTriggers: false };
  const [onSphere, hit] = [new ShapeCastResult(), new ShapeCastResult()];
  return {
    position: camera.position,
    frame(): void {
      startPosition.copyFrom(hero.getAbsolutePosition()).y += HEAD;
      Quaternion.RotationYawPitchRollToRef(hero.rotation.y, PITCH, 0, rotation);
      endPosition.set(0, 0, -LENGTH).applyRotationQuaternionInPlace(rotation).addInPlace(startPosition);
      plugin.shapeCast(query, onSphere, hit);
      Vector3.LerpToRef(startPosition, endPosition, hit.hasHit ? hit.hitFraction : 1, camera.position);
      camera.getViewMatrix();
    },
  };
};

export const followCamera: Enter = ({ scene, hero }) => {
  const camera = new FollowCamera("follow", new Vector3(0, HEAD, -LENGTH), scene, hero as AbstractMesh);
  camera.radius = LENGTH * Math.cos(PITCH);
  camera.heightOffset = HEAD + LENGTH * Math.sin(PITCH);
  camera.rotationOffset = 180;
  return {
    position: camera.position,
    frame(): void {
      camera.update();
      camera.getViewMatrix();
    },
  };
};

export const arcRotateCamera: Enter = (stage) => {
  const { scene, hero } = stage;
  const head = hero.position.add(new Vector3(0, HEAD, 0));
  // It collides along its own path, so it has to start inside the walls.
  const camera = new ArcRotateCamera("orbit", -Math.PI / 2 - stage.heading, Math.PI / 2 - PITCH, 0.5, head, scene);
  camera.collisionRadius.setAll(RADIUS);
  camera.getViewMatrix();
  Object.assign(camera, { _previousPosition: camera.position.clone() });
  camera.checkCollisions = true;
  return {
    position: camera.position,
    frame(): void {
      camera.target.copyFrom(hero.getAbsolutePosition()).y += HEAD;
      camera.alpha = -Math.PI / 2 - stage.heading;
      camera.beta = Math.PI / 2 - PITCH;
      camera.radius = LENGTH;
      camera.update();
      camera.getViewMatrix();
    },
  };
};

export const cameraControls: Enter = (stage) => {
  // It expects a browser.
  Object.assign(globalThis, { DOMRect: Object });
  CameraControls.install({ THREE });
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 0.1, 10_000);
  const controls = new CameraControls(camera);
  const material = new THREE.MeshBasicMaterial();
  controls.smoothTime = 0.12;
  controls.colliderMeshes = stage.course.boxes.map(([center, size]) => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(size.x, size.y, size.z), material);
    mesh.position.set(center.x, center.y, center.z);
    mesh.updateMatrixWorld();
    return mesh;
  });
  const aim = (isSmooth: boolean): void => {
    const { x, y, z } = stage.hero.position;
    void controls.moveTo(x, y + HEAD, z, isSmooth);
    void controls.rotateTo(stage.heading + Math.PI, Math.PI / 2 - PITCH, false);
  };
  aim(false);
  void controls.dollyTo(LENGTH, false);
  return {
    position: camera.position,
    frame(dt): void {
      aim(true);
      // Each smooth move adds a listener, and they would pile up for as long as the hero runs.
      controls.removeAllEventListeners("rest");
      controls.update(dt);
      camera.updateMatrixWorld();
    },
  };
};
