import { type CameraAssetSource, parseCameraAsset } from "babylon-gameplay-cameras";
import type { Level } from "../../level/src/index.js";
import { Judge } from "./findings/judge.js";
import { findPlaces } from "./findings/places.js";
import { findTerrain, type Terrain } from "./ground/terrain.js";
import { settle, SurveyError, type SurveyOptions } from "./options.js";
import { Entrant } from "./play/entrant.js";
import { type Leg, legsOf, Play } from "./play/legs.js";
import { PLAYERS } from "./play/players.js";
import { Route } from "./play/routes.js";
import { Walls } from "./play/walls.js";
import { createRandom } from "./random.js";
import type { Findings, Ground, Place, Survey } from "./result.js";

/** Seconds of a recording, before and after its moment. */
const LEAD_UP = 2.5;
const AFTERMATH = 1;
/** Roughly the shares of the time that finding the ground and planning take. */
const GROUND_SHARE = 0.15;
const ROUTES_SHARE = 0.1;
/** Less unreachable ground than this, against the reachable, is just the tops of walls and props. */
const NOTABLE_SHARE = 0.2;

export interface NamedAsset {
  name: string;
  source: CameraAssetSource;
}

type Progress = (share: number) => void;

/** Sends players over all the ground of a level, with each asset in turn, and finds where its camera goes wrong. */
export function survey(
  havok: unknown,
  level: Level,
  assets: readonly NamedAsset[],
  options: SurveyOptions = {},
): Survey {
  const settings = settle(options);
  const { nodes, directors, parameters = {} } = options;
  const entrants = assets.map(
    ({ name, source }) => new Entrant(name, parseCameraAsset(source, { nodes, directors }), options, settings),
  );
  const unknown = Object.keys(parameters).find((name) => !entrants.some(({ asset }) => name in asset.parameters));
  if (unknown !== undefined) {
    const known = entrants.flatMap(({ asset }) => Object.keys(asset.parameters)).join(", ") || "none";
    throw new SurveyError(`No asset has a parameter ${JSON.stringify(unknown)}. They have: ${known}.`);
  }
  // A bad parameter or zone is refused before any long work.
  for (const entrant of entrants) entrant.start({ feet: [0, 0, 0], heading: 0, isMoving: false });

  const stage =
    (doing: string, from: number, size: number): Progress =>
    (share) =>
      options.onProgress?.(doing, from + size * share);
  const terrain = findTerrain(level, settings, options.starts, stage("Finding the ground", 0, GROUND_SHARE));
  const passed = new Uint8Array(terrain.cells.count);
  const legs = planLegs(terrain, passed, stage("Planning routes", GROUND_SHARE, ROUTES_SHARE));
  const ground = groundOf(terrain, passed);
  const notes = [...level.notes, ...unusedNames(entrants, options)];
  if (ground.unreachableArea > NOTABLE_SHARE * ground.area) {
    notes.push(
      `Another ${Math.round(ground.unreachableArea)} square metres cannot be reached from the start. ` +
        "If they are not roofs or the insides of walls, they need a start of their own, or a character that is thinner or jumps higher.",
    );
  }

  const walls = new Walls(havok, level.meshes);
  try {
    const share = (1 - GROUND_SHARE - ROUTES_SHARE) / entrants.length;
    const findings = entrants.map((entrant, index) => {
      const onProgress = stage(`Playing ${entrant.name}`, 1 - share * (entrants.length - index), share);
      return examine(entrant, terrain, walls, legs, notes, onProgress);
    });
    return { settings, ground, findings, notes };
  } finally {
    walls.dispose();
  }
}

/** Only a note, since a node may have a name as its default. */
function unusedNames(entrants: readonly Entrant[], { targets = {}, zones = {} }: SurveyOptions): string[] {
  const words = new Set(entrants.flatMap(({ asset }) => JSON.stringify(asset).split(/\\?["']/)));
  return Object.entries({ target: targets, zone: zones }).flatMap(([kind, given]) =>
    Object.keys(given)
      .filter((name) => !words.has(name))
      .map((name) => `No asset names the ${kind} ${JSON.stringify(name)}. Is it misspelt?`),
  );
}

function planLegs(terrain: Terrain, passed: Uint8Array, onProgress: Progress): Leg[] {
  const { seed, fps } = terrain.settings;
  // Apart, so that the routes are the same at any frame rate.
  const [random, seeds] = [createRandom(2 * seed), createRandom(2 * seed + 1)];
  return PLAYERS.flatMap((player, index) =>
    new Route(terrain, passed, random)
      .plan(!!player.roams, (share) => onProgress((index + share) / PLAYERS.length))
      .flatMap((walk) => legsOf(walk, player, fps, () => Math.floor(seeds(0, 2 ** 16)))),
  );
}

function groundOf({ cells, starts, unreachableArea }: Terrain, passed: Uint8Array): Ground {
  const middles = new Float32Array(3 * cells.count);
  for (let cell = 0; cell < cells.count; cell++) middles.set(cells.middleOf(cell), 3 * cell);
  return {
    cellSize: cells.size,
    cells: middles,
    passed,
    area: cells.count * cells.size ** 2,
    covered: passed.reduce((sum, isPassed) => sum + isPassed, 0) / cells.count,
    unreachableArea,
    starts: starts.map(({ position }) => position),
  };
}

function examine(
  entrant: Entrant,
  terrain: Terrain,
  walls: Walls,
  legs: Leg[],
  notes: string[],
  onProgress: Progress,
): Findings {
  const { fps, recordings } = terrain.settings;
  const judge = new Judge(terrain, entrant);
  legs.forEach((leg, index) => {
    onProgress((0.9 * index) / legs.length);
    judge.watch(new Play(leg, entrant, walls.queries, fps));
  });
  const places = findPlaces(judge.tally, terrain, entrant.asset);
  places.slice(0, recordings).forEach(([place, { leg, frame }], index, { length }) => {
    onProgress(0.9 + (0.1 * index) / length);
    place.recording = record(new Play(leg, entrant, walls.queries, fps), frame, fps);
  });
  if (judge.isFirstPerson)
    notes.push(`${entrant.name} is a first-person camera, so no frame counts as crowded or hidden.`);
  for (const error of entrant.errors) notes.push(`${entrant.name} reported an error: ${error}`);
  return {
    asset: entrant.name,
    totals: judge.tally.totals,
    places: places.map(([place]) => place),
    ...judge.tally.paint,
  };
}

/** Plays a leg again, and records it round one frame. */
function record(play: Play, frame: number, fps: number): Place["recording"] {
  while (play.frame + 1 < frame - LEAD_UP * fps) play.step();
  const recorder = play.cameras.record({ seconds: Infinity });
  const first = play.frame + 1;
  while (play.frame < frame + AFTERMATH * fps) play.step();
  return { text: recorder.save(), frame: frame - first };
}
