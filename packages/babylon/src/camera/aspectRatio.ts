import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { sizeOf, viewOf } from "./view.js";

/** A view that is longer than this many times its breadth is a strip. */
const WIDEST = 8;
/** In pixels: nobody plays in a thinner strip. */
const THINNEST = 16;
/** How many frames a strip must last before it is believed. */
const PATIENCE = 30;

/**
 * The shape that rigs frame for. A canvas often collapses for a moment while a page is laid out, and a near plane of
 * that shape would throw the camera far from every wall.
 */
export class SteadyAspectRatio {
  private _value = 1;
  private _stripFrames = PATIENCE;

  constructor(private readonly _camera: Camera) {}

  read(): number {
    const { width, height } = sizeOf(this._camera, viewOf(this._camera));
    const breadth = Math.min(width, height);
    const isStrip = !(Math.max(width, height) <= WIDEST * breadth && breadth > 0);
    this._stripFrames = isStrip ? this._stripFrames + 1 : 0;
    if (!isStrip || (this._stripFrames > PATIENCE && breadth >= THINNEST)) this._value = width / height;
    return this._value;
  }
}
