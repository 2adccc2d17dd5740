import type { Mount } from "../ui/mount.js";

/** Keeps Vite's error overlay beside the dock, so that a fault can be read there and mended here. */
export function fitErrorOverlay(view: HTMLElement, mount: Mount): void {
  const setStyle = (width: string, contain: string): void => {
    const overlays = document.querySelectorAll<HTMLElement>("vite-error-overlay");
    for (const { style } of overlays) Object.assign(style, { width, contain });
    view.classList.toggle("shows-error", overlays.length > 0);
  };
  // Its backdrop is fixed, and would fill the window if it were not contained.
  const fit = (): void => setStyle(`${view.clientWidth}px`, "paint");
  const [arrivals, sizes] = [new MutationObserver(fit), new ResizeObserver(fit)];
  arrivals.observe(document.body, { childList: true });
  sizes.observe(view);
  mount.onDispose(() => {
    arrivals.disconnect();
    sizes.disconnect();
    setStyle("", "");
  });
}
