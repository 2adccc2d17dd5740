export type Random = (min?: number, max?: number) => number;

/** Numbers from `min` to `max`, by hashing a counter. The tour's published scores depend on the exact sequence. */
export function createRandom(seed: number): Random {
  let counter = seed << 16;
  return (min = 0, max = 1) => {
    let bits = ++counter;
    for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x9e3779b1);
    return min + ((bits >>> 0) / 2 ** 32) * (max - min);
  };
}
