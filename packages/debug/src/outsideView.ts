import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Viewpoint } from "./viewpoint.js";

/** What the editor's handles need of a debugger, to be seen and dragged through its view. */
export interface OutsideView {
  /** The camera that draws in place of the game's, if one does. */
  standIn(): Camera | undefined;
  /** Takes the pointer in the free view. */
  readonly surface: HTMLElement;
  /** Undefined while it is off. */
  freeView(): Viewpoint | undefined;
  /** Keeps the free view where it is through an edit that moves the focus. */
  holdStill(): void;
  /** Centres the free view on the part of the canvas that this element lies over. */
  centreOn(clearArea: Element): void;
  /** Moves the free view, without turning it, until these places are in sight. */
  bringIntoView(points: readonly Vector3[]): void;
}

/** By camera system. */
export const outsideViews: WeakMap<object, OutsideView> = new WeakMap();
