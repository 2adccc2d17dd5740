import type { StoredNames } from "./stored.js";

export const storedFaultLatch: StoredNames = { isFailing: "IsFailing" };

/** Lets a part's fault be reported once, and again only after the part has worked in between. */
export class FaultLatch {
  isFailing = false;

  pass(): void {
    this.isFailing = false;
  }

  /** Returns whether this fault is the first of its spell. */
  fail(): boolean {
    const isFirst = !this.isFailing;
    this.isFailing = true;
    return isFirst;
  }
}
