/** A seeded source of numbers from `min` to `max`. */
export function createRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return (min = 0, max = 1) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return min + ((state >>> 0) / 2 ** 32) * (max - min);
  };
}
