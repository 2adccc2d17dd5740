import type { ParameterInfo, ParameterValue } from "babylon-gameplay-cameras";
import { button, element } from "../../ui/dom.js";
import { followFrames } from "../../ui/refreshing.js";
import { bind, box, reshaping, type View } from "../../ui/view.js";
import { CurveEditor } from "../../ui/widgets/curveEditor.js";
import type { Points } from "../../ui/widgets/curves.js";
import { type Edit, setText, switchBox, textBox } from "../../ui/widgets/inputs.js";
import { slider } from "../../ui/widgets/slider.js";
import type { Workspace } from "../../model/workspace.js";
import style from "./parameters.css?inline";
import type { Mount } from "../../ui/mount.js";

const NONE = 'This asset has no parameters. Declare them under "parameters", and try them here as the game runs.';
const IDLE = "No context runs this asset now. Its edits apply when the game pushes it again.";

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
export function mountParameters(workspace: Workspace, mount: Mount): void {
  mount.style(style);
  const edited = workspace.edited!;
  const { pins } = edited;
  const declared = (): [string, ParameterInfo][] => Object.entries(workspace.context?.asset.parameters ?? {});
  const release = (name?: string): void => {
    pins.release(name);
    refresh();
  };

  const row = ([name, info]: [string, ParameterInfo]): View => {
    const about = element("small", {}, info.description);
    const caption = element("div", { className: "caption" }, element("div", { className: "name" }, name), about);
    caption.title = [name, info.description].filter(Boolean).join(": ");
    if (info.type === "trigger") {
      const fire = button("Fire", "Make it true for one frame", () =>
        edited.contexts.forEach((context) => context.fire(name)),
      );
      fire.ariaLabel = `Fire ${name}`;
      return box("parameter", caption, box("inline", fire));
    }
    const read = (): ParameterValue => workspace.context?.get(name) ?? info.default;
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

  const list = reshaping(
    () => [declared(), !workspace.context],
    () =>
      declared().length > 0 ? box("fields", ...declared().map(row)) : box("hint", workspace.context ? NONE : IDLE),
  );
  const releaseAll = button("Release all", "Give every parameter back to the game", () => release());
  const refresh = (): void => {
    releaseAll.disabled = pins.size === 0;
    list.refresh();
  };
  mount.fill("parameters", list.element);
  mount.fill("parameters-tools", releaseAll);

  refresh();
  mount.observe(workspace.onRestarted, refresh);
  mount.observe(workspace.document.onChanged, refresh);
  followFrames(workspace, mount, refresh);
}
