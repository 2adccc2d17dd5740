import type { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Quaternion, Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CameraPose } from "../../../core/src/contracts/pose.js";
import type { Cleanup } from "../support/cleanup.js";
import { hasInternals } from "../support/internals.js";
import type { CameraControls } from "./cameraControls.js";
import { MixedProjection } from "./mixedProjection.js";

/** What an ArcRotateCamera orbits. Its `setTarget` cannot put these back as they were. */
interface OrbitCentre {
  _target: Vector3;
  _targetHost: unknown;
  _targetBoundingCenter: unknown;
}

const radiansPerDegree = Math.PI / 180;

/** Lag never quite arrives. Smaller changes than these are not written, so that `hasMoved` turns false and TAA starts. */
const LEAST_MOVE = 1e-5;
const LEAST_TURN = 1e-7;

// Babylon's constants, without their names, which a bundler cannot shorten.
const PERSPECTIVE: typeof Camera.PERSPECTIVE_CAMERA = 0;
const ORTHOGRAPHIC: typeof Camera.ORTHOGRAPHIC_CAMERA = 1;
const VERTICAL_FOV: typeof Camera.FOVMODE_VERTICAL_FIXED = 0;
const NO_RIG: typeof Camera.RIG_MODE_NONE = 0;

const PROJECTION = ["mode", "orthoTop", "orthoBottom", "orthoLeft", "orthoRight"] as const;

/** The angle, in radians, of a view that is `ratio` times as wide. */
const widen = (fov: number, ratio: number): number => (ratio === 1 ? fov : 2 * Math.atan(Math.tan(fov / 2) * ratio));

/** A camera's vertical field of view, in degrees. */
export function verticalFovOf(camera: Camera, aspectRatio: number): number {
  const isVertical = camera.fovMode === VERTICAL_FOV;
  return widen(camera.fov, isVertical ? 1 : 1 / aspectRatio) / radiansPerDegree;
}

/** Writes poses to a Babylon camera. The camera is left alone until the first one. */
export class CameraWriter {
  private readonly _camera: TargetCamera;
  private readonly _orbitCamera: ArcRotateCamera | null;
  private readonly _cleanup: Cleanup;
  private readonly _rotation = new Quaternion();
  private readonly _axis = new Vector3();
  /** The last pose that differed enough to be written. */
  private readonly _shown = { position: new Vector3(Infinity), rotation: new Quaternion(), radius: 0 };
  private _mixedProjection: MixedProjection | null | undefined;
  private _canMoveEyes: boolean | undefined;
  private _hasTakenOver = false;

  constructor(
    camera: TargetCamera,
    cleanup: Cleanup,
    private readonly _controls?: CameraControls,
  ) {
    this._camera = camera;
    // Not `instanceof`, which would put ArcRotateCamera in every user's bundle.
    this._orbitCamera = "rebuildAnglesAndRadius" in camera ? (camera as ArcRotateCamera) : null;
    this._cleanup = cleanup;
  }

  /** `aspectRatio` is the viewport's, which is `overscan` times as high as the picture. */
  write(pose: CameraPose, aspectRatio: number, overscan = 1): void {
    const camera = this._camera;
    if (!this._hasTakenOver) this._takeOver();
    if (camera.parent) this._leaveParent();

    const shown = this._shown;
    const { position, rotation } = pose;
    if (
      !position.equalsWithEpsilon(shown.position, LEAST_MOVE) ||
      !rotation.equalsWithEpsilon(shown.rotation, LEAST_TURN)
    ) {
      shown.position.copyFrom(position);
      shown.rotation.copyFrom(rotation);
      if (this._orbitCamera) shown.radius = Math.max(Vector3.Distance(position, pose.pivot), 1);
    }
    if (this._orbitCamera) {
      this._writeOrbit(this._orbitCamera);
    } else {
      camera.position.copyFrom(shown.position);
      this._writeRotation(shown.rotation);
    }
    this._writeLens(pose, aspectRatio, overscan);
    // Brings `globalPosition` and the camera's children up to date. Drawing uses the cached result.
    camera.getViewMatrix();
    if (camera.cameraRigMode !== NO_RIG) this._writeEyes();
  }

  /** Babylon has placed a stereo camera's eyes earlier in the frame, and never hands on all that they need. */
  private _writeEyes(): void {
    const { _camera: camera, _orbitCamera: orbit } = this;
    this._canMoveEyes ??= hasInternals("Moving a stereo rig", { "Camera._updateRigCameras": camera._updateRigCameras });
    if (!this._canMoveEyes) return;
    const eyes = camera.rigCameras as ArcRotateCamera[];
    for (let index = 0; index < eyes.length; index++) {
      const eye = eyes[index];
      if (orbit && eye.target !== orbit.target) {
        this._cleanup.remember(eye, ["radius"]);
        this._cleanup.override(eye as unknown as OrbitCentre, { _target: orbit.target });
        this._cleanup.override(eye, { lowerBetaLimit: null, upperBetaLimit: null });
      }
      if (orbit) eye.radius = orbit.radius;
      eye.upVector = eye.upVector.copyFrom(camera.upVector);
      for (const key of PROJECTION) eye[key] = camera[key] as number;
    }
    camera._updateRigCameras();
  }

  private _writeRotation(rotation: Quaternion): void {
    const camera = this._camera;
    // In a right-handed scene a camera looks along its -Z: half a turn about its own Y.
    if (camera.getScene().useRightHandedSystem) this._rotation.set(-rotation.z, rotation.w, rotation.x, -rotation.y);
    else this._rotation.copyFrom(rotation);
    camera.rotationQuaternion = this._rotation;
  }

  private _writeOrbit(camera: ArcRotateCamera): void {
    const axis = this._axis;
    const { position, rotation, radius } = this._shown;
    axis.set(0, 0, radius).applyRotationQuaternionInPlace(rotation).addToRef(position, camera.target);

    // The world's up keeps alpha and beta meaningful, but cannot express roll or a view straight up or down.
    const hasRoll = Math.abs(axis.set(1, 0, 0).applyRotationQuaternionInPlace(rotation).y) > 1e-6;
    axis.set(0, 1, 0).applyRotationQuaternionInPlace(rotation);
    camera.upVector = hasRoll || axis.y < 0.05 ? axis : axis.set(0, 1, 0);

    // Babylon works the position out again from the angles, and would take its own rounding for a move.
    axis.copyFrom(camera.position);
    camera.position.copyFrom(position);
    camera.rebuildAnglesAndRadius();
    camera.position.copyFrom(axis);
  }

  private _writeLens(pose: CameraPose, aspectRatio: number, overscan: number): void {
    const camera = this._camera;
    const height = pose.orthoHeight * overscan;
    camera.fov = widen(pose.fov * radiansPerDegree, overscan);
    camera.minZ = pose.near;
    camera.maxZ = pose.far;
    const { orthoWeight } = pose;
    camera.mode = orthoWeight === 1 ? ORTHOGRAPHIC : PERSPECTIVE;
    if (orthoWeight === 1) {
      const top = height / 2;
      camera.orthoTop = top;
      camera.orthoBottom = -top;
      camera.orthoRight = top * aspectRatio;
      camera.orthoLeft = -top * aspectRatio;
    } else if (orthoWeight > 0 && this._mixedProjection === undefined) {
      const canMix = hasInternals("Blending projections", { "Camera._projectionMatrix": camera._projectionMatrix });
      this._mixedProjection = canMix ? new MixedProjection(camera, this._cleanup) : null;
    }
    this._mixedProjection?.set(orthoWeight < 1 ? orthoWeight : 0, height);
  }

  /** Suspends whatever else would move the camera, and notes all that `write` changes. */
  private _takeOver(): void {
    const camera = this._camera;
    const cleanup = this._cleanup;
    this._hasTakenOver = true;

    this._controls?.takeOver();
    const position = camera.position.clone();
    const rotation = camera.rotation.clone();
    const up = camera.upVector.clone();
    cleanup.add(() => {
      camera.position.copyFrom(position);
      camera.rotation.copyFrom(rotation);
      // Babylon turns the up vector whenever it sees the roll change, so let it see that first.
      camera.getViewMatrix(true);
      camera.upVector = camera.upVector.copyFrom(up);
      camera.getViewMatrix(true);
    });
    cleanup.remember(camera, ["fov", "minZ", "maxZ", ...PROJECTION]);
    cleanup.override(camera, { fovMode: VERTICAL_FOV, lockedTarget: null });

    if (this._orbitCamera) this._takeOverOrbit(this._orbitCamera);
    else cleanup.override(camera, { rotationQuaternion: this._rotation, updateUpVectorFromRotation: true });
  }

  private _takeOverOrbit(camera: ArcRotateCamera): void {
    this._cleanup.remember(camera, ["alpha", "beta", "radius"]);
    const centre = camera as unknown as OrbitCentre;
    if (hasInternals("Putting back an ArcRotateCamera's target", { "ArcRotateCamera._target": centre._target })) {
      this._cleanup.override(centre, { _target: new Vector3(), _targetHost: null, _targetBoundingCenter: null });
    } else {
      camera.setTarget(new Vector3());
    }
    this._cleanup.override(camera, {
      lowerAlphaLimit: null,
      upperAlphaLimit: null,
      lowerBetaLimit: null,
      upperBetaLimit: null,
      lowerRadiusLimit: null,
      upperRadiusLimit: null,
      lowerTargetYLimit: -Infinity,
      checkCollisions: false,
      targetScreenOffset: Vector2.Zero(),
    });
  }

  /** A parent's scale would enter the view matrix, and move the near plane away from where occlusion put it. */
  private _leaveParent(): void {
    const camera = this._camera;
    const parent = camera.parent;
    camera.parent = null;
    this._cleanup.add(() => {
      if (!camera.isDisposed() && !parent?.isDisposed()) camera.parent = parent;
    });
  }
}
