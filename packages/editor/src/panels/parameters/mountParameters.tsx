import type { ParameterInfo, ParameterValue } from "babylon-gameplay-cameras";
import type { JSX } from "preact";
import type { Workspace } from "../../model/workspace.js";
import { drawingIn } from "../../ui/drawing.js";
import type { Mount } from "../../ui/mount.js";
import { followFrames } from "../../ui/refreshing.js";
import { CurveEditor } from "../../ui/widgets/curveEditor.js";
import type { Points } from "../../ui/widgets/curves.js";
import { type ControlProps, type Edit, historyKeyOf } from "../../ui/widgets/gesture.js";
import { Switch } from "../../ui/widgets/inputs.js";
import { Slider } from "../../ui/widgets/slider.js";
import { TextBox } from "../../ui/widgets/textBox.js";
import style from "./parameters.css?inline";

const NONE = "This asset has no parameters. Add one in the graph, and try it here as the game runs.";
const IDLE = "No context runs this asset now. Its edits apply when the game pushes it again.";
const AXES = ["x", "y", "z"];

interface ParameterProps {
  readonly workspace: Workspace;
  readonly name: string;
  readonly info: ParameterInfo;
  readonly redraw: () => void;
}

function Control({
  info,
  label,
  value,
  edit,
}: ControlProps<ParameterValue> & { readonly info: ParameterInfo }): JSX.Element {
  const limits = { ...info, isWhole: true };
  if (info.type === "number") return <Slider label={label} limits={limits} value={value as number} edit={edit} />;
  if (info.type === "boolean") return <Switch label={label} value={value as boolean} edit={edit} />;
  if (info.type === "curve") return <CurveEditor label={label} value={value as Points} edit={edit} />;
  if (info.type !== "vector") return <TextBox label={label} value={value as string} edit={edit} />;
  const vector = value as readonly [number, number, number];
  const moveAlong =
    (index: number): Edit<number> =>
    (to, gesture) =>
      edit(Object.assign([...vector] as const, { [index]: to }), gesture);
  return (
    <div class="axes">
      {AXES.map((axis, index) => (
        <div class="inline">
          {axis}
          <Slider label={`${label} ${axis}`} limits={limits} value={vector[index]} edit={moveAlong(index)} />
        </div>
      ))}
    </div>
  );
}

function PinnedValue({ workspace, name, info, redraw }: ParameterProps): JSX.Element {
  const { pins } = workspace.edited!;
  const value = workspace.context?.get(name) ?? info.default;
  const isPinned = pins.has(name);
  const hold = (held: ParameterValue | undefined): void => {
    if (held === undefined) pins.release(name);
    else pins.pin(name, held);
    redraw();
  };
  const edit: Edit<ParameterValue> = (to, gesture) => {
    if (gesture) gesture.undo ??= () => hold(isPinned ? value : undefined);
    hold(to);
  };
  return (
    <>
      <div class="inline">
        <Control info={info} label={name} value={value} edit={edit} />
      </div>
      <button
        type="button"
        title="A pinned value holds against the game's. Press again to release it."
        aria-label={`Pin ${name}`}
        aria-pressed={isPinned}
        onClick={() => hold(isPinned ? undefined : value)}
      >
        {isPinned ? "Pinned" : "Pin"}
      </button>
    </>
  );
}

function Parameter(props: ParameterProps): JSX.Element {
  const { workspace, name, info } = props;
  const fire = (): void => workspace.edited!.contexts.forEach((context) => context.fire(name));
  return (
    <div class="parameter">
      <div class="caption" title={[name, info.description].filter(Boolean).join(": ")}>
        <div class="name">{name}</div>
        <small>{info.description}</small>
      </div>
      {info.type === "trigger" ? (
        <div class="inline">
          <button type="button" title="Make it true for one frame" aria-label={`Fire ${name}`} onClick={fire}>
            Fire
          </button>
        </div>
      ) : (
        <PinnedValue {...props} />
      )}
    </div>
  );
}

/** These boxes never change the text, so a shortcut in one must not reach the asset's history. */
function keepUndoInBox(event: KeyboardEvent): void {
  if (historyKeyOf(event) && (event.target as Element).matches("input[type=number]")) event.preventDefault();
}

/** A control for each parameter of the running asset. They change the game, not the text. */
export function mountParameters(workspace: Workspace, mount: Mount): void {
  mount.style(style);
  const { pins } = workspace.edited!;
  const [drawList, drawTools] = [drawingIn(mount, "parameters"), drawingIn(mount, "parameters-tools")];
  const releaseAll = (): void => {
    pins.release();
    draw();
  };
  const draw = (): void => {
    const { context } = workspace;
    const rows = Object.entries(context?.asset.parameters ?? {}).map(([name, info]) => (
      <Parameter key={`${info.type} ${name}`} workspace={workspace} name={name} info={info} redraw={draw} />
    ));
    drawList(
      rows.length > 0 ? (
        <div class="fields" onKeyDown={keepUndoInBox}>
          {rows}
        </div>
      ) : (
        <p class="hint">{context ? NONE : IDLE}</p>
      ),
    );
    drawTools(
      <button
        type="button"
        title="Give every parameter back to the game"
        disabled={pins.size === 0}
        onClick={releaseAll}
      >
        Release all
      </button>,
    );
  };

  draw();
  mount.observe(workspace.onRestarted, draw);
  mount.observe(workspace.document.onChanged, draw);
  followFrames(workspace, mount, draw);
}
