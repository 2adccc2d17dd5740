import { UsageError } from "./files.js";

function isMissing(name: string): boolean {
  try {
    import.meta.resolve(name);
    return false;
  } catch {
    return true;
  }
}

/** Says how to install what a command needs, where an import would only give a stack. */
export function checkInstalled(command: string, packages: readonly string[]): void {
  const missing = packages.filter(isMissing);
  if (missing.length === 0) return;
  const [are, them] = missing.length > 1 ? ["are", "them"] : ["is", "it"];
  throw new UsageError(`${command} needs ${missing.join(" and ")}, which ${are} not installed. Install ${them} with:`, [
    `npm install ${missing.join(" ")}`,
  ]);
}
