import { constants } from "node:buffer";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { CameraAssetError, CameraRecordingError, CameraReplay } from "babylon-gameplay-cameras/core";
import { adviceOnTypes, loadTypes, printable, readTextFile, type SizeLimit, UsageError } from "./files.js";

interface Row {
  frame: number;
  time: number;
  position: number[];
  rotation: number[];
  fov: number;
}

const RECORDING_LIMIT: SizeLimit = {
  bytes: constants.MAX_STRING_LENGTH,
  message: "The file is larger than a JavaScript string can hold, which is about 512 MB.",
};

const FORMATS = new Map<string, (rows: Row[]) => string[]>([
  ["csv", (rows) => ["frame,time,x,y,z,qx,qy,qz,qw,fov", ...rows.map((row) => Object.values(row).flat().join())]],
  [
    "json",
    (rows) => ["[", ...rows.map((row, at) => `  ${JSON.stringify(row)}${at + 1 < rows.length ? "," : ""}`), "]"],
  ],
]);

/** The largest of the differences in place (metres), direction and fov (degrees). */
function differenceOf({ pose, recordedPose: recorded }: CameraReplay): number {
  if (!recorded) return 0;
  // A quaternion and its negative are the same rotation.
  const chord = Math.min(
    pose.rotation.subtract(recorded.rotation).length(),
    pose.rotation.add(recorded.rotation).length(),
  );
  const degrees = (4 * Math.asin(Math.min(chord / 2, 1)) * 180) / Math.PI;
  return Math.max(pose.position.subtract(recorded.position).length(), degrees, Math.abs(pose.fov - recorded.fov));
}

/** Why a file cannot be played, with a line for each fault of an asset in it. */
function refusalOf(file: string, { message, cause }: Error): UsageError {
  if (!(cause instanceof CameraAssetError)) return new UsageError(`${file}: ${message.replaceAll("\n", " ")}`);
  const lines = cause.issues.map((issue) => new CameraAssetError([issue]).message);
  lines.push(...adviceOnTypes(cause.issues));
  return new UsageError(`${file}: ${message.replace(cause.message, "").trimEnd()}`, lines);
}

export async function replay(args: string[]): Promise<number> {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const options = {
    format: text,
    json: flag,
    output: { ...text, short: "o" },
    verify: flag,
    tolerance: text,
    types: text,
  };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [file] = positionals;
  const output = values.output === "-" ? undefined : values.output;
  const isJson = values.json || output?.toLowerCase().endsWith(".json");
  const format = FORMATS.get(values.format?.toLowerCase() ?? (isJson ? "json" : "csv"));
  const tolerance = Number(values.tolerance ?? 1e-6);
  if (positionals.length !== 1) throw new UsageError("replay needs one file.");
  if (!format) throw new UsageError('--format must be "csv" or "json".');
  if (!(tolerance >= 0)) throw new UsageError("--tolerance must be a number of 0 or more.");
  if (output && resolve(output) === resolve(file)) throw new UsageError("--output would overwrite the recording.");

  const types = await loadTypes(values.types);
  // The library's warnings, such as that the replay diverged at a frame, are said as the command's own.
  Logger.Warn = (message) => console.error(printable(`${file}: ${String(message).replace("Gameplay cameras: ", "")}`));
  let hasDiverged: boolean;
  const rows: Row[] = [];
  const differing: { frame: number; difference: number }[] = [];
  try {
    const run = new CameraReplay(readTextFile(file, RECORDING_LIMIT), types);
    while (run.step()) {
      const { frame, time, pose } = run;
      const difference = differenceOf(run);
      rows.push({ frame, time, position: pose.position.asArray(), rotation: pose.rotation.asArray(), fov: pose.fov });
      if (!(difference <= tolerance)) differing.push({ frame, difference });
    }
    hasDiverged = run.divergedAt !== undefined;
  } catch (error) {
    if (error instanceof CameraRecordingError || error instanceof UsageError) throw refusalOf(file, error);
    throw error;
  }

  const table = `${format(rows).join("\n")}\n`;
  try {
    if (output) writeFileSync(output, table);
    else process.stdout.write(table);
  } catch (error) {
    throw new UsageError(`${output}: ${(error as Error).message}`);
  }
  if (!values.verify) return 0;
  if (rows.length === 0) throw new UsageError(`${file}: The recording has no frames to verify.`);
  if (differing.length === 0 && hasDiverged) {
    console.error(`${file}: the poses are as recorded, but a replay that diverges is not verified.`);
    return 1;
  }
  if (differing.length === 0) {
    console.error(`${file}: all ${rows.length} poses are as recorded.`);
    return 0;
  }
  const most = differing.reduce((largest, { difference }) => Math.max(largest, difference), 0);
  const share = `${differing.length} of ${rows.length} poses differ from those recorded`;
  console.error(`${file}: ${share}, from frame ${differing[0].frame}, by up to ${most.toPrecision(3)} m or degrees.`);
  return 1;
}
