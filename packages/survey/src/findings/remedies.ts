import type { CameraAsset } from "babylon-gameplay-cameras";
import type { LevelMesh } from "../../../level/src/index.js";
import { blocks } from "../play/walls.js";
import type { Fault } from "../result.js";

/** In metres. A mesh no wider than this is a prop, which the camera can see through without showing the outside. */
const PROP_WIDTH = 3;
/** One that is lower than this may be a step, which should not fade under the character's feet. */
const PROP_HEIGHT = 1;
/** One that is wider than this both ways is a whole room or level, and its name does not say which wall is meant. */
const ROOM_WIDTH = 10;

const plain = (type: string): string => type.replace(/[\s_-]/g, "").toLowerCase();

/** The types of the nodes that run with a rig: its own, those of the rigs that it names, and those on layers. */
function typesIn(asset: CameraAsset, rig: string): Set<string> {
  const { rigs, layers } = asset.toJSON() as { rigs: object; layers?: unknown };
  const unread = new Map(Object.entries(rigs));
  const types = new Set<string>();
  const read = (value: unknown, key?: string): void => {
    if (typeof value === "object") for (const [name, part] of Object.entries(value ?? {})) read(part, name);
    else if (key === "type") types.add(plain(String(value)));
    else if (typeof value === "string" && unread.has(value)) {
      const named: { nodes?: unknown } = unread.get(value);
      unread.delete(value);
      read(named.nodes);
    }
  };
  read([rig, ...rig.split("+"), layers]);
  return types;
}

/** Of one copy. */
function sizeOf({ triangles, copies }: LevelMesh): number[] {
  return [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < triangles.length / copies; at += 3) {
      low = Math.min(low, triangles[at]);
      high = Math.max(high, triangles[at]);
    }
    return high - low;
  });
}

export function remedyFor(fault: Fault, mesh: LevelMesh | undefined, asset: CameraAsset, rigName: string): string {
  const types = typesIn(asset, rigName);
  const rig = `the rig "${rigName}"`;
  const follows = types.has("boomarm") && !types.has("attach") && !types.has("spline");
  if (fault === "flicker")
    return `The director comes back to ${rig} at once. Let the zones overlap, and switch with a StateMachine that leaves a state only outside its zone.`;
  if (fault === "offScreen") {
    return follows
      ? `Shorten the lag or the look-ahead of ${rig}, or add Frame to keep the subject in the picture.`
      : `Add a zone here with a shot of its own, or have ${rig} turn to the subject with LookAt.`;
  }
  if (!mesh) return `No wall is near: lengthen the blend into ${rig}, or the times of its nodes.`;

  const [width, height, depth] = sizeOf(mesh);
  const name = `"${mesh.name}"`;
  const part = Math.min(width, depth) > ROOM_WIDTH ? `this part of ${name}` : name;
  const fade = `Mark ${name} to fade (arm: "fade")`;
  if (!blocks(mesh))
    return fault === "inWall" ? `Mark ${name} to fade up close (near: "fade").` : `${fade}: the arm ignores it now.`;
  if (follows && !types.has("occlusion")) return `Add Occlusion to ${rig}, or mark ${name} to fade (arm: "fade").`;
  if (Math.max(width, depth) <= PROP_WIDTH && height >= PROP_HEIGHT)
    return `${fade}, so that the camera sees through it and stays put.`;
  if (!follows) return `Add a zone here with a shot of its own, or mark ${name} to fade (arm: "fade").`;
  if (!types.has("avoid")) return `Add Avoid before Occlusion in ${rig}, so that it bends away from ${part} in time.`;
  return `Leave more room by ${part}, or add a zone with a fixed or a high shot, which starts a few metres before this place.`;
}

export function alsoBlamed(names: readonly string[], chief: string | undefined): string {
  const others = [...new Set(names)].filter((name) => name !== chief);
  return others.length > 0 ? ` Also to blame: "${others.slice(0, 3).join('", "')}".` : "";
}
