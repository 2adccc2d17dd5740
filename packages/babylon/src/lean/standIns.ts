import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Node } from "@babylonjs/core/node.js";
import { FaultLatch } from "../../../core/src/support/faultLatch.js";
import { quote } from "../../../core/src/support/names.js";
import { findHavok } from "../features/havok/plugin.js";
import { CameraFeature, type FeatureHooks, type FeatureHost, type FeatureName, wantsMoves } from "../host/feature.js";
import type { ObstacleOptions } from "../obstacles/options.js";
import { adviseOnFeature } from "./advice.js";

/** Watches for a use of a feature that was left out, and calls `warn` with what asked for it. */
type Watch = (host: FeatureHost, warn: (asker: string) => void) => FeatureHooks;

const watchInput: Watch = (host, warn) => ({
  beforeFrame() {
    if (host.input.enabled && (host.hasInputSettings || wantsMoves(host))) warn("An input setting");
  },
});

const watchMove: Watch = (host, warn) => ({
  beforeFrame() {
    if (host.input.enabled && wantsMoves(host)) warn("Input that moves the view");
  },
});

/** Answers in Havok's place. Otherwise the warning would be that the scene has no physics. */
const watchHavok: Watch = (host, warn) => {
  const { system, scene } = host;
  // Colliders are Havok shapes.
  watchColliders(host, warn);
  const answer = (): boolean => {
    warn("Keeping out of Havok's walls");
    return false;
  };
  let isInPlace = false;
  return {
    beforeFrame() {
      if (isInPlace || system.collision || !findHavok(scene)) return;
      isInPlace = true;
      system.collision = { castSphere: answer, overlapSphere: answer };
    },
  };
};

/** Watches for a node that is given such options, by a call or by its markup. */
function watchMarks(use: string, isAsked: (options: ObstacleOptions) => boolean): Watch {
  return ({ obstacles, cleanup }, warn) => {
    const check = (node: Node): void => {
      if (isAsked(obstacles._marks.get(node)?.options ?? {})) warn(`${use} ${quote(node.name)}`);
    };
    for (const node of obstacles._marks.keys()) check(node);
    cleanup.observe(obstacles._onChanged, check);
    return {};
  };
}

const watchColliders = watchMarks("The collider of", ({ collider }) => collider !== undefined);
const watchFading = watchMarks("Fading", ({ arm, near = "none" }) => arm === "fade" || near !== "none");

const watchPostProcessing: Watch = ({ system }, warn) => ({
  afterFrame() {
    if (system._pipeline.pose._effects.grade.isUsed) warn("A PostProcess node");
  },
});

function standIn(name: FeatureName, watch: Watch): CameraFeature {
  return new CameraFeature(name, (host) => {
    const latch = new FaultLatch();
    return watch(host, (asker) => {
      if (latch.fail()) Logger.Warn(`Gameplay cameras: ${adviseOnFeature(asker, name)}`);
    });
  });
}

/** Each of a game's features once, and for each that it left out, a stand-in that says what to import when it is missed. */
export function withStandIns(features: readonly CameraFeature[]): CameraFeature[] {
  const standIns = [
    standIn("input", watchInput),
    standIn("move", watchMove),
    standIn("havok", watchHavok),
    standIn("colliders", watchColliders),
    standIn("fading", watchFading),
    standIn("postProcessing", watchPostProcessing),
  ];
  return [...new Map([...standIns, ...features].map((feature) => [feature._name, feature])).values()];
}
