import type { CollisionQueries } from "../../../../core/src/contracts/world.js";
import { CameraFeature } from "../../host/feature.js";
import { emptySpace } from "../../host/options.js";
import type { Obstacles } from "../../obstacles/obstacles.js";
import type { Colliders } from "./colliders.js";
import { watchForMissingWalls } from "./missingWalls.js";
import { canQuery, findHavok, type Havok, type HavokPluginInternals } from "./plugin.js";
import { HavokQueries } from "./queries.js";

/** Filled by `collidersFeature`, so that the colliders' code is only in a bundle that has that. */
export const colliderMakers: WeakMap<Obstacles, (havok: Havok) => Colliders> = /* @__PURE__ */ new WeakMap();

/** Asks the scene's Havok plugin about walls, whenever it has one. */
export function havokFeature(): CameraFeature {
  return new CameraFeature("havok", ({ system, scene, obstacles, cleanup }) => {
    const checkWalls = watchForMissingWalls(scene, obstacles);
    let plugin: HavokPluginInternals | null = null;
    let havokQueries: HavokQueries | null = null;
    /** What this feature last made `system.collision`. */
    let given: CollisionQueries | null = null;

    const use = (next: HavokPluginInternals | null): void => {
      if (next === plugin) return;
      plugin = next;
      havokQueries?.dispose();
      havokQueries =
        plugin && canQuery(plugin)
          ? new HavokQueries(plugin, obstacles, colliderMakers.get(obstacles)?.(plugin._hknp))
          : null;
      // A Havok that cannot be asked has been reported, and needs no warning that there is no physics.
      system.collision = given = plugin && (havokQueries ?? { ...emptySpace });
    };
    cleanup.add(() => use(null));

    return {
      beforeFrame() {
        // Queries of the user's own, from the options or assigned later, are left in place.
        if (system.collision === given) use(findHavok(scene));
      },
      afterFrame() {
        if (havokQueries && system._pipeline.pose._walls.weight > 0) checkWalls();
      },
    };
  });
}
