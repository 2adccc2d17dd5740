import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import { Observable, type Observer } from "@babylonjs/core/Misc/observable.js";
import { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "../cleanup.js";
import { readMarkup } from "./markup.js";
import { NewNodes } from "./newNodes.js";
import { checkOptions, type ObstacleOptions } from "./options.js";

interface Mark {
  given: ObstacleOptions | undefined;
  markup: ObstacleOptions | undefined;
  options: ObstacleOptions;
  readonly onDispose: Observer<Node>;
}

type Key = keyof ObstacleOptions;

/** What blocks the camera and what fades, for one camera system. */
export class Obstacles {
  /** Bodies block if their shape's membership mask shares a bit with this. By default, all do. */
  collideWith = 0xffffffff;

  /** @internal Tells of a node whose options, or whose descendants', may have changed. */
  readonly _onChanged: Observable<Node> = new Observable();
  /** @internal Tells of each node that joins the scene. */
  readonly _onFound: Observable<Node> = new Observable();
  /** @internal */
  readonly _marks: Map<Node, Mark> = new Map();
  private readonly _newNodes: NewNodes;
  private _hasScanned = false;

  /** @internal */
  constructor(
    private readonly _scene: Scene,
    private readonly _cleanup: Cleanup,
  ) {
    this._newNodes = new NewNodes(_scene, (node) => this._notice(node), _cleanup);
    _cleanup.add(() => this._marks.forEach(({ onDispose }) => onDispose.remove()));
  }

  /** Changes how a node, its descendants and its instances are treated. Options of earlier calls stay unless given anew. */
  set(node: Node, options: ObstacleOptions): void {
    if (!(node instanceof Node)) throw new TypeError("obstacles.set takes a node first, such as a mesh.");
    let given: ObstacleOptions;
    try {
      if (node.isDisposed() || node.getScene() !== this._scene) throw new Error("It is disposed, or in another scene.");
      given = checkOptions({ ...this._marks.get(node)?.given, ...checkOptions(options) });
    } catch (error) {
      throw new TypeError(`obstacles.set for "${node.name}": ${(error as Error).message}`, { cause: error });
    }
    this._mark(node, given, readMarkup(node));
  }

  /** Undoes `set` for a node. Its markup, if it has any, counts again. */
  remove(node: Node): void {
    this._mark(node, undefined, this._marks.get(node)?.markup);
  }

  /** @internal The nearest node, from this one up, that gives an option. An instance falls back on its source. */
  _ownerOf(node: Node, key: Key): Node | undefined {
    if (this._marks.size === 0) return undefined;
    for (let owner: Node | null = node; owner; owner = owner.parent) {
      if (this._marks.get(owner)?.options[key] !== undefined) return owner;
    }
    // Only from the source's own call: glTF makes instances of any mesh that is used twice, each with its own markup.
    const source = (node as InstancedMesh).sourceMesh;
    return source && this._marks.get(source)?.given?.[key] !== undefined ? node : undefined;
  }

  /** @internal */
  _get<TKey extends Key>(node: Node, key: TKey): ObstacleOptions[TKey] {
    const owner = this._ownerOf(node, key);
    if (!owner) return undefined;
    return this._marks.get(owner)?.options[key] ?? this._marks.get((owner as InstancedMesh).sourceMesh)?.options[key];
  }

  /** @internal */
  _update(): void {
    if (!this._hasScanned) this._newNodes.scanAll();
    this._hasScanned = true;
    this._newNodes.update();
  }

  private _notice(node: Node): void {
    const markup = node.metadata ? readMarkup(node) : undefined;
    if (markup) this._mark(node, this._marks.get(node)?.given, markup);
    this._onFound.notifyObservers(node);
  }

  private _mark(node: Node, given?: ObstacleOptions, markup?: ObstacleOptions): void {
    const old = this._marks.get(node);
    if (this._cleanup.hasRun || !(old || given || markup)) return;
    if (given || markup) {
      const onDispose = old?.onDispose ?? node.onDisposeObservable.add(() => this._mark(node));
      this._marks.set(node, { given, markup, options: { ...markup, ...given }, onDispose });
    } else {
      old?.onDispose.remove(true);
      this._marks.delete(node);
    }
    for (const changed of [node, ...((node as { instances?: Node[] }).instances ?? [])]) {
      this._onChanged.notifyObservers(changed);
    }
  }
}
