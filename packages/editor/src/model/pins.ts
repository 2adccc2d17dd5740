import { type CameraAsset, CameraContext, type ParameterValue } from "babylon-gameplay-cameras";

interface Pin {
  readonly value: ParameterValue;
  /** What the game last set in each context. */
  readonly beneath: Map<CameraContext, ParameterValue>;
}

const { set } = CameraContext.prototype;

/** Holds parameters at the user's values, in every context of an asset, whatever the game sets. */
export class Pins {
  private readonly pins = new Map<string, Pin>();
  /** A parameter that was once set no longer follows its default through a reload, so that is done here. */
  private readonly touched = new Set<string>();
  private contexts: readonly CameraContext[] = [];
  private asset: CameraAsset | undefined;

  get size(): number {
    return this.pins.size;
  }

  has(name: string): boolean {
    return this.pins.has(name);
  }

  pin(name: string, value: ParameterValue): void {
    this.touched.add(name);
    this.lifted(() => this.pins.set(name, { value, beneath: new Map() }));
  }

  /** Gives a parameter, or all of them, back to the game. */
  release(name?: string): void {
    this.lifted(() => (name === undefined ? this.pins.clear() : this.pins.delete(name)));
  }

  /** Takes the contexts that run the asset now. Drops the pins of parameters that are gone, or have another type. */
  follow(contexts: readonly CameraContext[]): void {
    this.lifted(() => {
      const [old, asset = old] = [this.asset, contexts.at(0)?.asset];
      [this.contexts, this.asset] = [contexts, asset];
      if (!old || !asset || asset === old) return;
      for (const name of this.touched) {
        const [before, now] = [old.parameters[name], asset.parameters[name]];
        if (now?.type === before.type) {
          const atDefault = contexts.filter((context) => String(context.get(name)) === String(before.default));
          for (const context of atDefault) set.call(context, name, now.default);
        } else {
          this.touched.delete(name);
          this.pins.delete(name);
        }
      }
    });
  }

  private lifted(action: () => void): void {
    if (this.size > 0) for (const context of this.contexts) Reflect.deleteProperty(context, "set");
    for (const [name, { beneath }] of this.pins) {
      const { type } = this.asset!.parameters[name];
      for (const [context, value] of beneath) {
        if (context.asset.parameters[name]?.type === type) set.call(context, name, value);
      }
      beneath.clear();
    }
    action();
    if (this.size > 0) for (const context of this.contexts) this.hold(context);
  }

  /** The game's calls still go through, so that a wrong one throws as ever. The pin then goes back on. */
  private hold(context: CameraContext): void {
    const cover = (name: string): void => {
      const pin = this.pins.get(name);
      if (!pin || context.asset.parameters[name]?.type !== this.asset!.parameters[name].type) return;
      pin.beneath.set(context, context.get(name));
      set.call(context, name, pin.value);
    };
    for (const name of this.pins.keys()) cover(name);
    context.set = (name, value) => {
      (Object.getPrototypeOf(context) as CameraContext).set.call(context, name, value);
      cover(name);
    };
  }
}
