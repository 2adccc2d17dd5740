import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** What the game changes in a frame with no step is taken to be the game's for this many such frames. */
const FREE_FRAMES = 30;

const vector = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const NO_TURN = /* @__PURE__ */ new Quaternion();

/**
 * How far the last step took a node's position, or its rotation. The node is drawn a share of that behind wherever it
 * is, so a change that is no step's shows at once.
 */
abstract class Stride<T extends { copyFrom(other: T): unknown; equals(other: T): boolean }> {
  /** Above 0 while the game seems to set it in every frame. */
  freeFrames = 0;
  /** Whether the last step itself changed it. */
  private _wasStepped = false;
  private _lastSize = 0;

  /** A step that is longer than twice the one before, by `_jump`, is a teleport. */
  constructor(
    protected readonly _last: T,
    private readonly _jump: number,
  ) {}

  abstract clear(): void;
  protected abstract _distanceTo(now: T): number;
  protected abstract _measure(now: T, steps: number): void;

  /** Leaves out whatever has happened since the last look. */
  skipTo(now: T): void {
    this._last.copyFrom(now);
  }

  endStep(now: T): void {
    this._wasStepped = !now.equals(this._last);
    if (this._wasStepped) this._take(now, 1);
  }

  /** `mayBeCopy` says that the game may have copied the result of this frame's steps to the node after them. */
  endFrame(now: T, steps: number, mayBeCopy: boolean): void {
    if (steps === 0) {
      const size = now.equals(this._last) ? 0 : this._distanceTo(now);
      this.freeFrames = size > 0 && size < this._jump ? FREE_FRAMES : Math.max(this.freeFrames - 1, 0);
    } else if (!this._wasStepped) {
      if (mayBeCopy && this.freeFrames === 0 && !now.equals(this._last)) this._take(now, steps);
      else this._rest();
    }
    this._wasStepped = false;
    this.skipTo(now);
  }

  private _rest(): void {
    this._lastSize = 0;
    this.clear();
  }

  private _take(now: T, steps: number): void {
    const size = this._distanceTo(now) / steps;
    // Through a teleport it keeps the stride that it had, so that it goes on evenly.
    if (size <= 2 * this._lastSize + this._jump / steps) this._measure(now, steps);
    this._lastSize = size || 0;
    this.skipTo(now);
  }
}

export class PositionStride extends Stride<Vector3> {
  private readonly _back = new Vector3();

  constructor() {
    super(new Vector3(), 0.5);
  }

  clear(): void {
    this._back.setAll(0);
  }

  /** Takes a position back by a share of the stride. */
  rewind(position: Vector3, share: number): void {
    position.addInPlace(this._back.scaleToRef(share, vector));
  }

  protected _distanceTo(now: Vector3): number {
    return Vector3.Distance(now, this._last);
  }

  protected _measure(now: Vector3, steps: number): void {
    this._last.subtractToRef(now, this._back).scaleInPlace(1 / steps);
  }
}

export class RotationStride extends Stride<Quaternion> {
  /** In the node's own axes. */
  private readonly _back = new Quaternion();

  constructor() {
    super(new Quaternion(), Math.PI / 6);
  }

  get isTurning(): boolean {
    return !this._back.equals(NO_TURN);
  }

  clear(): void {
    this._back.copyFrom(NO_TURN);
  }

  /** Takes a rotation back by a share of the stride. */
  rewind(rotation: Quaternion, share: number): void {
    rotation.multiplyInPlace(Quaternion.SlerpToRef(NO_TURN, this._back, share, turn).normalize());
  }

  protected _distanceTo(now: Quaternion): number {
    const { x, y, z, w } = this._turnFrom(now);
    return 2 * Math.atan2(Math.sqrt(x * x + y * y + z * z), Math.abs(w));
  }

  protected _measure(now: Quaternion, steps: number): void {
    Quaternion.SlerpToRef(NO_TURN, this._turnFrom(now), 1 / steps, this._back).normalize();
  }

  private _turnFrom(now: Quaternion): Quaternion {
    return now.conjugateToRef(turn).multiplyInPlace(this._last).normalize();
  }
}
