import type { Target } from "../../../core/src/world.js";
import { SceneTarget } from "../sceneTarget.js";
import type { Handle, HavokPluginInternals } from "./plugin.js";

const noBody = 0n;

/**
 * Decides which bodies block the camera. It judges hits by body and writes to nothing in Havok, so containers, shared
 * shapes and thin instances need no care, and the simulation cannot change.
 */
export class BodyFilter {
  /** The one body that Havok itself can skip: the last that was hit and did not block, as it will likely be again. */
  readonly skipped: Handle = [noBody];

  private readonly _plugin: HavokPluginInternals;
  private _targets: readonly Target[] = [];

  constructor(plugin: HavokPluginInternals) {
    this._plugin = plugin;
  }

  ignoreTargets(targets: readonly Target[]): void {
    this._targets = targets;
    if (this.blocks(this.skipped[0])) this.skipped[0] = noBody;
  }

  blocks(bodyId: bigint): boolean {
    const body = this._plugin._bodies.get(bodyId)?.body;
    if (!body) return true;
    for (let i = 0; i < this._targets.length; i++) {
      const target = this._targets[i];
      if (target instanceof SceneTarget && target.owns(body)) return false;
    }
    return true;
  }
}
