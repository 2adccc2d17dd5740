import type { Point } from "../../level/src/index.js";
import type { Settings } from "./options.js";

/** What can go wrong in a frame. The totals' `hidden` counts `offScreen` too. */
export const FAULTS = ["inWall", "crowded", "hidden", "offScreen", "pop", "flicker"] as const;
export type Fault = (typeof FAULTS)[number];

/** Plain data, so a worker can post it. Places are in the level's coordinates. */
export interface Survey {
  settings: Settings;
  ground: Ground;
  /** One for each asset, all on the same routes. */
  findings: Findings[];
  /** What the user should know, as sentences. */
  notes: string[];
}

/** The ground that the character can reach, as square cells. Floors above one another have cells of their own. */
export interface Ground {
  cellSize: number;
  /** Three numbers a cell: its middle, on the floor. */
  cells: Float32Array;
  /** For each cell, 1 if a player passed within 1 m. */
  passed: Uint8Array;
  /** In square metres. */
  area: number;
  /** The share of that area, from 0 to 1, that a player passed within 1 m of. */
  covered: number;
  /** In square metres: where one could stand but cannot get to, such as roofs. */
  unreachableArea: number;
  starts: Point[];
}

export interface Findings {
  /** The asset's name, as it was given. */
  asset: string;
  totals: Totals;
  /** Worst first. */
  places: Place[];
  /** For each cell of the ground: how bad it is there, from 0 to 1, and its main fault as an index of `FAULTS`. */
  trouble: Float32Array;
  troubleFaults: Uint8Array;
}

export interface Totals {
  frames: number;
  minutes: number;
  /** Frames. */
  inWall: number;
  /** Shares of all frames, from 0 to 1. */
  crowded: number;
  hidden: number;
  /** A minute. */
  pops: number;
  flickers: number;
  /** The mean distance from the head, in metres. */
  reach: number;
}

/** A patch of ground on which the camera goes wrong. */
export interface Place {
  /** The fault that weighs most here. */
  fault: Fault;
  /** How many frames had each fault. */
  frames: Record<Fault, number>;
  /** What places are ranked by: about the seconds of bad picture that the players had here. */
  severity: number;
  /** The character's feet, and the camera, at the worst moment. */
  position: Point;
  camera: Point;
  /** The middles of the cells that it covers. */
  cells: Point[];
  /** The name of the mesh to blame, which is the user's text, or null if none is. */
  mesh: string | null;
  /** A likely remedy, as a sentence. It may quote the user's text. */
  remedy: string;
  /** The kind of player that met the worst moment. */
  player: string;
  /** A few seconds round that moment, as `recorder.save()` gives them, and the moment's frame in it. */
  recording?: { text: string; frame: number };
}
