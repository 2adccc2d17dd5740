import { type Child, element } from "./dom.js";
import type { Widget } from "./widgets/inputs.js";

/** A piece of the form. Refreshing changes its elements in place, so that drags and typing go on. */
export interface View {
  readonly element: HTMLElement;
  refresh(): void;
}

export function bind<TValue>(widget: Widget<TValue>, read: () => TValue): View {
  return { element: widget.element, refresh: () => widget.show(read()) };
}

export function box(className: string, ...parts: (View | Child)[]): View {
  const isView = (part: View | Child): part is View => part instanceof Object && "refresh" in part;
  const views = parts.filter(isView);
  return {
    element: element("div", { className }, ...parts.map((part) => (isView(part) ? part.element : part))),
    refresh: () => views.forEach((view) => view.refresh()),
  };
}

/** A view that is built anew when, and only when, its shape changes. */
export function reshaping(shapeOf: () => unknown, build: () => View): View {
  const holder = element("div", { className: "contents" });
  let shape: string | undefined;
  let view: View | undefined;
  const refresh = (): void => {
    const next = JSON.stringify(shapeOf());
    const focused = (holder.getRootNode() as Partial<DocumentOrShadowRoot>).activeElement ?? null;
    const isNew = !view || next !== shape;
    const name = isNew && holder.contains(focused) && focused?.ariaLabel;
    shape = next;
    if (isNew) holder.replaceChildren((view = build()).element);
    view?.refresh();
    // The keyboard stays on the control that caused the change.
    if (name) holder.querySelector<HTMLElement>(`[aria-label="${CSS.escape(name)}"]`)?.focus();
  };
  return { element: holder, refresh };
}
