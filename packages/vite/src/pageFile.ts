import type { FileState, SaveRequest } from "./messages.js";

/** An asset file, as a page knows it. */
export class PageFile {
  /** The newest text that had no fault. */
  goodText: string;

  constructor(
    public state: FileState,
    private readonly send: (request: Omit<SaveRequest, "id">) => Promise<void>,
  ) {
    this.goodText = state.text;
  }

  get name(): string {
    return this.state.name;
  }

  /** As it is on disk, faulty or not. */
  get text(): string {
    return this.state.text;
  }

  /** Rejects with the reason, if nothing was written. */
  save(text: string): Promise<void> {
    return this.send({ name: this.name, version: this.state.version, text });
  }
}
