#!/usr/bin/env node
import manifest from "../../../package.json" with { type: "json" };
import { check } from "./check.js";
import { printable, UsageError } from "./files.js";
import { replay } from "./replay.js";
import { types } from "./types.js";

const HELP = `Usage: gameplay-cameras COMMAND

  check FILE...         Finds faults and likely mistakes in camera assets.
    --json              Prints them as JSON.
    --strict            Fails on warnings too.

  replay FILE           Plays a recording, and prints each frame's pose.
    --format csv|json   By default CSV. --json is short for JSON.
    -o, --output FILE   Writes the poses to a file, as JSON if its name ends in .json.
    --verify            Fails if they differ from those recorded, or if the replay diverges.
    --tolerance N       By how many metres or degrees they may. By default 0.000001.

  types FILE...         Writes a declaration beside each asset, so that tsc checks its names.

  --types MODULE        For all: a JavaScript module that exports your own "nodes" or "directors".
  -v, --version         Prints the version.
  -h, --help            Prints this.

A FILE of "-" is standard input, or after -o standard output.
Exit codes: 0 all is well, 1 faults or differences were found, 2 the command could not do its work.`;

const COMMANDS = new Map([
  ["check", check],
  ["replay", replay],
  ["types", types],
]);

async function main([name, ...args]: string[]): Promise<number> {
  const asksFor = (word: string): boolean =>
    name === word || [name, ...args].some((given) => given === `--${word}` || given === `-${word[0]}`);
  if (asksFor("help") || asksFor("version")) {
    console.log(asksFor("help") ? HELP : manifest.version);
    return 0;
  }
  const command = COMMANDS.get(name);
  if (!command) {
    console.error(name === undefined ? HELP : `There is no command "${printable(name)}".\n\n${HELP}`);
    return 2;
  }
  try {
    return await command(args);
  } catch (error) {
    const isExpected =
      error instanceof UsageError || (error as NodeJS.ErrnoException).code?.startsWith("ERR_PARSE_ARGS");
    console.error(isExpected ? `gameplay-cameras: ${printable((error as Error).message)}` : error);
    if (error instanceof UsageError) for (const line of error.details) console.error(`  ${printable(line)}`);
    return 2;
  }
}

// A reader such as `head` may stop early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
process.exitCode = await main(process.argv.slice(2));
