import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "../support/cleanup.js";

/** How many meshes, and as many other nodes, have their parent looked at in a frame. */
const POLLED = 32;

/** Tells of the nodes that join a scene, leave it, move or change parent, without going through all in each frame. */
export class SceneNodes {
  /** The scene's nodes, each with its last known parent. */
  readonly parents: Map<Node, Node | null> = new Map();
  readonly onLeft: Observable<Node> = new Observable();
  /** Babylon has computed a node's world matrix anew, as it does before it draws one that moved or changed parent. */
  readonly onMoved: Observable<Node> = new Observable();
  /** Nodes that came while something was loading. Their geometry and materials may still be on the way. */
  private readonly _loading: Node[] = [];
  /** Babylon's lists can hold a node twice. */
  private _repeats = 0;
  private _isWatching = false;
  private _nextPolled = 0;

  constructor(
    private readonly _scene: Scene,
    private readonly _onFound: (node: Node) => void,
    private readonly _onReparented: (node: Node) => void,
    cleanup: Cleanup,
  ) {
    const forget = (node: Node): void => {
      (node as TransformNode).unregisterAfterWorldMatrixUpdate(this._noteMove);
      if (this.parents.delete(node)) this.onLeft.notifyObservers(node);
    };
    cleanup.observe(_scene.onMeshRemovedObservable, forget);
    cleanup.observe(_scene.onTransformNodeRemovedObservable, forget);
    cleanup.add(() => [...this.parents.keys()].forEach(forget));
  }

  /** Moves and parents are watched only once they matter, so that a scene with no marks pays nothing for them. */
  update(marks: ReadonlyMap<Node, unknown>): void {
    const { transformNodes, meshes } = this._scene;
    const { parents } = this;
    if (parents.size > 0) {
      this._scanEnd(transformNodes);
      this._scanEnd(meshes);
    }
    // A removal can move a new node up the list.
    if (transformNodes.length + meshes.length - parents.size !== this._repeats) {
      for (const node of [...transformNodes, ...meshes]) this._take(node);
      this._repeats = transformNodes.length + meshes.length - parents.size;
    }
    while (this._loading.length > 0 && !this._scene.isLoading) {
      const node = this._loading.pop() as Node;
      if (parents.has(node)) this._onFound(node);
    }
    if (marks.size > 0 && !this._isWatching) {
      this._isWatching = true;
      for (const node of parents.keys()) {
        (node as TransformNode).registerAfterWorldMatrixUpdate(this._noteMove);
        this._checkParent(node);
      }
    }
    if (!this._isWatching) return;
    this._poll(transformNodes);
    this._poll(meshes);
    this._nextPolled = (this._nextPolled + POLLED) % 2 ** 29;
  }

  private readonly _noteMove = (node: Node): void => {
    this._checkParent(node);
    this.onMoved.notifyObservers(node);
  };

  private _checkParent(node: Node): void {
    if (this.parents.get(node) === node.parent || !this.parents.has(node)) return;
    this.parents.set(node, node.parent);
    this._onReparented(node);
  }

  private _poll(nodes: readonly Node[]): void {
    for (let count = Math.min(nodes.length, POLLED); count > 0; count--) {
      this._checkParent(nodes[(this._nextPolled + count) % nodes.length]);
    }
  }

  private _scanEnd(nodes: readonly TransformNode[]): void {
    for (let index = nodes.length - 1; index >= 0 && this._take(nodes[index]); index--);
  }

  private _take(node: TransformNode): boolean {
    if (this.parents.has(node) || node.isDisposed()) return false;
    this.parents.set(node, node.parent);
    if (this._isWatching) node.registerAfterWorldMatrixUpdate(this._noteMove);
    if (this._scene.isLoading) this._loading.push(node);
    this._onFound(node);
    return true;
  }
}
