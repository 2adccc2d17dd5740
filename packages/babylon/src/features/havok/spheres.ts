import type { Handle, Havok } from "./plugin.js";
import { check, checked } from "./status.js";

const capacity = 8;
const smallestRadius = 0.001;
/** Radii go up in steps of about 1%, so that a lens that keeps changing does not need a new shape each frame. */
const stepsPerDoubling = 64;

const stepOf = (radius: number): number =>
  Math.ceil(Math.log2(radius > smallestRadius ? radius : smallestRadius) * stepsPerDoubling);

/** How much larger the sphere for a radius is than the smallest one. */
export const reachOf = (radius: number): number =>
  2 ** (stepOf(radius) / stepsPerDoubling) - 2 ** (stepOf(0) / stepsPerDoubling);

/** A few Havok spheres, by radius. Havok cannot resize a shape. */
export class SphereCache {
  private readonly _havok: Havok;
  private readonly _steps: number[] = [];
  private readonly _shapes: Handle[] = [];
  private _oldest = 0;
  private _mask = -1;

  constructor(havok: Havok) {
    this._havok = havok;
  }

  /** A sphere no smaller than asked for. It is good until the next call. */
  get(radius: number): Handle {
    const step = stepOf(radius);
    for (let i = 0; i < this._steps.length; i++) {
      if (this._steps[i] === step) return this._shapes[i]!;
    }

    const shape = checked(this._havok.HP_Shape_CreateSphere([0, 0, 0], 2 ** (step / stepsPerDoubling)));
    check(this._havok.HP_Shape_SetFilterInfo(shape, [0xffffffff, this._mask >>> 0]));
    const slot = this._oldest;
    const evicted = this._shapes[slot];
    if (evicted) check(this._havok.HP_Shape_Release(evicted));
    this._oldest = (slot + 1) % capacity;
    this._steps[slot] = step;
    return (this._shapes[slot] = shape);
  }

  /** Which memberships the spheres collide with. */
  setMask(mask: number): void {
    if (mask === this._mask) return;
    this._mask = mask;
    this.dispose();
  }

  dispose(): void {
    for (const shape of this._shapes) check(this._havok.HP_Shape_Release(shape));
    this._shapes.length = this._steps.length = this._oldest = 0;
  }
}
