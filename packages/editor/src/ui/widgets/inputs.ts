import { element } from "../dom.js";

/** Takes a user's change. The changes of one drag, or of one spell of typing, share a `gesture`. */
export type Edit<TValue> = (value: TValue, gesture?: object) => void;

/** A control that is made once and then shown new values, so that it keeps its focus and any drag. */
export interface Widget<TValue> {
  readonly element: HTMLElement;
  show(value: TValue): void;
}

export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** A number with few enough digits to read at a glance. */
export function brief(value: number): string {
  return String(Number(value.toFixed(3)));
}

/** Reports each keystroke, and leaves what is being typed alone until it is entered, left or undone. */
export function textBox(label: string, edit: Edit<string>, suggest?: () => readonly string[]): Widget<string> {
  const input = element("input", { type: "text", ariaLabel: label, spellcheck: false, autocomplete: "off" });
  let typing: object | undefined;
  let shown = "";
  const show = (value: string): void => {
    shown = value;
    if (!typing && input.value !== value) input.value = value;
  };
  input.oninput = () => edit(input.value, (typing ??= {}));
  input.onblur = input.onchange = () => {
    typing = undefined;
    show(shown);
  };
  input.onkeydown = (event) => {
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key)) typing = undefined;
  };
  if (!suggest) return { element: input, show };

  const list = element("datalist", { id: `names-${Math.random().toString(36).slice(2)}` });
  input.setAttribute("list", list.id);
  input.onfocus = () => list.replaceChildren(...suggest().map((value) => element("option", { value })));
  return { element: element("span", { className: "inline" }, input, list), show };
}

export function numberBox(label: string, edit: Edit<number>): Widget<number | undefined> {
  const box = textBox(label, (text, gesture) => {
    if (text !== "" && Number.isFinite(Number(text))) edit(Number(text), gesture);
  });
  Object.assign(box.element, { type: "number", step: "any", placeholder: "–" });
  return { element: box.element, show: (value) => box.show(value === undefined ? "" : String(+value.toPrecision(7))) };
}

export function switchBox(label: string, edit: Edit<boolean>): Widget<boolean> {
  const input = element("input", { type: "checkbox", role: "switch", className: "switch", ariaLabel: label });
  input.onchange = () => edit(input.checked);
  return { element: input, show: (value) => (input.checked = value) };
}

/** A value that is not among the choices is shown all the same. */
export function choiceBox(label: string, choices: () => readonly string[], edit: Edit<string>): Widget<string> {
  const select = element("select", { ariaLabel: label });
  let listed = "";
  select.onchange = () => edit(select.value);
  const show = (chosen: string): void => {
    const words = [...new Set([...choices(), chosen])];
    const key = JSON.stringify(words);
    if (key !== listed) select.replaceChildren(...words.map((value) => element("option", { value }, value || "–")));
    listed = key;
    if (select.value !== chosen) select.value = chosen;
  };
  return { element: select, show };
}
