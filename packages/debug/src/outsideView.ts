import type { Camera } from "@babylonjs/core/Cameras/camera.js";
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
}

/** By camera system. */
export const outsideViews: WeakMap<object, OutsideView> = new WeakMap();
