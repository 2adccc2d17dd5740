import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "../../support/cleanup.js";
import { hasInternals } from "../../support/internals.js";
import type { StepClock } from "./smoothedNode.js";

/** The milliseconds that Babylon has not yet stepped by. */
interface Accumulators {
  _timeAccumulator?: number;
  _physicsTimeAccumulator?: number;
}

export interface StepListener {
  beginStep(): void;
  endStep(): void;
}

/** Babylon's fixed steps: the physics engine's sub-steps or the deterministic lockstep, whichever are longer. */
export class SceneClock implements StepClock {
  steps = 0;
  private _isInStep = false;

  constructor(
    private readonly _scene: Scene,
    private readonly _listener: StepListener,
    cleanup: Cleanup,
  ) {
    // A step lasts until the next one, or until all are over, so that it takes in what the game's observers do.
    cleanup.observe(_scene.onBeforeStepObservable, () => this._begin(true), undefined, true);
    cleanup.observe(_scene.onBeforeRenderObservable, () => this.finishStep(), undefined, true);
    let physicsSteps: unknown;
    const listenToPhysics = (): void => {
      // A scene has this observable only once physics is enabled.
      if (physicsSteps === _scene.onBeforePhysicsObservable || !_scene.onBeforePhysicsObservable) return;
      physicsSteps = _scene.onBeforePhysicsObservable;
      cleanup.observe(_scene.onBeforePhysicsObservable, () => this._begin(false), undefined, true);
    };
    listenToPhysics();
    cleanup.observe(_scene.onBeforeAnimationsObservable, listenToPhysics);
  }

  get isFixed(): boolean {
    return this._lockstep > 0 || this._subStep > 0;
  }

  get progress(): number {
    const { _lockstep: lockstep, _subStep: subStep } = this;
    const { _timeAccumulator: ofLockstep, _physicsTimeAccumulator: ofPhysics } = this._scene as unknown as Accumulators;
    if (lockstep === 0 && subStep === 0) return 1;
    const left = subStep > lockstep ? ofPhysics : ofLockstep;
    if (left === undefined) {
      hasInternals("smoothBetweenSteps", {
        [`Scene.${subStep > lockstep ? "_physicsTime" : "_time"}Accumulator`]: left,
      });
      return 1;
    }
    return subStep > lockstep ? (left + (ofLockstep ?? 0)) / subStep : left / lockstep;
  }

  finishStep(): void {
    if (this._isInStep) this._listener.endStep();
    this._isInStep = false;
  }

  private get _lockstep(): number {
    const engine = this._scene.getEngine();
    return engine.isDeterministicLockStep() ? engine.getTimeStep() : 0;
  }

  private get _subStep(): number {
    return this._scene.getPhysicsEngine?.()?.getSubTimeStep() ?? 0;
  }

  private _begin(isLockstep: boolean): void {
    if (isLockstep === this._subStep > this._lockstep) return;
    this.finishStep();
    this._isInStep = true;
    this.steps++;
    this._listener.beginStep();
  }
}
