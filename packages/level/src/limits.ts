const MOST_MEGABYTES = 200;
const MOST_TRIANGLES = 2_000_000;
const MOST_UNPACKED_MEGABYTES = 800;

/** Throws if the file and its side files are too large. Call it before reading one into memory. */
export function checkFileSize(bytes: number): void {
  if (bytes <= MOST_MEGABYTES * 1e6) return;
  throw new Error(`It is ${Math.ceil(bytes / 1e6)} MB, and the limit is ${MOST_MEGABYTES} MB.`);
}

export function checkUnpackedSize(bytes: number): void {
  if (bytes <= MOST_UNPACKED_MEGABYTES * 1e6) return;
  throw new Error(`It unpacks to ${Math.ceil(bytes / 1e6)} MB, and the limit is ${MOST_UNPACKED_MEGABYTES} MB.`);
}

export function checkTriangleCount(count: number): void {
  if (count <= MOST_TRIANGLES) return;
  const [has, limit] = [count, MOST_TRIANGLES].map((number) => number.toLocaleString("en"));
  throw new Error(`It has ${has} triangles, counting each copy of a mesh, and the limit is ${limit}.`);
}
