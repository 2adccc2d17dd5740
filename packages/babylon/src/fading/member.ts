import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Cleanup } from "../cleanup.js";
import { thinCountOf } from "../meshes.js";
import type { Dither } from "./dither.js";
import type { DitherPlugins } from "./ditherPlugins.js";
import type { Piece } from "./piece.js";

/** Below this, a mesh whose material cannot fade is hidden. */
const HIDDEN_BELOW = 0.5;

/** A mesh that may fade, with its pieces and the means to draw them faded. */
export class Member {
  readonly pieces: Piece[] = [];
  readonly cleanup: Cleanup = new Cleanup();
  hasMoved = false;
  /** The next thin instance to look at. Nothing tells when one moves. */
  nextChecked = 0;
  private readonly _dithers: Dither[];
  private readonly _material: Material | null;
  private readonly _thinCount: number;
  private _ownVisibility = 1;
  private _wasVisible = true;

  constructor(
    readonly mesh: AbstractMesh,
    plugins: DitherPlugins,
  ) {
    this._dithers = plugins.for(mesh);
    this._material = mesh.material;
    this._thinCount = thinCountOf(mesh);
  }

  get isOutOfDate(): boolean {
    return this.mesh.material !== this._material || thinCountOf(this.mesh) !== this._thinCount;
  }

  /** Until `restore`. */
  fade({ thinIndex }: Piece, visibility: number): void {
    const { mesh, _dithers: dithers } = this;
    if (this._isGone(thinIndex)) return;
    for (let index = 0; index < dithers.length; index++) dithers[index].fade(thinIndex, visibility);
    // A thin instance has no other means to fade.
    if (dithers.length > 0 || thinIndex >= 0) return;
    this._ownVisibility = mesh.visibility;
    this._wasVisible = mesh.isVisible;
    // An instance's visibility is its source's.
    if (!mesh.isAnInstance) mesh.visibility *= visibility;
    if (visibility < (mesh.material ? HIDDEN_BELOW : Number.MIN_VALUE)) mesh.isVisible = false;
  }

  restore({ thinIndex }: Piece): void {
    const { mesh, _dithers: dithers } = this;
    if (this._isGone(thinIndex)) return;
    for (let index = 0; index < dithers.length; index++) dithers[index].restore(thinIndex);
    if (dithers.length > 0 || thinIndex >= 0) return;
    if (!mesh.isAnInstance) mesh.visibility = this._ownVisibility;
    mesh.isVisible = this._wasVisible;
  }

  private _isGone(thinIndex: number): boolean {
    return this.mesh.isDisposed() || thinIndex >= thinCountOf(this.mesh);
  }
}
