/** Runs at once if it has not run lately, and otherwise when the interval is over. The last request is never missed. */
export function throttled(run: () => void, milliseconds: number): () => void {
  let isResting = false;
  let isWanted = false;
  const request = (): void => {
    isWanted = isResting;
    if (isResting) return;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (isWanted) request();
    }, milliseconds);
    run();
  };
  return request;
}
