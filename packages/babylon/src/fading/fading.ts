import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Frustum } from "@babylonjs/core/Maths/math.frustum.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Engine } from "../../../core/src/engine.js";
import type { Cleanup } from "../cleanup.js";
import { syncWorldMatrix } from "../meshes.js";
import type { Obstacles } from "../obstacles/obstacles.js";
import { CONTACT, type FadeGroup } from "./group.js";
import { Members } from "./members.js";
import type { Piece } from "./piece.js";

/** Works out what is faded for one camera, and shows it so only while that camera draws. */
export class Fading {
  private readonly _members: Members;
  /** The groups that are faded, or about to be. Only the first `_activeCount` are meant. */
  private readonly _active: FadeGroup[] = [];
  private _activeCount = 0;
  private _isShown = false;
  private readonly _lineEnd = new Vector3();
  private readonly _viewMatrix = new Matrix();
  private readonly _planes = Frustum.GetPlanes(Matrix.Identity());

  constructor(
    private readonly _camera: Camera,
    obstacles: Obstacles,
    isRunning: () => boolean,
    cleanup: Cleanup,
  ) {
    const scene = _camera.getScene();
    this._members = new Members(obstacles, cleanup);
    cleanup.observe(scene.onBeforeCameraRenderObservable, (camera) => {
      if (this._activeCount > 0 && (camera.rigParent ?? camera) === _camera && isRunning()) this._show(true);
    });
    cleanup.observe(scene.onAfterCameraRenderObservable, () => this._show(false));
    cleanup.add(() => this._show(false));
  }

  update({ pose, subjects, main, shared }: Engine): void {
    const { position, focus } = pose;
    const { _members: members, _active: active } = this;
    const { grid } = members;
    this._show(false);
    members.update(subjects, main.hasCut);
    if (members.byMesh.size === 0 && this._activeCount === 0) return;

    // The line stops short of the subject, so that what is just beyond it stays whole.
    const length = Vector3.Distance(position, focus);
    Vector3.LerpToRef(position, focus, length > CONTACT ? 1 - CONTACT / length : 0, this._lineEnd);
    grid.search(position, focus);
    for (let index = 0; index < grid.foundCount; index++) this._examine(grid.found[index], position, length);

    let count = 0;
    for (let index = 0; index < this._activeCount; index++) {
      const group = active[index];
      if (group.distance < Infinity && !this._isInView(group)) group.distance = Infinity;
      // A cut completes every fade.
      group.advance(main.hasCut ? Infinity : shared.dt);
      group.isActive = group.visibility < 1;
      if (group.isActive) active[count++] = group;
    }
    this._activeCount = count;
  }

  private _examine(piece: Piece, position: Vector3, armLength: number): void {
    const { mesh, group } = piece;
    const { arm, near, fadeStart } = group.options;
    const gap = Vector3.Distance(piece.center, position) - piece.radius - group.reach;
    if (gap > (arm === "fade" ? armLength : 0) || !mesh.isVisible || !mesh.isEnabled()) return;
    this._members.checkMesh(mesh);
    syncWorldMatrix(mesh);

    const isOnArm = arm === "fade" && piece.isOnLine(position, this._lineEnd, CONTACT);
    const distance = near === "none" ? Infinity : piece.distanceTo(position);
    const isNear = distance < (near === "fade" ? fadeStart : CONTACT);
    if (!isOnArm && !isNear) return;
    group.isOnArm ||= isOnArm;
    if (isNear) group.distance = Math.min(group.distance, distance);
    if (!group.isActive) this._active[this._activeCount++] = group;
    group.isActive = true;
  }

  private _isInView({ pieces }: FadeGroup): boolean {
    const camera = this._camera;
    Frustum.GetPlanesToRef(
      camera.getViewMatrix().multiplyToRef(camera.getProjectionMatrix(), this._viewMatrix),
      this._planes,
    );
    for (let index = 0; index < pieces.length; index++) {
      pieces[index].locate();
      if (pieces[index].isInView(this._planes)) return true;
    }
    return false;
  }

  private _show(isFaded: boolean): void {
    if (isFaded === this._isShown) return;
    this._isShown = isFaded;
    const engine = this._camera.getEngine();
    let mustSubmit = engine.isWebGPU;
    // Fades are undone in the opposite order, as an instance's may build on its source's.
    const count = this._activeCount;
    for (let index = 0; index < count; index++) {
      const { pieces, visibility } = this._active[isFaded ? index : count - 1 - index];
      for (let at = 0; at < pieces.length; at++) {
        const piece = pieces[isFaded ? at : pieces.length - 1 - at];
        if (mustSubmit && piece.thinIndex >= 0) {
          // WebGPU writes a buffer ahead of all the draws that still wait, and all views share that of thin instances.
          engine.flushFramebuffer();
          mustSubmit = false;
        }
        const member = this._members.byMesh.get(piece.mesh);
        if (isFaded) member?.fade(piece, visibility);
        else member?.restore(piece);
      }
    }
  }
}
