import type { DitheredTileFadeMaterialPlugin } from "@babylonjs/core/Materials/ditheredTileFadeMaterialPlugin.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

const bounds = { lowerBound: 0, upperBound: 1 };

/** Narrows the share of a mesh's pixels that is drawn, and then puts back whatever the game had set. */
export class Dither {
  private readonly _own = { lowerBound: 0, upperBound: 1 };
  private _isInherited = false;
  /** Instances that would have faded along with this mesh, having no bounds of their own. */
  private readonly _held: InstancedMesh[] = [];
  private _heldCount = 0;

  constructor(
    private readonly _plugin: DitheredTileFadeMaterialPlugin,
    private readonly _mesh: Mesh,
  ) {}

  fade(thinIndex: number, visibility: number): void {
    const { _plugin: plugin, _mesh: mesh, _own: own } = this;
    if (thinIndex >= 0) return plugin.setThinInstanceFadeBounds(mesh, thinIndex, 0, visibility);
    this._isInherited = !plugin.getFadeBoundsToRef(mesh, own) && mesh.isAnInstance;
    const { lowerBound, upperBound } = own;
    plugin.setFadeBounds(mesh, lowerBound, lowerBound + (upperBound - lowerBound) * visibility);

    const { instances } = mesh as Partial<Mesh>;
    for (let index = 0; instances && index < instances.length; index++) {
      if (plugin.getFadeBoundsToRef(instances[index], bounds)) continue;
      plugin.setFadeBounds(instances[index], lowerBound, upperBound);
      this._held[this._heldCount++] = instances[index];
    }
  }

  restore(thinIndex: number): void {
    const { _plugin: plugin, _mesh: mesh, _own: own } = this;
    if (thinIndex >= 0) return plugin.setThinInstanceFadeBounds(mesh, thinIndex, 0, 1);
    if (this._isInherited) plugin.resetFade(mesh);
    else plugin.setFadeBounds(mesh, own.lowerBound, own.upperBound);
    while (this._heldCount > 0) {
      const instance = this._held[--this._heldCount];
      if (!instance.isDisposed()) plugin.resetFade(instance);
    }
  }
}
