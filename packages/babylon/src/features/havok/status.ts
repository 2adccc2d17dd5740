import type { Answer, Status } from "./plugin.js";

/** Havok throws nothing. It changes nothing, and says so only in a status. */
export function check(status: Status): void {
  if (status.value !== 0) throw new Error(`Havok answers ${status.constructor.name}.`);
}

export function checked<T>([status, value]: Answer<T>): T {
  check(status);
  return value;
}

/** For the WebAssembly exports. */
export function checkCode(code: number): void {
  if (code !== 0) throw new Error(`Havok answers with status ${code}.`);
}
