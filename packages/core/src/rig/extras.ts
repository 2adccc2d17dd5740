import { lerp } from "../maths/scalars.js";

/** Where things stand among a pose's extras. */
export const Extra = {
  /** Right, up and forward. */
  shakeOffset: 0,
  /** Yaw, pitch and roll. */
  shakeAngles: 3,
  /** Ten for `PostProcess`. */
  postProcess: 6,
  variables: 16,
} as const;

/** Numbers that go along with a pose and blend with it. Each is 0 until it is set, and unused ones cost nothing. */
export class Extras {
  count = 0;
  private readonly values: number[] = [];

  get(index: number): number {
    return index < this.count ? this.values[index] : 0;
  }

  set(index: number, value: number): void {
    while (this.count < index) this.values[this.count++] = 0;
    this.values[index] = value;
    if (index === this.count) this.count++;
  }

  add(index: number, value: number): void {
    this.set(index, this.get(index) + value);
  }

  copyFrom(other: Extras): void {
    this.count = other.count;
    for (let index = 0; index < other.count; index++) this.values[index] = other.values[index];
  }

  blendToward(other: Extras, amount: number): void {
    const count = Math.max(this.count, other.count);
    for (let index = 0; index < count; index++) this.set(index, lerp(this.get(index), other.get(index), amount));
  }

  addScaled(other: Extras, factor: number): void {
    for (let index = 0; index < other.count; index++) this.add(index, other.values[index] * factor);
  }
}
