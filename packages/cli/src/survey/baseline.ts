import type { Point } from "../../../level/src/index.js";
import { FAULTS, type Place } from "../../../survey/src/result.js";
import { readTextFile, type SizeLimit, UsageError } from "../files.js";
import type { Flags } from "./flags.js";
import { FORMAT, VERSION } from "./json.js";
import { readNumber, wrongValue } from "./values.js";

const BASELINE_LIMIT: SizeLimit = { bytes: 200e6, message: "The file is larger than the limit of 200 MB." };
/** Other routes alone seldom turn up more than this in one place. */
const USUAL_TOLERANCE = 2;
const NO_BASELINE = "It is not a baseline. Write one with survey --json.";

/** What is read of a place in an earlier output. */
export interface KnownPlace extends Pick<Place, "frames" | "cells"> {
  fps: number;
}

export interface Baseline {
  known: KnownPlace[];
  /** The least ground that any of the files could reach, in square metres. */
  area: number;
  /** In seconds of bad picture. */
  tolerance: number;
}

const isPoint = (value: Point): boolean => Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

const isPlace = (place: KnownPlace | null): boolean =>
  FAULTS.every((fault) => Number.isFinite(place?.frames?.[fault])) &&
  Array.isArray(place!.cells) &&
  place!.cells.every(isPoint);

type Earlier = Omit<Baseline, "tolerance">;

function parseEarlier(text: string): Earlier {
  if (text.trim() === "") throw new Error("It is empty. A shell empties the file after > before the command starts.");
  let stored: {
    format?: unknown;
    version?: unknown;
    settings?: { fps?: number };
    ground?: { area?: number };
    places?: KnownPlace[];
  } | null;
  try {
    stored = JSON.parse(text);
  } catch (cause) {
    throw new Error(`${NO_BASELINE} ${(cause as Error).message}`, { cause });
  }
  if (stored?.format !== FORMAT) throw new Error(NO_BASELINE);
  const { version, places } = stored;
  if (version !== VERSION) throw new Error(`It is of version ${version}, and this release reads version ${VERSION}.`);
  const fps = Number(stored.settings?.fps);
  const area = Number(stored.ground?.area);
  if (!Array.isArray(places) || !(fps > 0 && area > 0))
    throw new Error('It is damaged: it needs "places", "settings.fps" and "ground.area".');
  const at = places.findIndex((place) => !isPlace(place));
  if (at >= 0) throw new Error(`It is damaged: places[${at}] needs "frames" and "cells".`);
  return { known: places.map(({ frames, cells }) => ({ frames, cells, fps })), area };
}

function readEarlier(file: string): Earlier {
  try {
    return parseEarlier(readTextFile(file, BASELINE_LIMIT));
  } catch (error) {
    throw new UsageError(`${file}: ${(error as Error).message}`);
  }
}

export function readBaseline({ baseline: files, tolerance: text }: Flags): Baseline | undefined {
  if (!files && text !== undefined) throw new UsageError("--tolerance does nothing without --baseline.");
  const tolerance = text === undefined ? USUAL_TOLERANCE : readNumber("tolerance", text);
  if (tolerance < 0) throw wrongValue("tolerance", "a number of 0 or more", text!);
  const earlier = files?.map(readEarlier);
  return (
    earlier && {
      known: earlier.flatMap(({ known }) => known),
      area: Math.min(...earlier.map(({ area }) => area)),
      tolerance,
    }
  );
}
