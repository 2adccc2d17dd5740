import { clamp } from "../../../../core/src/maths/scalars.js";
import type { ObstacleOptions } from "../../obstacles/options.js";
import type { Piece } from "./piece.js";

export type FadeOptions = Required<Omit<ObstacleOptions, "collider">> & {
  /** Whether it stays at `opacity` when it is walls that bring the camera near. */
  isGhost: boolean;
};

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

  /** `heldArm` is the length that the arm would have, if walls hold it in, and else 0. */
  advance(dt: number, heldArm: number, nearPlane: number): void {
    const { near, opacity, fadeTime, isGhost } = this.options;
    const { distance } = this;
    const step = fadeTime > 0 ? dt / fadeTime : 1;
    this._armProgress = clamp(this._armProgress + (this.isOnArm ? step : -step), 0, 1);
    this._hideProgress = clamp(this._hideProgress + (near === "hide" && distance < CONTACT ? step : -step), 0, 1);
    // A view that is close by design has no ghost, even at a wall. The ghost goes as the near plane cuts into it.
    const ghost = isGhost ? opacity * this._wholenessAt(heldArm) * Math.min(distance / nearPlane || 0, 1) : 0;
    const byDistance = near === "fade" ? Math.max(this._wholenessAt(distance), ghost) : 1;
    this.visibility = Math.min(1 - (1 - opacity) * this._armProgress, 1 - this._hideProgress, byDistance);
    this.isOnArm = false;
    this.distance = Infinity;
  }

  private _wholenessAt(distance: number): number {
    const { fadeStart, fadeEnd } = this.options;
    return distance >= fadeStart ? 1 : distance <= fadeEnd ? 0 : (distance - fadeEnd) / (fadeStart - fadeEnd);
  }
}
