import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type ControlProps, type Gesture, historyKeyOf } from "./gesture.js";

interface TextBoxProps extends ControlProps<string> {
  readonly type?: "text" | "number";
  readonly suggestions?: readonly string[];
  /** Reports the text only when it is entered or left, as a new name must be. */
  readonly isDeferred?: boolean;
}

/** Typing in one box, from the first key until the box is left. */
class Typing {
  props!: TextBoxProps;
  gesture: Gesture | undefined;
  private isEntered = true;
  private undone: string | undefined;

  /** What is being typed stays in the box, and so does what was refused. */
  show(input: HTMLInputElement): void {
    const isHeld = !this.isEntered || this.gesture?.fault !== undefined;
    if (!isHeld && input.value !== this.props.value) input.value = this.props.value;
  }

  type(input: HTMLInputElement): void {
    if (this.isEntered) this.gesture = {};
    [this.isEntered, this.undone] = [false, undefined];
    if (!this.props.isDeferred) this.props.edit(input.value, this.gesture);
  }

  enter(input: HTMLInputElement): void {
    const { gesture, props } = this;
    if (!gesture || this.isEntered) return;
    const { value } = input;
    const isRefused = gesture.fault !== undefined;
    this.isEntered = true;
    // On the way to a refused 500, the 5 and the 50 were taken.
    if (isRefused) gesture.undo?.();
    if (isRefused || props.isDeferred) props.edit(value, gesture);
    input.value = gesture.fault === undefined ? this.props.value : value;
  }

  leave(input: HTMLInputElement): void {
    this.enter(input);
    this.undone = undefined;
    if (this.gesture?.fault === undefined) this.gesture = undefined;
  }

  /** Whether there was anything to take back, or to type again. */
  step(input: HTMLInputElement, way: "undo" | "redo"): boolean {
    const { gesture, undone } = this;
    if (way === "undo" && gesture) {
      [this.gesture, this.isEntered, this.undone] = [undefined, true, input.value];
      gesture.undo?.();
      this.show(input);
    } else if (way === "redo" && undone !== undefined) {
      input.value = undone;
      this.type(input);
    } else return false;
    return true;
  }
}

/** Reports each keystroke. Ctrl+Z and Escape take back the typing. */
export function TextBox(props: TextBoxProps): JSX.Element {
  const { label, type = "text", suggestions } = props;
  const input = useRef<HTMLInputElement>(null);
  const [typing] = useState(() => new Typing());
  const [listId] = useState(() => `names-${Math.random().toString(36).slice(2)}`);
  typing.props = props;
  useLayoutEffect(() => typing.show(input.current!));
  // The browser tells a box that it is left as it is removed, when its place in the asset may be gone.
  useLayoutEffect(() => () => void (typing.gesture = undefined), []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const way = event.key === "Escape" ? "undo" : historyKeyOf(event);
    if (event.key === "Enter") typing.enter(input.current!);
    if (!way) return;
    const isDone = typing.step(input.current!, way);
    // From a number box with no typing in it, the shortcut goes on to the editor, as it does from a slider.
    if (isDone || (type === "text" && event.key !== "Escape")) event.preventDefault();
  };
  // The browser's own history spans every box of the page, and would come in as more typing.
  const onBeforeInput = (event: InputEvent): void => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    if (input.current!.matches(":focus"))
      typing.step(input.current!, event.inputType === "historyUndo" ? "undo" : "redo");
  };
  const kind = type === "number" ? ({ type, step: "any", placeholder: "–" } as const) : { type };
  return (
    <>
      <input
        {...(kind as { type: "text" })}
        ref={input}
        list={(suggestions && listId) as undefined}
        aria-label={label}
        aria-invalid={typing.gesture?.fault !== undefined}
        spellcheck={false}
        autocomplete="off"
        onInput={({ currentTarget }) => typing.type(currentTarget)}
        onBlur={({ currentTarget }) => typing.leave(currentTarget)}
        onKeyDown={onKeyDown}
        onBeforeInput={onBeforeInput}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((value) => (
            <option value={value} />
          ))}
        </datalist>
      )}
    </>
  );
}
