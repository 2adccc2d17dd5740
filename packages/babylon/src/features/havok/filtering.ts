import type { Target } from "../../../../core/src/contracts/world.js";
import type { Obstacles } from "../../obstacles/obstacles.js";
import { SceneTarget } from "../../targets/sceneTarget.js";
import type { Colliders } from "./colliders.js";
import type { Handle, HavokPluginInternals, WorldRegion } from "./plugin.js";

const noBody = 0n;
const maxWorlds = 8;

/**
 * Decides which bodies block the camera. It judges hits by body and writes to nothing in Havok, so containers, shared
 * shapes and thin instances need no care, and the simulation cannot change.
 */
export class BodyFilter {
  private readonly _skips: { region: WorldRegion; body: Handle }[] = [];
  private _targets: readonly Target[] = [];

  constructor(
    private readonly _plugin: HavokPluginInternals,
    private readonly _obstacles: Obstacles,
    private readonly _colliders: Colliders | undefined,
  ) {}

  ignoreTargets(targets: readonly Target[]): void {
    this._targets = targets;
    for (let i = 0; i < this._skips.length; i++) {
      const { body } = this._skips[i];
      if (body[0] !== noBody && this.blocks(body[0])) body[0] = noBody;
    }
  }

  /**
   * The one body that Havok itself can skip: the last that was hit and did not block, as it will likely be again. Each
   * world has its own, as Havok would mistake a body of another world for one of this.
   */
  skippedIn(region: WorldRegion): Handle {
    const skips = this._skips;
    for (let i = 0; i < skips.length; i++) if (skips[i].region === region) return skips[i].body;
    if (skips.unshift({ region, body: [noBody] }) > maxWorlds) skips.pop();
    return skips[0].body;
  }

  blocks(bodyId: bigint): boolean {
    const own = this._plugin._bodies.get(bodyId)?.body;
    const body = own ?? this._colliders?.bodies.get(bodyId);
    if (!body) return true;
    for (let i = 0; i < this._targets.length; i++) {
      const target = this._targets[i];
      if (target instanceof SceneTarget && target.owns(body)) return false;
    }
    const node = body.transformNode;
    if (own ? this._colliders && this._obstacles._ownerOf(node, "collider") : !node.isEnabled()) return false;
    return (this._obstacles._get(node, "arm") ?? "block") === "block";
  }
}
