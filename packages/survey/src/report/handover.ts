import type { Level, Point } from "../../../level/src/index.js";

export const FORMAT = "babylon-gameplay-cameras place";
export const VERSION = 1;

/**
 * What a report posts to the playground that it has opened. Reports are kept, so every version must go on opening.
 *
 * The report first posts `{ format }` until it gets an answer. Each answer is `{ format, state, problem? }`, where the
 * state is "ready", and after a handover "opened" or "failed".
 */
export interface Handover {
  format: typeof FORMAT;
  version: number;
  levelName: string;
  /** As JSON, a `StoredLevel`. */
  level: Packed;
  /** Those of all the meshes in turn, as little-endian 32-bit floats. */
  triangles: Packed;
  recording: Packed;
  fileName: string;
  frame: number;
  /** What went wrong there, for the user. */
  caption: string;
}

/** Bytes, deflated with zlib's checksum, in base64. */
export type Packed = string;

export interface StoredLevel {
  meshes: { name: string; count: number; markup: object; colliderGroup?: number; colliderRotation?: number[] }[];
  spawn: { feet: Point; yaw: number };
}

export async function pack(parts: BlobPart[]): Promise<Packed> {
  const stream = new Blob(parts).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}

export async function packLevel(level: Level, start: Point): Promise<Pick<Handover, "level" | "triangles">> {
  const sizes = new Map<number | undefined, number>();
  for (const { colliderGroup } of level.meshes) sizes.set(colliderGroup, (sizes.get(colliderGroup) ?? 0) + 1);
  let spareGroup = -1;
  const meshes = level.meshes.flatMap(({ name, triangles, copies, markup, colliderGroup, colliderRotation }) => {
    const mesh = { name, count: triangles.length / 9, markup, colliderGroup, colliderRotation };
    const isWrapped = markup.collider === "box" || markup.collider === "hull";
    if (!isWrapped || sizes.get(colliderGroup) !== 1) return [mesh];
    // Each instance has a collider of its own.
    return Array.from({ length: copies }, () => ({ ...mesh, count: mesh.count / copies, colliderGroup: spareGroup-- }));
  });
  const stored: StoredLevel = { meshes, spawn: { feet: start, yaw: level.spawn?.yaw ?? 0 } };
  return {
    level: await pack([JSON.stringify(stored)]),
    triangles: await pack(level.meshes.map(({ triangles }) => triangles as Float32Array<ArrayBuffer>)),
  };
}
