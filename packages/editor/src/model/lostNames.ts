import { Observable } from "@babylonjs/core/Misc/observable.js";
import { type CameraAsset, CameraContext, type ParameterValue } from "babylon-gameplay-cameras";

type Kind = "parameter" | "rig";
type Calls = Pick<CameraContext, "set" | "get" | "fire" | "addRig" | "reload">;

const { prototype } = CameraContext;

const rigsOf = (asset: CameraAsset): string[] => Object.keys(asset.toJSON().rigs as object);
const has = (asset: CameraAsset, kind: Kind, name: string): boolean =>
  kind === "rig" ? rigsOf(asset).includes(name) : name in asset.parameters;
const labelOf = (kind: Kind, name: string): string => `the ${kind} ${JSON.stringify(name)}`;

/** A game's call for a parameter or rig that a reload has taken away would throw, and end its render loop. This takes such calls. */
export class LostNames {
  /** Once for each lost name that the game uses, as in `the rig "aim"`. */
  readonly onUsed: Observable<string> = new Observable();
  /** What a context had before a reload, and not after it. A parameter keeps its last value. */
  private readonly lost = { parameter: new Map<string, ParameterValue>(), rig: new Set<string>() };
  private readonly used = { parameter: new Set<string>(), rig: new Set<string>() };
  private readonly told = new Set<string>();
  private contexts: readonly CameraContext[] = [];
  /** Stands between a context and its class, so that pins can still cover the context's own `set`. */
  private readonly shield: object = Object.create(prototype);

  constructor() {
    const { lost, used, told } = this;
    const isLost = ({ asset }: CameraContext, kind: Kind, name: string): boolean => {
      if (!lost[kind].has(name) || has(asset, kind, name)) return false;
      const label = labelOf(kind, name);
      used[kind].add(name);
      if (!told.has(label)) this.onUsed.notifyObservers(label);
      told.add(label);
      return true;
    };
    // The editor also gets and fires, so those calls tell nothing of the game while their name is there.
    const calls: Calls & ThisType<CameraContext> = {
      set(name, value) {
        if (isLost(this, "parameter", name)) return;
        prototype.set.call(this, name, value);
        used.parameter.add(name);
      },
      get(name) {
        return isLost(this, "parameter", name) ? lost.parameter.get(name)! : prototype.get.call(this, name);
      },
      fire(name) {
        if (!isLost(this, "parameter", name)) prototype.fire.call(this, name);
      },
      addRig(...[name, layer, options]: Parameters<Calls["addRig"]>) {
        if (options?.asset) return prototype.addRig.call(this, name, layer, options);
        const names = [name].flat();
        if (names.filter((each) => isLost(this, "rig", each)).length > 0) return { remove() {} };
        const given = Object.entries(options?.parameters ?? {});
        const kept = given.filter(([key]) => !isLost(this, "parameter", key));
        const rest = kept.length < given.length ? { ...options, parameters: Object.fromEntries(kept) } : options;
        const handle = prototype.addRig.call(this, name, layer, rest);
        for (const each of names) used.rig.add(each);
        for (const [key] of kept) used.parameter.add(key);
        return handle;
      },
      // Here, since a change on disk reloads the contexts before the editor hears of it.
      reload(source) {
        const rigs = rigsOf(this.asset);
        const values = Object.keys(this.asset.parameters).map((name) => [name, this.get(name)] as const);
        prototype.reload.call(this, source);
        for (const [name, value] of values.filter(([each]) => !(each in this.asset.parameters))) {
          lost.parameter.set(name, value);
          told.delete(labelOf("parameter", name));
        }
        const keptRigs = rigsOf(this.asset);
        for (const name of rigs.filter((each) => !keptRigs.includes(each))) {
          lost.rig.add(name);
          told.delete(labelOf("rig", name));
        }
      },
    };
    Object.assign(this.shield, calls);
  }

  /** The names that the game has been seen to use and this asset lacks, as `onUsed` gives them. */
  missingFrom(asset: CameraAsset): string[] {
    return (["parameter", "rig"] as const).flatMap((kind) =>
      [...this.used[kind]].filter((name) => !has(asset, kind, name)).map((name) => labelOf(kind, name)),
    );
  }

  /** Takes the contexts that run the asset now. */
  follow(contexts: readonly CameraContext[]): void {
    this.contexts = contexts;
    for (const context of contexts) Object.setPrototypeOf(context, this.shield);
  }

  release(): void {
    for (const context of this.contexts) Object.setPrototypeOf(context, prototype);
    // A removed context still has the shield.
    this.lost.parameter.clear();
    this.lost.rig.clear();
  }
}
