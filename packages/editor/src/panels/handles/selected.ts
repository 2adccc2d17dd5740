import { isSameWord } from "../../model/grammar.js";
import type { JsonPath } from "../../model/jsonEdits.js";
import { isSamePath, keyOf, type Place, placesOf } from "../../model/places.js";
import { get, startsWith, textOf } from "../../model/tree.js";
import { type Moment, NodeReader } from "./nodeReader.js";
import { nodeShapes, TYPES_WITH_SHAPES } from "./nodeShapes.js";
import type { Shape } from "./shape.js";
import { zoneShapes } from "./zoneShapes.js";

export const isOfType = (node: Place["node"], type: string): boolean => isSameWord(type, textOf(get(node, "type")));

const isZone = ({ path }: Place): boolean => path.length === 2 && path[0] === "zones";

const typeWithShape = ({ field, node }: Place): string | undefined =>
  TYPES_WITH_SHAPES.find((type) => field.kind === "node" && isOfType(node, type));

/** The zones and nodes with a shape that the selection is, holds or is in, and the zones that its conditions name. */
export function selectedPlaces(text: string, selection: JsonPath): Place[] {
  const places = placesOf({ text });
  const asked = places
    .filter(({ path }) => startsWith(path, selection))
    .flatMap(({ node }) =>
      [...textOf(node).matchAll(/\b(?:inside|depth|distance)\s*\(\s*(['"])(.*?)\1/g)].map((match) => match[2]),
    );
  return places.filter((place) => {
    const isSelected = startsWith(place.path, selection) || startsWith(selection, place.path);
    return isZone(place) ? isSelected || asked.includes(String(keyOf(place))) : isSelected && typeWithShape(place);
  });
}

/** The one fixed shot among them, or else in the rig that the selection is in. */
export function selectedShot(text: string, selection: JsonPath): Place | undefined {
  if (selection[0] !== "rigs" || selection.length < 2) return undefined;
  const shots = selectedPlaces(text, selection.slice(0, 2)).filter(
    ({ node }) => isOfType(node, "Attach") && get(node, "position"),
  );
  return shots.find(({ path }) => isSamePath(path, selection)) ?? (shots.length === 1 ? shots[0] : undefined);
}

export interface Shapes {
  readonly shapes: readonly Shape[];
  readonly notes: readonly string[];
  /** Whether they must be read again in each frame. */
  readonly isLive: boolean;
}

export function shapesOf(places: readonly Place[], moment: Moment): Shapes {
  const readers: NodeReader[] = [];
  const shapes = places.flatMap((place) => {
    const type = typeWithShape(place);
    if (!type) return zoneShapes(place);
    const reader = new NodeReader(place, moment);
    readers.push(reader);
    return nodeShapes(type, reader);
  });
  return { shapes, notes: readers.flatMap(({ notes }) => notes), isLive: readers.some(({ isLive }) => isLive) };
}
