import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Frustum } from "@babylonjs/core/Maths/math.frustum.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pipeline } from "../../../../core/src/runtime/pipeline.js";
import type { Obstacles } from "../../obstacles/obstacles.js";
import type { Cleanup } from "../../support/cleanup.js";
import { syncWorldMatrix } from "../../support/meshes.js";
import { blendOthers } from "./blending.js";
import { FadeDrawing } from "./drawing.js";
import { CONTACT, type FadeGroup } from "./group.js";
import { Members } from "./members.js";
import type { Piece } from "./piece.js";
import { FadeView } from "./view.js";

/** Works out what is faded for one camera. */
export class Fading {
  private readonly _members: Members;
  /** The groups that are faded, or about to be. Only the first `_activeCount` are meant. */
  private readonly _active: FadeGroup[] = [];
  private _activeCount = 0;
  private readonly _view: FadeView;
  private readonly _lineEnd = new Vector3();
  private readonly _viewMatrix = new Matrix();
  private readonly _planes = Frustum.GetPlanes(Matrix.Identity());

  constructor(
    private readonly _camera: Camera,
    obstacles: Obstacles,
    isRunning: () => boolean,
    cleanup: Cleanup,
  ) {
    this._view = new FadeView(_camera, isRunning);
    this._members = new Members(obstacles, FadeDrawing.show(this._view, cleanup), cleanup);
    blendOthers(this._view, cleanup);
  }

  update({ pose, subjects, main, frame }: Pipeline): void {
    const { position, focus } = pose;
    const { _members: members, _active: active, _view: view } = this;
    const { grid } = members;
    view.count = 0;
    members.update(subjects, main.hasCut);
    if (members.byMesh.size === 0 && this._activeCount === 0) return;

    // The line stops short of the subject, so that what is just beyond it stays whole.
    const length = Vector3.Distance(position, focus);
    Vector3.LerpToRef(position, focus, length > CONTACT ? 1 - CONTACT / length : 0, this._lineEnd);
    grid.search(position, focus);
    for (let index = 0; index < grid.foundCount; index++) this._examine(grid.found[index], position, length);

    const heldArm = pose._walls.isHeldIn ? pose._arm.length : 0;
    let count = 0;
    for (let index = 0; index < this._activeCount; index++) {
      const group = active[index];
      if (group.distance < Infinity && !this._isInView(group)) group.distance = Infinity;
      // A cut completes every fade.
      group.advance(main.hasCut ? Infinity : frame.wallDt, heldArm, pose.near);
      group.isActive = group.visibility < 1;
      if (!group.isActive) continue;
      active[count++] = group;
      for (let at = 0; at < group.pieces.length; at++) {
        const piece = (view.pieces[view.count++] = group.pieces[at]);
        members.checkMesh(piece.mesh);
      }
    }
    this._activeCount = count;
    if (count > 0) view.checkPasses();
    if (view.count > 0 && this._camera.getEngine().snapshotRendering) {
      view.warn(view.pieces[0].mesh, "the engine's snapshotRendering replays the draws of an earlier frame");
    }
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
}
