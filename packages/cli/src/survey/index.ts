import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import HavokPhysics from "@babylonjs/havok";
import { survey as runSurvey } from "../../../survey/src/index.js";
import { settle, SurveyError } from "../../../survey/src/options.js";
import { writeReport } from "../../../survey/src/report/index.js";
import { loadTypes, printable, UsageError } from "../files.js";
import { readBaseline } from "./baseline.js";
import { readFlags, surveyOptionsOf } from "./flags.js";
import { readAsset, readLevelFile } from "./inputs.js";
import { toJson } from "./json.js";
import { readLimits } from "./limits.js";
import { judge } from "./outcome.js";
import { clearProgress, showProgress } from "./progress.js";
import { defaultReportPath, prepareReportFile, writeReportFile } from "./reportFile.js";
import { summarise } from "./summary.js";

/** Havok would fetch its WebAssembly, which Node cannot do for a file. */
function startHavok(): ReturnType<typeof HavokPhysics> {
  const wasm = readFileSync(new URL(import.meta.resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm")));
  return HavokPhysics({ wasmBinary: new Uint8Array(wasm).buffer });
}

/** Babylon's warnings may quote the level. */
function redirectLogger(): void {
  Logger.Warn = Logger.Error = (message) => {
    clearProgress();
    console.error(printable(String(message)));
  };
}

async function surveyLevel(args: string[]): Promise<number> {
  // All that can be refused quickly is read first.
  const { levelFile, assetFiles, flags } = readFlags(args);
  const limits = readLimits(flags);
  const types = await loadTypes(flags.types);
  const assets = assetFiles.map((file) => readAsset(file, types));
  const options = { ...surveyOptionsOf(flags, assets), ...types, onProgress: showProgress };
  settle(options);
  const baseline = readBaseline(flags);
  showProgress("Reading the level", 0);
  const { level, sideFiles } = await readLevelFile(levelFile);
  const reportPath = flags["no-report"] ? undefined : (flags.output ?? defaultReportPath(levelFile));
  const inputs = [levelFile, sideFiles, assetFiles, flags.baseline ?? [], flags.types ?? []].flat();
  if (reportPath) prepareReportFile(reportPath, inputs);
  else options.recordings = 0;

  const named = assets.map((source, at) => ({ name: assetFiles[at], source }));
  const survey = runSurvey(await startHavok(), level, named, options);
  const outcome = judge(levelFile, survey, limits, baseline);
  const { newPlaces, failures } = outcome;

  if (reportPath) {
    showProgress("Writing the report", 1);
    const [levelName, { playground }] = [basename(levelFile), flags];
    writeReportFile(reportPath, await writeReport({ levelName, level, survey, playground, newPlaces }));
  }
  clearProgress();
  console.log(flags.json ? toJson(outcome) : summarise(outcome, reportPath));
  for (const { message } of failures) console.error(`Failed: ${message}`);
  return failures.length > 0 ? 1 : 0;
}

export async function survey(args: string[]): Promise<number> {
  redirectLogger();
  try {
    return await surveyLevel(args);
  } catch (error) {
    throw error instanceof SurveyError ? new UsageError(error.message) : error;
  } finally {
    clearProgress();
  }
}
