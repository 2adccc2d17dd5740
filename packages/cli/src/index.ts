#!/usr/bin/env node
import manifest from "../../../package.json" with { type: "json" };
import { printable, UsageError } from "./files.js";
import { checkInstalled } from "./installed.js";

const HELP = `Usage: gameplay-cameras COMMAND

  check FILE...         Finds faults and likely mistakes in camera assets.
    --json              Prints them as JSON.
    --strict            Fails on warnings too.

  replay FILE           Plays a recording, and prints each frame's pose.
    --format csv|json   By default CSV. --json is short for JSON.
    -o, --output FILE   Writes the poses to a file, as JSON if its name ends in .json.
    --verify            Fails if they differ from those recorded, or if the replay diverges.
    --tolerance N       By how many metres or degrees they may. By default 0.000001.

  survey LEVEL          Plays all of a .glb or .gltf, and reports where the camera goes wrong. Needs Havok.
    --asset FILE        The camera. A second one is compared with it, on the same routes.
    -o, --output FILE   The HTML report. By default NAME.survey.html, after the level. --no-report writes none.
    --playground URL    The playground that the report's places open in.
    --recordings N      How many of the worst places get a recording. By default 200.
    --json              Prints the result as JSON.
    --height 1.8  --radius 0.35  --step 0.4  --jump 0  --drop 3  --slope 45  --speed 5
                        The character, in metres, degrees and seconds. These are the defaults.
    --fps 60  --aspect-ratio 1.78  --seed 1  --range 2000
    --start X,Y,Z  --parameter NAME=VALUE  --target NAME=X,Y,Z
    --zone NAME=X,Y,Z,RADIUS  --zone NAME=X,Y,Z,WIDTH,HEIGHT,DEPTH[,YAW]
                        Where the feet start, and what the game would set. Each can be repeated.
    --max-in-wall FRAMES  --max-crowded SHARE  --max-hidden SHARE  --max-pops N  --max-flickers N
    --max-places N  --min-reach METRES  --min-covered SHARE
                        Fails if the first asset passes a limit. A share is 0.03 or 3%.
    --baseline FILE     Fails on places that this earlier --json output lacks. It can be repeated.
    --tolerance N       By how many seconds of bad picture a place must be new. By default 2.

  types FILE...         Writes a declaration beside each asset, so that tsc checks its names.

  --types MODULE        For all: a JavaScript module that exports your own "nodes" or "directors".
  -v, --version         Prints the version.
  -h, --help            Prints this.

A FILE of "-" is standard input, or after -o standard output.
Exit codes: 0 all is well, 1 faults or differences were found, 2 the command could not do its work.`;

const [BABYLON, HAVOK] = ["@babylonjs/core", "@babylonjs/havok"];

/** Each is loaded only when it is asked for, and once the packages that it needs are known to be there. */
const COMMANDS = new Map([
  ["check", { needs: [BABYLON], load: async () => (await import("./check.js")).check }],
  ["replay", { needs: [BABYLON], load: async () => (await import("./replay.js")).replay }],
  ["survey", { needs: [BABYLON, HAVOK], load: async () => (await import("./survey/index.js")).survey }],
  ["types", { needs: [BABYLON], load: async () => (await import("./types.js")).types }],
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
    checkInstalled(name, command.needs);
    const run = await command.load();
    return await run(args);
  } catch (error) {
    const isExpected =
      error instanceof UsageError || (error as NodeJS.ErrnoException).code?.startsWith("ERR_PARSE_ARGS");
    const advise = (message: string): string => message.replace(/To specify a positional argument.*/s, "See --help.");
    console.error(isExpected ? `gameplay-cameras: ${printable(advise((error as Error).message))}` : error);
    if (error instanceof UsageError) for (const line of error.details) console.error(`  ${printable(line)}`);
    return 2;
  }
}

// A reader such as `head` may stop early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
process.exitCode = await main(process.argv.slice(2));
