import type { ParameterInfo, ParameterValue } from "babylon-gameplay-cameras";
import { button, element, slot } from "../../ui/dom.js";
import { followFrames } from "../../ui/refreshing.js";
import { bind, box, reshaping, type View } from "../../ui/view.js";
import { CurveEditor } from "../../ui/widgets/curveEditor.js";
import type { Points } from "../../ui/widgets/curves.js";
import { type Edit, setText, switchBox, textBox } from "../../ui/widgets/inputs.js";
import { slider } from "../../ui/widgets/slider.js";
import type { Workspace } from "../../model/workspace.js";
import "./parameters.css";
import { Pins } from "./pins.js";

const NONE = 'This asset has no parameters. Declare them under "parameters", and try them here as the game runs.';

function control(name: string, info: ParameterInfo, read: () => ParameterValue, edit: Edit<ParameterValue>): View {
  const limits = { ...info, isWhole: true };
  const axisSlider = (axis: string, index: number): View => {
    const parts = (): [number, number, number] => [...(read() as [number, number, number])];
    const move = (value: number): void => edit(Object.assign(parts(), { [index]: value }));
    return box(
      "inline",
      axis,
      bind(slider(`${name} ${axis}`, limits, move), () => parts()[index]),
    );
  };
  if (info.type === "number") return bind(slider(name, limits, edit), () => read() as number);
  if (info.type === "boolean") return bind(switchBox(name, edit), () => read() as boolean);
  if (info.type === "curve") return bind(new CurveEditor(name, edit), () => read() as Points);
  if (info.type === "vector") return box("axes", ...["x", "y", "z"].map(axisSlider));
  return bind(textBox(name, edit), () => read() as string);
}

/** A control for each parameter of the running asset. They change the game, not the text. */
export function mountParameters(workspace: Workspace): void {
  let pins: Pins;
  const declared = (): [string, ParameterInfo][] => Object.entries(workspace.game.play.context.asset.parameters);
  const release = (name?: string): void => {
    pins.release(name);
    refresh();
  };

  const row = ([name, info]: [string, ParameterInfo]): View => {
    const about = element("small", {}, info.description);
    const caption = element("div", { className: "caption" }, element("div", { className: "name" }, name), about);
    caption.title = [name, info.description].filter(Boolean).join(": ");
    if (info.type === "trigger") {
      const fire = button("Fire", "Make it true for one frame", () => pins.fire(name));
      fire.ariaLabel = `Fire ${name}`;
      return box("parameter", caption, box("inline", fire));
    }
    const read = (): ParameterValue => workspace.game.play.context.get(name);
    const pin = (value: ParameterValue): void => {
      pins.pin(name, value);
      refresh();
    };
    const toggle = button("Pin", "A pinned value holds against the game's. Press again to release it.", () =>
      pins.has(name) ? release(name) : pin(read()),
    );
    toggle.ariaLabel = `Pin ${name}`;
    const showPin = (): void => {
      toggle.ariaPressed = String(pins.has(name));
      setText(toggle, pins.has(name) ? "Pinned" : "Pin");
    };
    const value = box("inline", control(name, info, read, pin));
    return box("parameter", caption, value, { element: toggle, refresh: showPin });
  };

  const list = reshaping(declared, () =>
    declared().length > 0 ? box("fields", ...declared().map(row)) : box("hint", NONE),
  );
  const releaseAll = button("Release all", "Give every parameter back to the game", () => release());
  const refresh = (): void => {
    pins.followReload();
    releaseAll.disabled = pins.size === 0;
    list.refresh();
  };
  slot("parameters").append(list.element);
  slot("parameters-tools").append(releaseAll);

  workspace.forEachGame((game) => {
    pins = new Pins(game.play);
    refresh();
  });
  workspace.document.onChanged.add(refresh);
  followFrames(workspace, refresh);
}
