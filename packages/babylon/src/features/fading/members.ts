import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Target } from "../../../../core/src/contracts/world.js";
import type { Obstacles } from "../../obstacles/obstacles.js";
import type { Cleanup } from "../../support/cleanup.js";
import { hasInternals } from "../../support/internals.js";
import { familyOf, isDrawn, thinCountOf } from "../../support/meshes.js";
import { SceneTarget } from "../../targets/sceneTarget.js";
import type { FadeDrawing } from "./drawing.js";
import { Form } from "./form.js";
import { Grid } from "./grid.js";
import { FadeGroup, type FadeOptions } from "./group.js";
import { Member } from "./member.js";
import { Piece } from "./piece.js";
import { TargetModel } from "./targetModel.js";

/** A marked node that is wider than this is a collection, such as a forest, and its parts fade one by one. */
const WIDEST_GROUP = 10;
const THIN_CHECKED = 8;

/** Knows which meshes may fade, how they are grouped, and where they are. */
export class Members {
  readonly grid: Grid = new Grid();
  readonly byMesh: Map<Node, Member> = new Map();
  private readonly _groups = new WeakMap<Node, FadeGroup>();
  private readonly _stale = new Set<Node>();
  private readonly _moved: Member[] = [];
  private _movedCount = 0;
  private _all: Member[] = [];
  private _nextChecked = 0;
  private _targets: readonly Target[] = [];
  private _models: readonly TargetModel[] = [];

  constructor(
    private readonly _obstacles: Obstacles,
    private readonly _drawing: FadeDrawing,
    cleanup: Cleanup,
  ) {
    cleanup.observe(_obstacles._onChanged, (node) => this._renewFamily(node));
    cleanup.observe(_obstacles._onFound, (node) => this._ownerOf(node) && this._stale.add(node));
    cleanup.add(() => {
      for (const member of this.byMesh.values()) member.cleanup.run();
    });
  }

  update(targets: readonly Target[], isCut: boolean): void {
    let isSame = targets.length === this._targets.length;
    for (let index = 0; isSame && index < targets.length; index++) isSame = targets[index] === this._targets[index];
    if (!isSame) this._changeTargets(targets);

    if (this._all.length > 0) this._check(this._all[(this._nextChecked = (this._nextChecked + 1) % this._all.length)]);
    if (this._stale.size > 0) this._rebuild();
    for (let index = 0; index < this._models.length; index++) this._models[index].keepUp(isCut);
    while (this._movedCount > 0) {
      const member = this._moved[--this._movedCount];
      for (let index = 0; !member.cleanup.hasRun && index < member.pieces.length; index++)
        this.relocate(member.pieces[index]);
      member.hasMoved = false;
    }
  }

  relocate(piece: Piece): void {
    piece.locate();
    this.grid.place(piece);
  }

  /** Keeps up with changes to a mesh that nothing tells of: its materials, levels of detail, edges and thin instances. */
  checkMesh(mesh: AbstractMesh): void {
    this._drawing.prepare(mesh);
    if (this.byMesh.get(mesh)?.isOutOfDate) this._stale.add(mesh);
  }

  private _check(member: Member): void {
    const { pieces } = member;
    this.checkMesh(member.mesh);
    if (this._stale.has(member.mesh)) return;
    for (let count = pieces[0].thinIndex < 0 ? 0 : THIN_CHECKED; count > 0; count--) {
      this.relocate(pieces[(member.nextChecked = (member.nextChecked + 1) % pieces.length)]);
    }
  }

  private _changeTargets(targets: readonly Target[]): void {
    const old = this._models.map(({ root }) => root);
    const roots = targets.flatMap((target) => (target instanceof SceneTarget && target.model) || []);
    this._targets = [...targets];
    this._models = roots.map((root) => this._models[old.indexOf(root)] ?? new TargetModel(root));
    for (const root of [...old, ...roots]) if (old.includes(root) !== roots.includes(root)) this._renewFamily(root);
  }

  private _renewFamily(root: Node): void {
    for (const node of familyOf(root)) this._stale.add(node);
  }

  private _targetOf(node: Node): Node | undefined {
    return this._models.find(({ root }) => node === root || node.isDescendantOf(root))?.root;
  }

  /** The nearest node, from this one up, that says how to fade. */
  private _ownerOf(node: Node): Node | undefined {
    const owners = [
      this._obstacles._ownerOf(node, "arm"),
      this._obstacles._ownerOf(node, "near"),
      this._targetOf(node),
    ];
    return owners.reduce((nearest, owner) => (!nearest || owner?.isDescendantOf(nearest) ? owner : nearest));
  }

  private _optionsOf(mesh: Node): FadeOptions {
    const obstacles = this._obstacles;
    const near = obstacles._get(mesh, "near");
    const isTarget = this._targetOf(mesh) !== undefined;
    // By default a target fades later than other things, so that it is whole under an over-the-shoulder camera.
    const [start, end] = isTarget && !near ? [0.7, 0.25] : [1.2, 0.4];
    const givenEnd = obstacles._get(mesh, "fadeEnd");
    const fadeStart = obstacles._get(mesh, "fadeStart") ?? Math.max(start, (givenEnd ?? 0) + start - end);
    return {
      // The subject is never in its own way.
      arm: isTarget ? "ignore" : (obstacles._get(mesh, "arm") ?? "block"),
      near: near ?? (isTarget ? "fade" : "none"),
      opacity: obstacles._get(mesh, "opacity") ?? 0.3,
      fadeTime: obstacles._get(mesh, "fadeTime") ?? 0.2,
      isGhost: isTarget && !near,
      fadeStart,
      fadeEnd: givenEnd ?? Math.min(end, fadeStart / 2),
    };
  }

  private _rebuild(): void {
    const isNarrow = new Map<Node, boolean>(this._models.map(({ root }) => [root, true]));
    const forms = new Map<Node, Form>();
    for (const node of this._stale) {
      this.byMesh.get(node)?.cleanup.run();
      const owner = isDrawn(node) && this._ownerOf(node);
      if (!owner) continue;
      const options = this._optionsOf(node);
      if (options.arm !== "fade" && options.near === "none") continue;
      const known = forms.size;
      const form = Form.of(node, this._obstacles, forms);
      // The other meshes of a model are measured by the same collider, and so join this loop.
      if (forms.size > known) this._renewFamily(form.node);
      this._add(node, form, options, groupNodeOf(node, owner, isNarrow));
    }
    this._stale.clear();
    this._all = [...this.byMesh.values()];
    for (const model of this._models) {
      model.meshes = familyOf(model.root).flatMap((node) => this.byMesh.get(node)?.mesh ?? []);
    }
  }

  private _add(mesh: AbstractMesh, form: Form, options: FadeOptions, groupNode: Node): void {
    const thinCount = thinCountOf(mesh);
    const thinData = (mesh as Mesh)._thinInstanceDataStorage?.matrixData;
    if (thinCount > 0 && !hasInternals("Fading thin instances", { "Mesh._thinInstanceDataStorage": thinData })) return;
    const member = new Member(mesh, form);
    this._drawing.prepare(mesh);
    const { pieces, cleanup } = member;
    mesh.computeWorldMatrix(true);
    for (let index = 0; index < thinCount; index++) pieces.push(new Piece(mesh, index, new FadeGroup(options), form));
    if (thinCount === 0) {
      const group = this._groups.get(groupNode) ?? new FadeGroup(options);
      group.options = options;
      this._groups.set(groupNode, group);
      pieces.push(new Piece(mesh, -1, group, form));
    }
    for (const piece of pieces) {
      piece.group.pieces.push(piece);
      this.relocate(piece);
    }
    this.byMesh.set(mesh, member);

    cleanup.observe(mesh.onDisposeObservable, () => this._stale.add(mesh));
    cleanup.observe(mesh.onAfterWorldMatrixUpdateObservable, () => {
      if (!member.hasMoved) this._moved[this._movedCount++] = member;
      member.hasMoved = true;
    });
    cleanup.add(() => {
      this.byMesh.delete(mesh);
      for (const piece of pieces) {
        this.grid.remove(piece);
        piece.group.pieces.splice(piece.group.pieces.indexOf(piece), 1);
      }
    });
  }
}

/** The highest node, from a mesh up to its owner, that is still narrow enough to be one thing. */
function groupNodeOf(mesh: Node, owner: Node, isNarrow: Map<Node, boolean>): Node {
  let node = mesh;
  while (node !== owner && node.parent) {
    if (!isNarrow.has(node.parent)) {
      const { min, max } = node.parent.getHierarchyBoundingVectors();
      isNarrow.set(node.parent, Math.max(max.x - min.x, max.z - min.z) <= WIDEST_GROUP);
    }
    if (!isNarrow.get(node.parent) && !isNarrow.get(owner)) break;
    node = node.parent;
  }
  return node;
}
