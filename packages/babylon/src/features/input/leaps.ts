/** In pixels: no smaller report is doubted. */
const smallestLeap = 250;
/** A hand does not speed up or slow down by more than this factor between two reports. */
const steepestChange = 5;

/**
 * Browsers now and then report the recentring of a locked cursor as movement: one huge step among small ones.
 * Such a step is held back, and passed on only if the next one carries on from it, as in a real flick.
 */
export function withoutLeaps(move: (x: number, y: number) => void): (x: number, y: number) => void {
  let lastSize = 0;
  let heldX = 0;
  let heldY = 0;

  return (x, y) => {
    const size = Math.hypot(x, y);
    if (!(size > 0)) return;
    const heldSize = Math.hypot(heldX, heldY);
    if (x * heldX + y * heldY > 0 && size * steepestChange >= heldSize) {
      move(heldX, heldY);
      lastSize = heldSize;
    }
    const isDoubted = size > smallestLeap && size > lastSize * steepestChange;
    heldX = isDoubted ? x : 0;
    heldY = isDoubted ? y : 0;
    if (isDoubted) return;
    lastSize = size;
    move(x, y);
  };
}
