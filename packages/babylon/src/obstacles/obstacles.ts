import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import { Observable, type Observer } from "@babylonjs/core/Misc/observable.js";
import { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "../support/cleanup.js";
import { refuseSecondCopy } from "../support/secondCopy.js";
import { originalsOf } from "./copies.js";
import { readMarkup } from "./markup.js";
import { checkObstacleOptions, type ObstacleOptions } from "./options.js";
import { SceneNodes } from "./sceneNodes.js";

/** @sealed */
interface Mark {
  given: ObstacleOptions | undefined;
  markup: ObstacleOptions | undefined;
  /** The markup of the node that this one is an instance of. */
  copied: ObstacleOptions | undefined;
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
  /** @internal */
  readonly _nodes: SceneNodes;
  /** @internal */
  readonly _scene: Scene;

  /** @internal */
  constructor(
    scene: Scene,
    private readonly _cleanup: Cleanup,
  ) {
    this._scene = scene;
    this._nodes = new SceneNodes(
      scene,
      (node) => this._notice(node),
      (node) => this._onChanged.notifyObservers(node),
      _cleanup,
    );
    _cleanup.add(() => this._marks.forEach(({ onDispose }) => onDispose.remove()));
  }

  /** Changes how a node, its descendants and its instances are treated. Options of earlier calls stay unless given anew. */
  set(node: Node, options: ObstacleOptions): void {
    refuseSecondCopy("obstacles.set", node);
    if (!(node instanceof Node)) throw new TypeError("obstacles.set takes a node first, such as a mesh.");
    const place = `obstacles.set for "${node.name}"`;
    if (node.isDisposed() || node.getScene() !== this._scene)
      throw new TypeError(`${place}: It is disposed, or in another scene.`);
    const added = checkObstacleOptions(place, options);
    const given = checkObstacleOptions(place, { ...this._marks.get(node)?.given, ...added });
    this._mark(node, given, readMarkup(node), this._copiedMarkupOf(node));
  }

  /** Undoes `set` for a node. Its markup, if it has any, counts again. */
  remove(node: Node): void {
    const mark = this._marks.get(node);
    this._mark(node, undefined, mark?.markup, mark?.copied);
  }

  /** @internal The nearest node, from this one up, that gives an option. An instance falls back on calls for its source. */
  _ownerOf(node: Node, key: Key): Node | undefined {
    if (this._marks.size === 0) return undefined;
    for (let owner: Node | null = node; owner; owner = owner.parent) {
      if (this._marks.get(owner)?.options[key] !== undefined) return owner;
    }
    const source = (node as InstancedMesh).sourceMesh;
    return source && this._marks.get(source)?.given?.[key] !== undefined ? node : undefined;
  }

  /** @internal */
  _get<TKey extends Key>(node: Node, key: TKey): ObstacleOptions[TKey] {
    const owner = this._ownerOf(node, key);
    if (!owner) return undefined;
    const mark = this._marks.get(owner);
    const source = this._marks.get((owner as InstancedMesh).sourceMesh);
    return mark?.given?.[key] ?? mark?.markup?.[key] ?? source?.given?.[key] ?? mark?.copied?.[key];
  }

  /** @internal */
  _update(): void {
    this._nodes.update(this._marks);
  }

  private _notice(node: Node): void {
    const markup = node.metadata ? readMarkup(node) : undefined;
    const copied = this._copiedMarkupOf(node);
    if (markup || copied) this._mark(node, this._marks.get(node)?.given, markup, copied);
    this._onFound.notifyObservers(node);
  }

  private _copiedMarkupOf(node: Node): ObstacleOptions | undefined {
    const known = this._marks.get(node)?.copied;
    if (known) return known;
    const found = originalsOf(node).flatMap((original) => (original.metadata ? (readMarkup(original) ?? []) : []));
    return found.length > 0 ? { ...found[0], ...found[1] } : undefined;
  }

  private _mark(node: Node, given?: ObstacleOptions, markup?: ObstacleOptions, copied?: ObstacleOptions): void {
    const old = this._marks.get(node);
    if (this._cleanup.hasRun || !(old || given || markup || copied)) return;
    if (given || markup || copied) {
      const onDispose = old?.onDispose ?? node.onDisposeObservable.add(() => this._mark(node));
      this._marks.set(node, { given, markup, copied, options: { ...copied, ...markup, ...given }, onDispose });
    } else {
      old?.onDispose.remove(true);
      this._marks.delete(node);
    }
    for (const changed of [node, ...((node as { instances?: Node[] }).instances ?? [])]) {
      this._onChanged.notifyObservers(changed);
    }
  }
}
