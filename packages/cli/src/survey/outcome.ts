import type { Place, Survey } from "../../../survey/src/result.js";
import { counted } from "../files.js";
import type { Baseline } from "./baseline.js";
import { type Failure, type Limit, passedLimits } from "./limits.js";
import { findNewPlaces } from "./newPlaces.js";

/** With less of the baseline's ground than this, a way has been shut, and new places could hide behind it. */
const LEAST_GROUND = 0.9;

/** All that the command has to tell. */
export interface Outcome {
  levelFile: string;
  survey: Survey;
  /** Those of the first asset that no baseline has. Missing if there is no baseline. */
  newPlaces?: ReadonlySet<Place>;
  failures: Failure[];
}

/** Holds the first asset to the limits and to the baseline. */
export function judge(levelFile: string, survey: Survey, limits: readonly Limit[], baseline?: Baseline): Outcome {
  const failures = passedLimits(limits, survey);
  if (!baseline) return { levelFile, survey, failures };
  const { newPlaces, slight } = findNewPlaces(survey.findings[0].places, survey.settings.fps, baseline);
  if (newPlaces.size > 0) {
    const message = `${counted(newPlaces.size, "new place")}, not in the baseline.`;
    failures.push({ flag: "baseline", limit: 0, value: newPlaces.size, message });
  }
  const { area } = survey.ground;
  if (area < LEAST_GROUND * baseline.area) {
    const message = `Only ${Math.round(area)} of the baseline's ${Math.round(baseline.area)} square metres can be reached. If that is meant, write a new baseline.`;
    failures.push({ flag: "baseline", limit: LEAST_GROUND * baseline.area, value: area, message });
  }
  if (slight > 0)
    survey.notes.push(
      `The baseline lacks ${counted(slight, "slight place")}, within --tolerance ${baseline.tolerance}.`,
    );
  return { levelFile, survey, newPlaces, failures };
}
