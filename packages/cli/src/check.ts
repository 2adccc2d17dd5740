import { parseArgs } from "node:util";
import {
  CameraAssetError,
  type CameraAssetIssue,
  lintCameraAsset,
  type ParseOptions,
} from "babylon-gameplay-cameras/core";
import { adviceOnTypes, counted, describeIssue, loadTypes, readTextFile, type SizeLimit, UsageError } from "./files.js";

/** In UTF-16, an asset within the library's limit takes twice the room, and a mark. */
export const ASSET_LIMIT: SizeLimit = {
  bytes: 2 * 5 * 1024 * 1024 + 2,
  message: "The file is larger than the limit of 5 MB.",
};

interface Finding extends CameraAssetIssue {
  readonly file: string;
  readonly severity: "error" | "warning";
}

function examine(file: string, types: ParseOptions): { findings: Finding[]; isUnread?: boolean } {
  const list = (severity: Finding["severity"], issues: readonly CameraAssetIssue[]): Finding[] =>
    issues.map(({ line = 1, column = 1, path, message }) => ({ file, line, column, severity, path, message }));
  try {
    return { findings: list("warning", lintCameraAsset(readTextFile(file, ASSET_LIMIT), types)) };
  } catch (error) {
    if (error instanceof CameraAssetError) return { findings: list("error", error.issues) };
    if (error instanceof UsageError)
      return { findings: list("error", [{ path: "", message: error.message }]), isUnread: true };
    throw error;
  }
}

export async function check(args: string[]): Promise<number> {
  const options = { json: { type: "boolean" }, strict: { type: "boolean" }, types: { type: "string" } } as const;
  const { values, positionals: files } = parseArgs({ args, options, allowPositionals: true });
  if (files.length === 0) throw new UsageError("check needs at least one file.");
  const types = await loadTypes(values.types);
  const results = files.map((file) => examine(file, types));
  const findings = results.flatMap((result) => result.findings);
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length - errors;

  if (values.json) {
    console.log(JSON.stringify({ files: files.length, errors, warnings, issues: findings }, null, 2));
  } else {
    for (const finding of findings) console.log(describeIssue(finding.file, finding, finding.severity));
    console.log(`${counted(files.length, "file")}, ${counted(errors, "error")}, ${counted(warnings, "warning")}`);
  }
  for (const line of adviceOnTypes(findings)) console.error(line);
  if (results.some(({ isUnread }) => isUnread)) return 2;
  return errors > 0 || (values.strict && warnings > 0) ? 1 : 0;
}
