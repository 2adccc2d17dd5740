import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

interface Entry {
  stamp: number;
  indices?: unknown;
  readonly theirs: Geometry["onGeometryUpdated"];
  readonly ours: Geometry["onGeometryUpdated"];
}

/** Numbers each state of each geometry, so that one comparison tells whether a mesh's triangles have changed. */
export class GeometryStamps {
  private readonly _entries = new WeakMap<Geometry, Entry>();
  private _last = 0;

  constructor(private readonly _onUpdated: (node: Node) => void) {}

  /** 0 for a node with no vertices. */
  of(node: Node): number {
    const { geometry } = (node as InstancedMesh).sourceMesh ?? (node as Mesh);
    if (!geometry?.getTotalVertices()) return 0;
    const entry = this._entries.get(geometry) ?? this._listenTo(geometry);
    // `updateIndices` does not call back.
    const indices = geometry.getIndices();
    if (entry.indices !== indices) entry.stamp = ++this._last;
    entry.indices = indices;
    return entry.stamp;
  }

  dispose(scene: Scene): void {
    for (const geometry of scene.geometries) {
      const entry = this._entries.get(geometry);
      if (entry && geometry.onGeometryUpdated === entry.ours) geometry.onGeometryUpdated = entry.theirs;
    }
  }

  private _listenTo(geometry: Geometry): Entry {
    const entry: Entry = {
      stamp: 0,
      theirs: geometry.onGeometryUpdated,
      ours: (_, kind) => {
        entry.theirs?.call(geometry, geometry, kind);
        if (kind && kind !== "position") return;
        entry.stamp = ++this._last;
        for (const mesh of geometry.meshes) [mesh, ...mesh.instances].forEach(this._onUpdated);
      },
    };
    geometry.onGeometryUpdated = entry.ours;
    this._entries.set(geometry, entry);
    return entry;
  }
}
