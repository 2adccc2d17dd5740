import { Observable } from "@babylonjs/core/Misc/observable.js";
import { CameraContext, type ParameterValue } from "babylon-gameplay-cameras";

const { prototype } = CameraContext;

/** A game's call for a parameter that an edit has renamed or deleted would throw, and end its render loop. This takes such calls. */
export class LostParameters {
  /** Once for each lost name that the game uses. */
  readonly onUsed: Observable<string> = new Observable();
  /** The last value of each parameter that a context had before a reload. */
  private readonly values = new Map<string, ParameterValue>();
  private readonly told = new Set<string>();
  private readonly shielded = new Set<CameraContext>();
  /** Stands between a context and its class, so that pins can still cover the context's own `set`. */
  private readonly shield: object = Object.create(prototype);

  constructor() {
    const isLost = (context: CameraContext, name: string): boolean => {
      if (name in context.asset.parameters || !this.values.has(name)) return false;
      if (!this.told.has(name)) this.onUsed.notifyObservers(name);
      this.told.add(name);
      return true;
    };
    const { values } = this;
    const calls: Pick<CameraContext, "set" | "get" | "fire"> & ThisType<CameraContext> = {
      set(name, value) {
        if (!isLost(this, name)) prototype.set.call(this, name, value);
      },
      get(name) {
        return isLost(this, name) ? values.get(name)! : prototype.get.call(this, name);
      },
      fire(name) {
        if (!isLost(this, name)) prototype.fire.call(this, name);
      },
    };
    Object.assign(this.shield, calls);
  }

  /** Call it before a context reloads with an asset that has these parameters. */
  expect(context: CameraContext, parameters: object): void {
    for (const name of Object.keys(context.asset.parameters).filter((each) => !(each in parameters))) {
      this.values.set(name, context.get(name));
      this.told.delete(name);
      this.shielded.add(Object.setPrototypeOf(context, this.shield));
    }
  }

  release(): void {
    for (const context of this.shielded) Object.setPrototypeOf(context, prototype);
    this.shielded.clear();
  }
}
