import type { CameraAsset, CameraContext, ParameterValue } from "babylon-gameplay-cameras";
import type { Play } from "../../../../../playground/src/levels/level.js";

interface Pin {
  readonly value: ParameterValue;
  /** What the level last left in each context. */
  readonly beneath: Map<CameraContext, ParameterValue>;
}

/** Holds parameters at the user's values, in every context of a level, whatever the level sets. */
export class Pins {
  private readonly pins = new Map<string, Pin>();
  /** A parameter that was once set no longer follows its default through a reload, so that is done here. */
  private readonly touched = new Set<string>();
  private asset: CameraAsset;

  constructor(private readonly play: Play) {
    this.asset = play.context.asset;
    const update = play.update.bind(play);
    // The level plays its frame on its own values, and the pins go back on before the camera reads them.
    play.update = (dt) => (this.pins.size > 0 ? this.lifted(() => update(dt)) : update(dt));
  }

  get size(): number {
    return this.pins.size;
  }

  private get contexts(): readonly CameraContext[] {
    return this.play.contexts ?? [this.play.context];
  }

  has(name: string): boolean {
    return this.pins.has(name);
  }

  pin(name: string, value: ParameterValue): void {
    this.touched.add(name);
    this.lifted(() => this.pins.set(name, { value, beneath: new Map() }));
  }

  /** Gives a parameter, or all of them, back to the level. */
  release(name?: string): void {
    this.lifted(() => (name === undefined ? this.pins.clear() : this.pins.delete(name)));
  }

  fire(name: string): void {
    for (const context of this.contexts) context.fire(name);
  }

  /** Drops the pins of parameters that a reload took away or gave another type. */
  followReload(): void {
    const [old, { asset }] = [this.asset, this.play.context];
    if (asset === old) return;
    this.asset = asset;
    for (const name of this.touched) {
      if (Object.hasOwn(asset.parameters, name) && asset.parameters[name].type === old.parameters[name].type) continue;
      this.touched.delete(name);
      this.pins.delete(name);
    }
    this.lifted(() => {
      for (const name of this.touched) {
        const atDefault = this.contexts.filter(
          (each) => String(each.get(name)) === String(old.parameters[name].default),
        );
        for (const context of atDefault) context.set(name, asset.parameters[name].default);
      }
    });
  }

  private lifted(action: () => void): void {
    this.followReload();
    for (const [name, { beneath }] of this.pins) for (const [context, value] of beneath) context.set(name, value);
    action();
    for (const [name, { beneath, value }] of this.pins) {
      for (const context of this.contexts) {
        beneath.set(context, context.get(name));
        context.set(name, value);
      }
    }
  }
}
