/** An asset file as it is on disk. */
export interface FileState {
  /** Its path from Vite's root. */
  readonly name: string;
  /** With no byte-order mark, and with "\n" for every line ending. */
  readonly text: string;
  /** Stands for its bytes. */
  readonly version: string;
  readonly isFaulty: boolean;
}

export interface SaveRequest {
  readonly id: number;
  readonly name: string;
  readonly text: string;
  /** The version that the text was made from. */
  readonly version: string;
}

export interface SaveReply {
  readonly id: number;
  /** Why nothing was written. */
  readonly refusal?: string;
}

/** From the server, with a `FileState`. */
export const CHANGED = "gameplay-cameras:changed";
/** From a page with a `SaveRequest`, and back with a `SaveReply`. */
export const SAVE = "gameplay-cameras:save";
