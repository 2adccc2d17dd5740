import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Cleanup } from "../../support/cleanup.js";
import { thinCountOf } from "../../support/meshes.js";
import type { Form } from "./form.js";
import type { Piece } from "./piece.js";

/** A mesh that may fade, with its pieces. */
export class Member {
  readonly pieces: Piece[] = [];
  readonly cleanup: Cleanup = new Cleanup();
  hasMoved = false;
  /** The next thin instance to look at. Nothing tells when one moves. */
  nextChecked = 0;
  private readonly _thinCount: number;

  constructor(
    readonly mesh: AbstractMesh,
    private readonly _form: Form,
  ) {
    this._thinCount = thinCountOf(mesh);
  }

  get isOutOfDate(): boolean {
    return thinCountOf(this.mesh) !== this._thinCount || this._form.hasChanged();
  }
}
