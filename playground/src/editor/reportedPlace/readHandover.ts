import type { Level, LevelMesh, Point } from "../../../../packages/level/src/index.js";
import { type Handover, type StoredLevel, VERSION } from "../../../../packages/survey/src/report/handover.js";

const DAMAGED = "The report is damaged. Run the survey again.";
/** The most triangles that a level may have take 72 MB. */
const MOST_MEGABYTES = 100;
const TEXTS = ["levelName", "level", "triangles", "recording", "fileName", "caption"] as const;

export function checkHandover(message: Record<string, unknown>): Handover {
  const { version, frame } = message;
  if (typeof version === "number" && version > VERSION)
    throw new Error(`The report is newer than this playground: its format is ${version}, and this reads ${VERSION}.`);
  if (version !== VERSION || !Number.isInteger(frame) || TEXTS.some((key) => typeof message[key] !== "string"))
    throw new Error(DAMAGED);
  return message as unknown as Handover;
}

export async function unpackRecording({ recording }: Handover): Promise<string> {
  return new TextDecoder().decode(await unpack(recording));
}

export async function unpackLevel(handover: Handover): Promise<Level> {
  const [json, bytes] = await Promise.all([unpack(handover.level), unpack(handover.triangles)]);
  try {
    return toLevel(JSON.parse(new TextDecoder().decode(json)), new Float32Array(bytes));
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}

function toLevel({ meshes: stored, spawn }: StoredLevel, all: Float32Array): Level {
  let end = 0;
  const meshes = stored.map(({ name, count, markup, colliderGroup, colliderRotation }): LevelMesh => {
    if (!(count > 0 && Number.isInteger(count))) throw new Error("A mesh has no triangles.");
    const triangles = all.slice(end, (end += 9 * count));
    return { name: String(name), triangles, copies: 1, markup, colliderGroup, colliderRotation };
  });
  if (end === 0 || end !== all.length) throw new Error("The meshes and the triangles do not match.");
  const { feet, yaw } = spawn;
  if (!all.every(Number.isFinite) || ![feet[0], feet[1], feet[2], yaw].every(Number.isFinite))
    throw new Error("A point is nowhere.");
  const min: Point = [Infinity, Infinity, Infinity];
  const max: Point = [-Infinity, -Infinity, -Infinity];
  all.forEach((value, at) => {
    min[at % 3] = Math.min(min[at % 3], value);
    max[at % 3] = Math.max(max[at % 3], value);
  });
  return { meshes, min, max, spawn, notes: [] };
}

async function unpack(packed: string): Promise<ArrayBuffer> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (piece, stream) =>
      (size += piece.length) > MOST_MEGABYTES * 1e6 ? stream.error(new RangeError()) : stream.enqueue(piece),
  });
  try {
    const bytes = Uint8Array.from(atob(packed), (each) => each.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return await new Response(stream).arrayBuffer();
  } catch (cause) {
    throw new Error(size > MOST_MEGABYTES * 1e6 ? `It unpacks to over ${MOST_MEGABYTES} MB.` : DAMAGED, { cause });
  }
}
