export type Child = Node | string | false | null | undefined;

/** Makes an element. Strings always become text, so nothing that a user wrote can turn into markup. */
export function element<TTag extends keyof HTMLElementTagNameMap>(
  tag: TTag,
  properties: Partial<Omit<HTMLElementTagNameMap[TTag], "innerHTML" | "outerHTML" | "style">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[TTag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

/** Makes an SVG element. Strings become text here too. */
export function shape<TTag extends keyof SVGElementTagNameMap>(
  tag: TTag,
  attributes: Record<string, string | number> = {},
  ...children: (SVGElement | string)[]
): SVGElementTagNameMap[TTag] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function button(label: string, title: string, onclick: () => unknown): HTMLButtonElement {
  return element("button", { type: "button", title, onclick }, label);
}

export function download(fileName: string, json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  element("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
