import type { Observable } from "@babylonjs/core/Misc/observable.js";

/** Pairs each change to the scene with its undoing, so that disposing leaves no trace. */
export class Cleanup {
  hasRun = false;
  private readonly _steps: (() => unknown)[] = [];

  add(undo: () => unknown): void {
    this._steps.push(undo);
  }

  observe<T>(observable: Observable<T>, callback: (event: T) => void, mask?: number, insertFirst?: boolean): void {
    const observer = observable.add(callback, mask, insertFirst);
    this.add(() => observable.remove(observer));
  }

  /** Notes some properties' values, to put them back. */
  remember<T extends object>(object: T, keys: readonly (keyof T)[]): void {
    for (const key of keys) {
      const value = object[key];
      const isInheritedMethod = typeof value === "function" && !Object.hasOwn(object, key);
      this.add(() => (isInheritedMethod ? delete object[key] : (object[key] = value)));
    }
  }

  /** Sets some properties for the time being. */
  override<T extends object>(object: T, values: Partial<T>): void {
    this.remember(object, Object.keys(values) as (keyof T)[]);
    Object.assign(object, values);
  }

  /** Undoes everything, newest first. A step may call this again. */
  run(): void {
    if (this.hasRun) return;
    this.hasRun = true;
    while (this._steps.length > 0) this._steps.pop()?.();
  }
}
