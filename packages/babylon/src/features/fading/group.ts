import { clamp } from "../../../../core/src/maths/scalars.js";
import type { ObstacleOptions } from "../../obstacles/options.js";
import type { Piece } from "./piece.js";

export type FadeOptions = Required<Omit<ObstacleOptions, "collider">>;

/** How near the camera, or the line to the subject, counts as touching. */
export const CONTACT = 0.25;
/** A moving piece is filed where it was last drawn, so it may be this much nearer by now. */
export const LATENESS = 1;

/** Pieces that fade as one, such as a tree's trunk and crown. */
export class FadeGroup {
  readonly pieces: Piece[] = [];
  /** 1 is whole. */
  visibility = 1;
  isActive = false;
  /** What this frame's search found. */
  isOnArm = false;
  distance = Infinity;
  /** How far each timed fade has got, from 0 to 1. */
  private _armProgress = 0;
  private _hideProgress = 0;

  constructor(public options: FadeOptions) {}

  /** How far from a piece the camera or its arm can be and still matter. */
  get reach(): number {
    return Math.max(this.options.near === "fade" ? this.options.fadeStart : 0, CONTACT) + LATENESS;
  }

  advance(dt: number): void {
    const { near, opacity, fadeTime, fadeStart, fadeEnd } = this.options;
    const { distance } = this;
    const step = fadeTime > 0 ? dt / fadeTime : 1;
    this._armProgress = clamp(this._armProgress + (this.isOnArm ? step : -step), 0, 1);
    this._hideProgress = clamp(this._hideProgress + (near === "hide" && distance < CONTACT ? step : -step), 0, 1);
    const byDistance =
      near !== "fade" || distance >= fadeStart
        ? 1
        : distance <= fadeEnd
          ? 0
          : (distance - fadeEnd) / (fadeStart - fadeEnd);
    this.visibility = Math.min(1 - (1 - opacity) * this._armProgress, 1 - this._hideProgress, byDistance);
    this.isOnArm = false;
    this.distance = Infinity;
  }
}
