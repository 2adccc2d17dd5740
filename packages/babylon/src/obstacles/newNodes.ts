import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "../cleanup.js";

/** Finds a scene's nodes: at first all of them, and then the new ones, without going through the rest again. */
export class NewNodes {
  private readonly _seen = new WeakSet<Node>();
  /** Nodes that came while something was loading. Their geometry and materials may still be on the way. */
  private readonly _loading: Node[] = [];

  constructor(
    private readonly _scene: Scene,
    private readonly _onFound: (node: Node) => void,
    cleanup: Cleanup,
  ) {
    // These come late, by a timer, but also tell of a node that a removal has moved up in the list.
    cleanup.observe(_scene.onNewMeshAddedObservable, (node) => this._take(node));
    cleanup.observe(_scene.onNewTransformNodeAddedObservable, (node) => this._take(node));
  }

  scanAll(): void {
    for (const node of [...this._scene.transformNodes, ...this._scene.meshes]) this._take(node);
  }

  update(): void {
    this._scanEnd(this._scene.transformNodes);
    this._scanEnd(this._scene.meshes);
    while (this._loading.length > 0 && !this._scene.isLoading) {
      const node = this._loading.pop() as Node;
      if (!node.isDisposed()) this._onFound(node);
    }
  }

  private _scanEnd(nodes: readonly Node[]): void {
    for (let index = nodes.length - 1; index >= 0 && this._take(nodes[index]); index--);
  }

  private _take(node: Node): boolean {
    if (this._seen.has(node) || node.isDisposed()) return false;
    this._seen.add(node);
    if (this._scene.isLoading) this._loading.push(node);
    this._onFound(node);
    return true;
  }
}
