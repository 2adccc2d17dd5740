import { parseArgs } from "node:util";
import type { CameraAsset } from "babylon-gameplay-cameras/core";
import { NUMBERS, type SurveyOptions } from "../../../survey/src/options.js";
import { UsageError } from "../files.js";
import { LIMIT_FLAGS } from "./limits.js";
import { readNamed, readNumber, readParameter, readPoint, readZone, wrongValue } from "./values.js";

const [TEXT, TEXTS, SWITCH] = [{ type: "string" }, { type: "string", multiple: true }, { type: "boolean" }] as const;

const flagOf = (setting: string): string => setting.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

const OPTIONS = {
  ...Object.fromEntries([...Object.keys(NUMBERS).map(flagOf), ...LIMIT_FLAGS].map((flag) => [flag, TEXT])),
  asset: TEXTS,
  start: TEXTS,
  parameter: TEXTS,
  target: TEXTS,
  zone: TEXTS,
  baseline: TEXTS,
  tolerance: TEXT,
  types: TEXT,
  output: { ...TEXT, short: "o" },
  "no-report": SWITCH,
  playground: TEXT,
  json: SWITCH,
};

export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"] & Record<string, unknown>;

/** Node would take the value in `--start -3,0,2` for another flag. */
function joinNegatives(args: readonly string[]): string[] {
  const joined: string[] = [];
  for (const arg of args) {
    if (/^-[\d.]/.test(arg) && /^--[a-z-]+$/.test(joined.at(-1) ?? "")) joined.push(`${joined.pop()}=${arg}`);
    else joined.push(arg);
  }
  return joined;
}

export function readFlags(args: readonly string[]): { levelFile: string; assetFiles: string[]; flags: Flags } {
  const { values, positionals } = parseArgs({ args: joinNegatives(args), options: OPTIONS, allowPositionals: true });
  const { asset = [], baseline = [], playground, output } = values;
  if (positionals.length !== 1) throw new UsageError("survey needs one level, a .glb or a .gltf.");
  if (asset.length < 1 || asset.length > 2) throw new UsageError("survey needs one --asset, or two to compare.");
  if ([...positionals, ...asset, ...baseline].filter((file) => file === "-").length > 1)
    throw new UsageError("Only one file can be standard input.");
  if (output === "-" || output === "") throw new UsageError("--output must name a file for the report.");
  for (const flag of ["output", "playground", "recordings"]) {
    if (values["no-report"] && flag in values) throw new UsageError(`--${flag} does nothing with --no-report.`);
  }
  if (playground !== undefined && !(/^https?:\/\//i.test(playground) && URL.canParse(playground)))
    throw wrongValue("playground", "an address that starts with http:// or https://", playground);
  return { levelFile: positionals[0], assetFiles: asset, flags: values };
}

export function surveyOptionsOf(flags: Flags, assets: readonly CameraAsset[]): SurveyOptions {
  const numbers = Object.keys(NUMBERS).flatMap((setting) => {
    const text = flags[flagOf(setting)];
    return typeof text === "string" ? [[setting, readNumber(flagOf(setting), text)]] : [];
  });
  return {
    ...Object.fromEntries(numbers),
    starts: flags.start?.map((text) => readPoint("start", text)),
    parameters: readNamed("parameter", flags.parameter, (text, name) => readParameter(name, text, assets)),
    targets: readNamed("target", flags.target, (text) => readPoint("target", text)),
    zones: readNamed("zone", flags.zone, readZone),
  };
}
