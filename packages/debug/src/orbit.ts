import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { clamp, RADIANS } from "../../core/src/maths/scalars.js";
import { forwardToRef, type Handedness, yawOf } from "../../core/src/maths/space.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import { axesOf, topContext } from "./contexts.js";
import { vector, type Viewpoint, viewpointOf } from "./viewpoint.js";

const FOV = 50;
const HALF_HEIGHT = Math.tan((FOV * RADIANS) / 2);
/** In metres, to the nearest of what is brought into view. */
const LEAST_DEPTH = 6;
/** The share of the clear part that what is brought into view may fill. */
const FILL = 0.7;
/** In pixels. A narrower part of the view is of no use. */
const LEAST_WIDTH = 120;
const DEGREES_PER_PIXEL = 0.3;
/** By a wheel event's `deltaMode`: pixels, lines and pages. */
const ZOOM_PER_UNIT = [0.001, 0.033, 0.4];

/** The free view's camera. It travels with the focus, among the top context's axes. A drag turns it, a right drag pans it and the wheel zooms. */
export class Orbit {
  /** For this many frames it stays where it is, though the focus moves. */
  heldFrames = 0;
  /** The part of the page that nothing covers, if something may. The view centres on it. */
  clearArea: Element | undefined;
  /** How many pixels at the left to keep clear of as well. */
  private inset = 0;
  private wanted: readonly Vector3[] | undefined;
  private lastPivot = new Vector3();
  private isPlaced = false;
  private handedness = 1;
  private yaw = 0;
  private pitch = 0;
  private distance = 0;
  /** From the focus to what the view turns about. */
  private offset = new Vector3();
  private drag: PointerEvent | undefined;

  constructor(
    private readonly surface: HTMLElement,
    gameCanvas: HTMLElement,
  ) {
    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      gameCanvas.focus({ preventScroll: true });
      this.drag = event;
    };
    surface.onpointermove = (event) => this.move(event);
    surface.onlostpointercapture = () => (this.drag = undefined);
    surface.ondblclick = () => this.reset();
    surface.oncontextmenu = (event) => event.preventDefault();
    surface.onwheel = (event) => {
      event.preventDefault();
      this.distance = clamp(this.distance * Math.exp(event.deltaY * ZOOM_PER_UNIT[event.deltaMode]), 0.5, 2000);
    };
  }

  /** The next view has both the subject and the gameplay camera in it. */
  reset(): void {
    this.isPlaced = false;
    this.inset = 0;
  }

  /** The next view has these places in it, to the right of `inset` pixels if there is room. */
  bringIntoView(points: readonly Vector3[], inset: number): void {
    this.wanted = points;
    this.inset = inset;
  }

  viewpoint(snapshot: CameraSnapshot): Viewpoint {
    const focus = vector(snapshot.pose.focus);
    const axes = axesOf(topContext(snapshot));
    if (!this.isPlaced) this.place(snapshot, focus, axes.conjugate());
    else if (this.heldFrames > 0)
      this.offset = this.lastPivot.subtract(focus).applyRotationQuaternion(axes.conjugate());
    const rotation = axes.multiply(this.rotation());
    const { middle, halfWidth } = this.clearPart();
    if (this.wanted) {
      const centre = this.fit(this.wanted, rotation, middle, halfWidth);
      this.offset = centre.subtract(focus).applyRotationQuaternion(axes.conjugate());
      this.wanted = undefined;
    }
    const pivot = focus.add(this.offset.applyRotationQuaternion(axes));
    this.lastPivot = pivot;
    const position = new Vector3(-middle * this.distance, 0, -this.distance)
      .applyRotationQuaternion(rotation)
      .add(pivot);
    const far = snapshot.pose.far && snapshot.pose.far + 2 * this.distance;
    return { position, rotation, pivot, fov: FOV, near: this.distance / 50, far, orthoHeight: 0, orthoWeight: 0 };
  }

  /** Across the view, as slopes from its axis. */
  private clearPart(): { middle: number; halfWidth: number } {
    const whole = this.surface.getBoundingClientRect();
    const clear = this.clearArea?.getBoundingClientRect() ?? whole;
    let [left, right] = [Math.max(whole.left, clear.left), Math.min(whole.right, clear.right)];
    if (right - left < LEAST_WIDTH) ({ left, right } = whole);
    if (right - whole.left - this.inset >= LEAST_WIDTH) left = Math.max(left, whole.left + this.inset);
    const slope = HALF_HEIGHT / (whole.height || 1);
    return {
      middle: this.handedness * (left + right - whole.left - whole.right) * slope,
      halfWidth: Math.max(right - left, 1) * slope,
    };
  }

  /** Backs away until all the points are in the clear part, and gives their centre. */
  private fit(points: readonly Vector3[], rotation: Quaternion, middle: number, halfWidth: number): Vector3 {
    const centre = Vector3.Center(points.reduce(Vector3.Minimize), points.reduce(Vector3.Maximize));
    this.distance = points.reduce((distance, point) => {
      const { x, y, z } = point.subtract(centre).applyRotationQuaternion(rotation.conjugate());
      const depth = Math.max(Math.abs(x - middle * z) / halfWidth, Math.abs(y) / HALF_HEIGHT) / FILL;
      return Math.max(distance, Math.max(depth, LEAST_DEPTH) - z);
    }, 0);
    return centre;
  }

  private place(snapshot: CameraSnapshot, focus: Vector3, fromScene: Quaternion): void {
    const { position, rotation } = viewpointOf(snapshot);
    this.handedness = snapshot.handedness;
    this.offset = position.subtract(focus).scale(0.5).applyRotationQuaternion(fromScene);
    this.yaw =
      yawOf(forwardToRef(fromScene.multiply(rotation), new Vector3()), snapshot.handedness as Handedness, 0) - 65;
    this.pitch = 25;
    this.distance = 3 + 3 * this.offset.length();
    // Before the first frame there is no pose to look at yet.
    this.isPlaced = snapshot.layers.main.length > 0;
  }

  private rotation(): Quaternion {
    return Quaternion.RotationYawPitchRoll(this.handedness * this.yaw * RADIANS, this.pitch * RADIANS, 0);
  }

  private move(event: PointerEvent): void {
    if (event.pointerId !== this.drag?.pointerId) return;
    const right = event.clientX - this.drag.clientX;
    const down = event.clientY - this.drag.clientY;
    this.drag = event;
    if (event.buttons > 1) {
      const metresPerPixel = (2 * this.distance * HALF_HEIGHT) / this.surface.clientHeight;
      const step = new Vector3(-right * this.handedness, down, 0).scale(metresPerPixel);
      this.offset.addInPlace(step.applyRotationQuaternion(this.rotation()));
    } else {
      this.yaw += right * DEGREES_PER_PIXEL;
      this.pitch = clamp(this.pitch + down * DEGREES_PER_PIXEL, -89, 89);
    }
  }
}
