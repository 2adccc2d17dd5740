import { accessSync, constants, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, parse } from "node:path";
import { UsageError } from "../files.js";

export const defaultReportPath = (levelFile: string): string =>
  `${levelFile === "-" ? "level" : parse(levelFile).name}.survey.html`;

/** The same under any of a file's names: a link, or other capitals. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev} ${stats.ino}`;
}

function writing(path: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new UsageError(`${path}: The report cannot be written. ${(error as Error).message}`);
  }
}

/** Makes the report's folder, and finds what would stop the writing before the user has waited for the survey. */
export function prepareReportFile(path: string, inputs: readonly string[]): void {
  writing(path, () => {
    const identity = identityOf(path);
    const input = identity && inputs.find((file) => identityOf(file) === identity);
    if (input) throw new Error(`It would overwrite ${input}, which is an input.`);
    if (/[/\\]$/.test(path) || (identity && statSync(path).isDirectory())) throw new Error("This is a folder.");
    mkdirSync(dirname(path), { recursive: true });
    accessSync(identity ? path : dirname(path), constants.W_OK);
  });
}

export function writeReportFile(path: string, html: string): void {
  writing(path, () => writeFileSync(path, html));
}
