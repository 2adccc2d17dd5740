import type { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import type { Host } from "../../babylon/src/host/host.js";
import { Pose } from "../../core/src/contracts/pose.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import { type History, recent } from "./history.js";

/** A fade takes time, so the moments before the one that is shown are gone through too. */
const LEAD_IN_SECONDS = 1;

/**
 * Has a system's own camera show a recorded moment, with its fades, grade and bars. The live pose is out of its place
 * only while a frame is drawn.
 */
export class PastPicture {
  /** The part of the canvas that the recorded bars leave. */
  area: Viewport | undefined;
  private readonly livePose = new Pose();
  private hasEntered = false;

  constructor(private readonly host: Host) {}

  enter(history: History): void {
    if (this.hasEntered) return;
    this.hasEntered = true;
    const { system } = this.host;
    const { pose } = system._pipeline;
    this.livePose.copyFrom(pose);
    let last: CameraSnapshot | undefined;
    for (const snapshot of recent(history, LEAD_IN_SECONDS)) {
      readPose(pose, snapshot, system.aspectRatio);
      this.present(!last || snapshot.appearance.followsCut, last ? snapshot.time - last.time : 0);
      last = snapshot;
    }
    this.area = this.host.picture?.clone();
  }

  leave(): void {
    this.hasEntered &&= !this.host.cleanup.hasRun;
    if (!this.hasEntered) return;
    this.hasEntered = false;
    this.host.system._pipeline.pose.copyFrom(this.livePose);
    this.present(true, 0);
    // Picking without a camera reads the scene's matrices.
    this.host.scene.updateTransformMatrix();
  }

  /** Does what follows an update, with no update. */
  private present(isCut: boolean, seconds: number): void {
    const { main, frame } = this.host.system._pipeline;
    const [hadCut, liveSeconds] = [main.hasCut, frame.wallDt];
    [main.hasCut, frame.wallDt] = [isCut, seconds];
    this.host.afterFrame();
    [main.hasCut, frame.wallDt] = [hadCut, liveSeconds];
  }
}

function readPose(pose: Pose, { pose: given, aspectRatio, appearance }: CameraSnapshot, viewAspectRatio: number): void {
  pose.position.fromArray(given.position);
  pose.rotation.fromArray(given.rotation);
  pose.pivot.fromArray(given.pivot);
  pose.focus.fromArray(given.focus);
  [pose.fov, pose.near, pose.far] = [given.fov, given.near, given.far];
  pose.setOrtho(given.orthoHeight, given.orthoWeight);
  pose._walls.isHeldIn = appearance.heldArmLength > 0;
  pose._arm.length = appearance.heldArmLength;

  // The view may have another shape by now, and the picture keeps its own.
  pose._effects.bars = appearance.hasBars ? Math.log(aspectRatio / viewAspectRatio) : 0;
  const { grade } = pose._effects;
  const { colourGrade } = appearance;
  grade.clear();
  if (!colourGrade) return;
  grade.isUsed = true;
  [grade.exposure, grade.contrast, grade.vignette, grade.blur, grade.focus] = colourGrade;
  grade.tint.fromArray(colourGrade, 5);
  grade.fade = colourGrade[8];
  grade.fadeTint.fromArray(colourGrade, 9);
}
