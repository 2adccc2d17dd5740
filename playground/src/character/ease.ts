/** The share of the way to a goal that is covered in `dt`, when trailing it by `time` seconds. */
export function easeShare(dt: number, time: number): number {
  return 1 - Math.exp(-dt / time);
}
