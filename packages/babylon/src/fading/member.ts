import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Cleanup } from "../cleanup.js";
import { thinCountOf } from "../meshes.js";
import { dither, type DitherPlugins } from "./dithering.js";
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
  private readonly _plugins: ReturnType<DitherPlugins["for"]>;
  private readonly _material: Material | null;
  private readonly _thinCount: number;
  private _ownVisibility = 1;
  private _wasVisible = true;

  constructor(
    readonly mesh: AbstractMesh,
    plugins: DitherPlugins,
  ) {
    this._plugins = plugins.for(mesh);
    this._material = mesh.material;
    this._thinCount = thinCountOf(mesh);
  }

  get isOutOfDate(): boolean {
    return this.mesh.material !== this._material || thinCountOf(this.mesh) !== this._thinCount;
  }

  /** Until `restore`. */
  fade({ thinIndex }: Piece, visibility: number): void {
    const { mesh } = this;
    if (this._dither(thinIndex, visibility)) return;
    this._ownVisibility = mesh.visibility;
    this._wasVisible = mesh.isVisible;
    // An instance's visibility is its source's.
    if (!mesh.isAnInstance) mesh.visibility *= visibility;
    if (visibility < (mesh.material ? HIDDEN_BELOW : Number.MIN_VALUE)) mesh.isVisible = false;
  }

  restore({ thinIndex }: Piece): void {
    const { mesh } = this;
    if (this._dither(thinIndex, 1)) return;
    if (!mesh.isAnInstance) mesh.visibility = this._ownVisibility;
    mesh.isVisible = this._wasVisible;
  }

  /** Returns false if the mesh has to fade by other means. A thin instance has none. */
  private _dither(thinIndex: number, visibility: number): boolean {
    if (this.mesh.isDisposed() || thinIndex >= thinCountOf(this.mesh)) return true;
    for (let index = 0; index < this._plugins.length; index++)
      dither(this._plugins[index], this.mesh, thinIndex, visibility);
    return this._plugins.length > 0 || thinIndex >= 0;
  }
}
