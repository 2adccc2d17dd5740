import type { Handle, Havok } from "./plugin.js";
import { check, checked } from "./status.js";

const capacity = 8;
const smallestRadius = 0.001;
/** Radii go up in steps of about 1%, so that a lens that keeps changing does not need a new shape each frame. */
const stepsPerDoubling = 64;

const stepOf = (radius: number): number =>
  Math.ceil(Math.log2(radius > smallestRadius ? radius : smallestRadius) * stepsPerDoubling);
const radiusOf = (step: number): number => 2 ** (step / stepsPerDoubling);

const smallestStep = /* @__PURE__ */ stepOf(0);
/** Most frames ask for the same sizes again, and a logarithm and a power would be a twentieth of such a frame. */
const lastReach = { radius: NaN, reach: NaN };
const lastStep = { radius: NaN, step: 0 };

/** How much larger the sphere for a radius is than the smallest one. */
export function reachOf(radius: number): number {
  if (radius !== lastReach.radius) lastReach.reach = radiusOf(stepOf(radius)) - radiusOf(smallestStep);
  lastReach.radius = radius;
  return lastReach.reach;
}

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
    if (radius > 0 && radius !== lastStep.radius) lastStep.step = stepOf((lastStep.radius = radius));
    const step = radius > 0 ? lastStep.step : smallestStep;
    for (let i = 0; i < this._steps.length; i++) {
      if (this._steps[i] === step) return this._shapes[i]!;
    }

    const shape = checked(this._havok.HP_Shape_CreateSphere([0, 0, 0], radiusOf(step)));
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
