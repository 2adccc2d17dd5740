/** A number from -1 to 1 that depends only on two whole numbers. */
function hash(seed: number, index: number): number {
  let bits = Math.imul(seed | 0, 0x9e3779b1) ^ Math.imul(index | 0, 0x85ebca6b) ^ 0x5bd1e995;
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) / 0x80000000;
}

/** Smooth noise from -1 to 1, which starts at 0 and swings to and fro about once for each unit of `phase`. */
export function noise(seed: number, phase: number): number {
  // Each seed keeps a slightly different time, so that channels do not turn together.
  const at = 2 * phase * (1 + 0.15 * hash(seed, -1));
  const index = Math.floor(at);
  const t = at - index;
  const from = index === 0 ? 0 : peak(seed, index);
  return from + (peak(seed, index + 1) - from) * t * t * (3 - 2 * t);
}

/** Peaks lean to either side by turns, so the noise never stalls for long. */
function peak(seed: number, index: number): number {
  return ((index + seed) & 1 ? 0.4 : -0.4) + 0.6 * hash(seed, index);
}
