import type { Level } from "../../../../packages/level/src/index.js";
import type { NamedAsset, Survey, SurveyOptions } from "../../../../packages/survey/src/index.js";

/** What the page posts to the worker. */
export interface Job {
  level: Level;
  asset: NamedAsset;
  options: Omit<SurveyOptions, "onProgress" | "nodes" | "directors">;
}

/** What the worker posts back: progress, and then a result or the reason why there is none. */
export type Answer = { doing: string; share: number } | { survey: Survey } | { failure: string };
