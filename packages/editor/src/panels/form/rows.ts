import { button, element } from "../../ui/dom.js";
import { insertItem } from "../../model/jsonEdits.js";
import { type FormField, resolve, starter } from "./declarations.js";
import { type Form, formsOf, jsonForm } from "./forms.js";
import { box, reshaping, type View } from "../../ui/view.js";
import { setText } from "../../ui/widgets/inputs.js";
import { type Place, placeAt, valueOf } from "./place.js";

/** Keys that the graph and the text look after. */
const ELSEWHERE = ["nodes", "$schema", "version"];

function smallButton(sign: string, label: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(button(sign, label, onclick), { className: "small", ariaLabel: label });
}

function faults({ source, path }: Place): View {
  const message = element("p", { className: "fault" });
  return { element: message, refresh: () => setText(message, source.takeFaults(path)) };
}

function formPicker(place: Place, forms: readonly Form[], chosen: Form): HTMLElement {
  const options = forms.map((form) => element("option", { selected: form === chosen }, form.name));
  const select = element("select", { ariaLabel: `Write ${place.label} as` }, ...options);
  select.selectedIndex = forms.indexOf(chosen);
  select.onchange = () => place.set(forms[select.selectedIndex].convert());
  const title = `Write it as: ${forms.map(({ name }) => name.toLowerCase()).join(", ")}`;
  return element("span", { className: "picker", title }, chosen.sign, select);
}

/** A field's line: its name, a control, and a button that takes it out of the text. */
function line(place: Place, isItem: boolean, control?: View, picker?: HTMLElement): View {
  const { source, path, field, label } = place;
  const key = path.at(-1);
  const caption = typeof key === "number" || label.endsWith(` ${key}`) ? label.split(" ").at(-1) : key;
  const name = element(
    "span",
    { className: "name" },
    isItem ? String(typeof key === "number" ? key + 1 : key) : caption,
  );
  const clear = smallButton(isItem ? "×" : "↺", `${isItem ? "Remove" : "Reset"} ${label}`, () => place.set(undefined));
  const view = box("line", name, box("inline", control), picker ?? element("span"), clear);
  view.element.title = [label, field.description].filter(Boolean).join(": ");
  const refresh = (): void => {
    const isSet = source.get(path) !== undefined;
    view.element.classList.toggle("unset", !isSet);
    clear.disabled = !isSet || (Boolean(field.required) && !isItem);
    view.refresh();
  };
  return { element: view.element, refresh };
}

function valueRow(place: Place, isItem: boolean): View {
  const choose = (forms: Form[]): Form => {
    const value = valueOf(place);
    return value === undefined ? forms[0] : (forms.find((form) => form.fits(value)) ?? jsonForm(place));
  };
  const shapeOf = (): unknown => {
    const { name, below } = choose(formsOf(place));
    return [name, Boolean(below)];
  };
  return reshaping(shapeOf, () => {
    const forms = formsOf(place);
    const form = choose(forms);
    const picker = forms.length > 1 ? formPicker(place, forms, form) : undefined;
    const parts = form.parts && box("nested", ...form.parts().map((part) => row(part)));
    return box("row", line(place, isItem, form.beside?.(), picker), parts, form.below?.(), faults(place));
  });
}

function addItem({ source, path, field }: Place): void {
  const keys = source.keys(path);
  const last = source.get([...path, keys.length - 1]);
  const isLikeLast = last !== undefined && field.item?.kind !== "object";
  const item = isLikeLast ? last : starter(field.item!, source.keys(["rigs"]));
  if (field.kind === "list") return source.change((text) => insertItem(text, path, keys.length, item));
  let count = keys.length + 1;
  const stem = String(path.at(-1)).replace(/s$/, "");
  while (keys.includes(stem + count)) count++;
  source.set([...path, stem + count], item);
}

/** The members of an object, or the items of a list or record. */
export function members(place: Place, prefix: string): View {
  const { source, path, field } = place;
  const fieldsNow = (): [string | number, FormField][] => {
    const { item, fields = {} } = resolve(field, source.get(path), source.types);
    if (!item) return Object.entries(fields).filter(([key]) => !ELSEWHERE.includes(key));
    const isList = Array.isArray(source.get(path));
    return source.keys(path).map((key) => [isList ? Number(key) : key, { ...item, required: true }]);
  };
  const build = (): View => {
    const rows = fieldsNow().map(([key, member]) => {
      const label = prefix + (typeof key === "number" ? key + 1 : key);
      return row(placeAt(source, [...path, key], member, label), Boolean(field.item));
    });
    return box("members", ...rows, faults(place));
  };
  return reshaping(() => [resolve(field, source.get(path), source.types).type, fieldsNow().map(([key]) => key)], build);
}

export function row(place: Place, isItem = false): View {
  const { source, path, field, label } = place;
  if (field.kind === "node" || field.kind === "director") {
    const open = button("Open", `Show this ${field.kind}`, () => source.workspace.select(path));
    return box("row", line(place, isItem, box("inline", open)), faults(place));
  }
  if (!field.item && !field.fields) return valueRow(place, isItem);
  const add =
    field.item &&
    box(
      "inline",
      smallButton("+", `Add to ${label}`, () => addItem(place)),
    );
  return box("row group-row", line(place, isItem, add), box("nested", members(place, `${label} `)));
}
