import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Node } from "@babylonjs/core/node.js";
import { Cleanup } from "../../support/cleanup.js";
import { type Controlled, type SmoothedScene, smoothing, type SmoothingLink } from "./link.js";
import { SceneClock, type StepListener } from "./sceneClock.js";
import { SmoothedNode, type StepClock } from "./smoothedNode.js";

const vector = /* @__PURE__ */ new Vector3();

/** Shows a scene's smoothed nodes from just before the camera's update until the drawing is done. */
export class SceneSmoother implements SmoothingLink, StepListener {
  private readonly _nodes: SmoothedNode[] = [];
  private readonly _cleanup = new Cleanup();
  private readonly _clock: SceneClock;
  private readonly _warned = new Set<string>();
  private _isShown = false;

  constructor(private readonly _scene: SmoothedScene<SceneSmoother>) {
    const { _cleanup: cleanup } = this;
    this._clock = new SceneClock(_scene, this, cleanup);
    cleanup.observe(_scene.onBeforeRenderTargetsRenderObservable, () => this.show(), undefined, true);
    cleanup.observe(_scene.onAfterRenderObservable, () => this.hide(), undefined, true);
    cleanup.observe(_scene.onBeforeAnimationsObservable, () => this._beginFrame(), undefined, true);
    _scene[smoothing] = this;
    cleanup.add(() => delete _scene[smoothing]);
  }

  /** Gives the way to stop. A node that is added twice is smoothed once, until both have stopped. */
  add(node: TransformNode, clock: StepClock | undefined): () => void {
    const known = this._find(node);
    if (known && known.clock !== clock) {
      throw new Error(`smoothBetweenSteps: "${node.name}" is already smoothed by another clock. Dispose that first.`);
    }
    const smoothed = known ?? new SmoothedNode(node, clock, this._clock);
    if (smoothed.users++ === 0) this._nodes.push(smoothed);
    const cleanup = new Cleanup();
    cleanup.add(() => this._release(smoothed));
    cleanup.observe(node.onDisposeObservable, () => cleanup.run());
    return () => cleanup.run();
  }

  beginStep(): void {
    const { _nodes: nodes } = this;
    for (let index = 0; index < nodes.length; index++) if (!nodes[index].clock) nodes[index].beginStep();
  }

  endStep(): void {
    const { _nodes: nodes } = this;
    for (let index = 0; index < nodes.length; index++) if (!nodes[index].clock) nodes[index].endStep();
  }

  show(): boolean {
    if (this._isShown || this._isDrawnByGame) return false;
    const { _nodes: nodes, _clock: sceneClock } = this;
    this._isShown = true;
    sceneClock.finishStep();
    for (let index = 0; index < nodes.length; index++) {
      const { clock } = nodes[index];
      if (clock && !isValidClock(clock)) this._warn(`the clock of "${nodes[index].node.name}" ${CLOCK_NEEDS}`);
      else nodes[index].show(clock ?? sceneClock);
      if (!clock && !sceneClock.isFixed) this._warn(NO_STEPS);
    }
    return true;
  }

  hide(): void {
    const { _nodes: nodes } = this;
    this._isShown = false;
    for (let index = 0; index < nodes.length; index++) nodes[index].hide();
  }

  shift(position: Vector3, { model, subject }: Controlled): void {
    for (let node: Node | null | undefined = model; node; node = node.parent) {
      const smoothed = this._find(node);
      // A node that shares its vector with the simulation has moved that along with it.
      if (!smoothed || (this._isShown && smoothed.node.position === subject.getPosition())) continue;
      vector.copyFrom(smoothed.offset);
      if (node.parent) Vector3.TransformNormalToRef(vector, node.parent.getWorldMatrix(), vector);
      position.addInPlace(vector);
    }
  }

  private get _isDrawnByGame(): boolean {
    return !!this._scene.customRenderFunction && !this._scene.frameGraph;
  }

  private _beginFrame(): void {
    // The last drawing may have thrown.
    if (this._isShown) this.hide();
    if (this._isDrawnByGame) this._warn("it does nothing under a customRenderFunction.");
  }

  private _find(node: Node): SmoothedNode | undefined {
    const { _nodes: nodes } = this;
    for (let index = 0; index < nodes.length; index++) if (nodes[index].node === node) return nodes[index];
    return undefined;
  }

  private _release(smoothed: SmoothedNode): void {
    if (--smoothed.users > 0) return;
    smoothed.hide();
    this._nodes.splice(this._nodes.indexOf(smoothed), 1);
    if (this._nodes.length === 0) this._cleanup.run();
  }

  private _warn(text: string): void {
    if (!this._warned.has(text)) Logger.Warn(`smoothBetweenSteps: ${text}`);
    this._warned.add(text);
  }
}

const NO_STEPS =
  "the scene has no fixed step. Call setSubTimeStep on its physics engine, use deterministicLockstep, or pass the " +
  "clock of your own loop.";

export const CLOCK_NEEDS = "must be { steps, progress }: a whole number of steps, and a finite share of the next.";

export const isValidClock = (clock: StepClock | null): boolean =>
  Number.isInteger(clock?.steps) && Number.isFinite(clock?.progress);
