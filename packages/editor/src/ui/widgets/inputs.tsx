import type { JSX } from "preact";
import type { ControlProps, Edit } from "./gesture.js";
import { TextBox } from "./textBox.js";

/** A number with few enough digits to read at a glance. */
export function brief(value: number): string {
  return String(Number(value.toFixed(3)));
}

export function NumberBox({ label, value, edit }: ControlProps<number | undefined, number>): JSX.Element {
  const editText: Edit<string> = (text, gesture) => {
    if (text !== "" && Number.isFinite(Number(text))) edit(Number(text), gesture);
  };
  const text = value === undefined ? "" : String(Number(value.toPrecision(7)));
  return <TextBox type="number" label={label} value={text} edit={editText} />;
}

export function Switch({ label, value, edit }: ControlProps<boolean>): JSX.Element {
  return (
    <input
      type="checkbox"
      role="switch"
      class="switch"
      aria-label={label}
      checked={value}
      onChange={({ currentTarget }) => edit(currentTarget.checked)}
    />
  );
}

/** A value that is not among the choices is shown all the same. */
export function Choice(props: ControlProps<string> & { readonly choices: readonly string[] }): JSX.Element {
  const { label, value, edit, choices } = props;
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => edit(currentTarget.value)}>
      {[...new Set([...choices, value])].map((word) => (
        <option key={word} value={word}>
          {word || "–"}
        </option>
      ))}
    </select>
  );
}
