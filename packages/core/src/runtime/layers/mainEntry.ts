import type { BlendNotice, RigNotice } from "../../contracts/events.js";
import { Angles } from "../../maths/angles.js";
import type { StoredNames } from "../../support/stored.js";
import type { ContextState } from "../contexts/contextState.js";
import type { RigInstance, RigSource } from "../rigs/rigInstance.js";
import { BlendProgress } from "./blendProgress.js";
import type { Detour } from "./detour.js";

export const storedMainEntry: StoredNames = {
  rig: "Rig",
  progress: "Fade",
  weight: "Weight",
  angles: "Angles",
  isNew: "IsNew",
  isOrbit: "IsOrbit",
  isFrozen: "IsFrozen",
  isBlendOpen: "IsBlendOpen",
  isRealTime: "IsRealTime",
  isRetired: "IsRetired",
  startTime: "StartTime",
  mergeId: "MergeId",
  detour: "Detour",
  subject: null,
};

/** A rig in the Main layer, with the blend that brings it in over everything older. */
export class MainEntry {
  readonly progress: BlendProgress = new BlendProgress();
  weight = 0;
  /** Unwrapped, so that a blend keeps to the way round that it started on. */
  readonly angles: Angles = new Angles();
  /** Whether its blend still has to choose its path and way round. */
  isNew = true;
  isOrbit = false;
  isFrozen = false;
  isBlendOpen = false;
  /** Whether its blend is to or from a context that ignores `timeScale`. */
  isRealTime = false;
  /** Whether it has been started over, so that it is never picked up again. */
  isRetired = false;
  /** The time that its rig had when it came, which is above 0 after a merge. */
  startTime = 0;
  /** Entries that share a number above 0 run as one, in the newest of them. */
  mergeId = 0;
  detour: Detour | undefined = undefined;

  constructor(
    readonly rig: RigInstance,
    readonly subject: ContextState["subject"],
  ) {}

  get event(): RigNotice {
    return { rig: this.rig.choice.name, layer: "main", context: this.rig.context.handle };
  }

  get isInRealBlend(): boolean {
    return this.isRealTime && this.isBlendOpen;
  }

  endBlend(outcome: BlendNotice["outcome"]): void {
    if (!this.isBlendOpen) return;
    const { events } = this.rig.context.frame;
    this.isBlendOpen = false;
    events.post(events.blendEnded, { ...this.event, outcome });
  }

  shows(subject: ContextState["subject"], { choice, parameters, targets }: RigSource): boolean {
    const { rig } = this;
    const isOnSubject = this.subject === subject || !!targets?.has("target");
    return (
      isOnSubject &&
      rig.choice === choice &&
      rig.parameters === parameters &&
      rig.targets === targets &&
      !this.isRetired
    );
  }
}
