import type { FileState, SaveRequest } from "./messages.js";

/** An asset file, as a page knows it. */
export class PageFile {
  /** The newest text that had no fault. */
  goodText: string;
  private readonly listeners = new Set<() => void>();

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

  /** Calls back when `text` has changed. Gives a function that stops that. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  update(state: FileState, reloadContexts: () => void): void {
    const isNews = state.text !== this.text;
    this.state = state;
    if (!state.isFaulty && state.text !== this.goodText) {
      this.goodText = state.text;
      reloadContexts();
    }
    if (isNews) for (const listener of this.listeners) listener();
  }
}
