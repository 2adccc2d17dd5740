import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { EditorHost, PlaceName } from "../host.js";

/** All that a panel adds to the page and to the game goes through one of these, so that it can be taken away. */
export class Mount {
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;

  constructor(readonly host: Pick<EditorHost, "root" | "place">) {}

  /** The element of the editor that has the keyboard. */
  get focused(): Element | null {
    return this.host.root.activeElement;
  }

  fill(place: PlaceName, ...elements: Element[]): void {
    this.host.place(place).append(...elements);
    this.onDispose(() => elements.forEach((each) => each.remove()));
  }

  /** Takes the text of a `.css?inline` import. Unlike a style element, this passes a content security policy. */
  style(css: string): void {
    const { root } = this.host;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    this.onDispose(() => (root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet)));
  }

  observe<T>(observable: Observable<T>, callback: (event: T) => unknown, isFirst = false): void {
    const observer = observable.add(callback, undefined, isFirst);
    // Babylon's deferred removal, which is safe while the observable is notifying.
    this.onDispose(() => observable.remove(observer));
  }

  listen<TType extends keyof WindowEventMap>(
    target: EventTarget,
    type: TType,
    listener: (event: WindowEventMap[TType]) => unknown,
    capture = false,
  ): void {
    target.addEventListener(type, listener as EventListener, { capture, signal: this.signal });
  }

  onDispose(undo: () => unknown): void {
    this.signal.addEventListener("abort", undo);
  }

  dispose(): void {
    this.controller.abort();
  }
}
