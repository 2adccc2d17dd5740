import type { ComponentChildren, JSX } from "preact";
import { addItem, addMember, addValue } from "../../model/commands/add.js";
import { setDirectorType } from "../../model/commands/directors.js";
import { freeName } from "../../model/commands/edit.js";
import { NameBox, type PlaceProps } from "./controls.js";
import { shortKeyOf } from "./declarations.js";
import { membersOf } from "./members.js";
import { asJson, type Notation, notationsOf } from "./notations.js";
import { type Place, valueOf } from "./place.js";
import type { Command } from "./source.js";

interface RowProps extends PlaceProps {
  /** It is in a list or record. */
  readonly isItem?: boolean;
}

/** A refusal, and the text's own faults. It comes after a place's rows, which take theirs first. */
function Faults({ place: { source, path, label } }: PlaceProps): JSX.Element {
  const messages = [source.refusalOf(label), ...source.takeFaults(path)];
  return (
    <p class="fault" aria-live="polite">
      {messages.filter(Boolean).join("\n") || undefined}
    </p>
  );
}

function SmallButton(props: { sign: string; label: string; isDisabled?: boolean; press: () => unknown }): JSX.Element {
  const { sign, label, isDisabled, press } = props;
  return (
    <button type="button" class="small" title={label} aria-label={label} disabled={isDisabled} onClick={press}>
      {sign}
    </button>
  );
}

function adding({ source, path, field }: Place): Command {
  if (field.kind === "record") {
    const name = freeName(String(path.at(-1)).replace(/s$/, ""), source.names(path));
    return (draft) => addMember(draft, path, name);
  }
  const isTags = path.length === 3 && path[0] === "rigs" && path[2] === "tags";
  return (draft) => (isTags ? addValue(draft, path, "") : addItem(draft, path));
}

function AddButton({ place }: PlaceProps): JSX.Element {
  const { source, label, caption } = place;
  return <SmallButton sign="+" label={`Add to ${label || caption}`} press={() => source.run(label, adding(place))} />;
}

function NotationPicker({
  place,
  notations,
  chosen,
}: PlaceProps & { notations: Notation[]; chosen: Notation }): JSX.Element {
  return (
    <span class="picker" title={`Write it as: ${notations.map(({ name }) => name.toLowerCase()).join(", ")}`}>
      {chosen.sign}
      <select
        aria-label={`Write ${place.label} as`}
        value={chosen.name}
        onChange={({ currentTarget }) => place.set(notations[currentTarget.selectedIndex].convert())}
      >
        {notations.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}

/** A field's line: its name, a control, and a button that takes it out of the text. */
function Line(
  props: RowProps & { readonly children?: ComponentChildren; readonly tool?: ComponentChildren },
): JSX.Element {
  const { place, isItem, children, tool } = props;
  const { source, path, field, label, caption } = place;
  const isSet = source.get(path) !== undefined;
  const isNamed = isItem && typeof path.at(-1) === "string";
  return (
    <div
      class={isSet || field.required ? "line" : "line unset"}
      title={[label, field.description].filter(Boolean).join(": ")}
    >
      <span class={isNamed ? "name inline" : "name"}>
        {isNamed ? <NameBox place={place} label={label} /> : caption}
      </span>
      <div class="inline">{children}</div>
      {tool || <span />}
      <SmallButton
        sign={isItem ? "×" : "↺"}
        label={`${isItem ? "Remove" : "Reset"} ${label}`}
        isDisabled={!isSet || (field.required && !isItem)}
        press={() => place.set(undefined)}
      />
    </div>
  );
}

/** An item is known by its index, so that its row keeps the keyboard when it is renamed. */
const rowsOf = (places: Place[], areItems?: boolean): JSX.Element[] =>
  places.map((place, index) => <Row key={areItems ? index : place.label} place={place} isItem={areItems} />);

function ValueRow({ place, isItem }: RowProps): JSX.Element {
  const value = valueOf(place);
  const notations = notationsOf(place);
  const chosen = value === undefined ? notations[0] : (notations.find((each) => each.fits(value)) ?? asJson(place));
  const picker = notations.length > 1 && <NotationPicker place={place} notations={notations} chosen={chosen} />;
  return (
    <div class="row">
      <Line place={place} isItem={isItem} tool={picker}>
        {chosen.isList ? <AddButton place={place} /> : chosen.beside}
      </Line>
      {chosen.parts && <div class="nested">{rowsOf(chosen.parts(), chosen.isList)}</div>}
      {chosen.below}
      <Faults place={place} />
    </div>
  );
}

/** Selects something that has a form of its own. A director that is not written yet is added first. */
export function OpenButton({ place: { source, path, label } }: PlaceProps): JSX.Element {
  const isThere = source.get(path) !== undefined;
  const [single] = source.types.directors;
  const open = (): void => {
    if (isThere || source.run(label, (draft) => setDirectorType(draft, path, single))) source.workspace.select(path);
  };
  const verb = isThere ? "Open" : "Add";
  return (
    <button type="button" aria-label={`${verb} ${label || "director"}`} onClick={open}>
      {verb}
    </button>
  );
}

function Row({ place, isItem }: RowProps): JSX.Element {
  const { source, field } = place;
  const isOfAsset = isItem && source.workspace.selection?.length === 0;
  if (field.kind === "node" || field.kind === "director" || isOfAsset) {
    return (
      <div class={isItem ? "row group-row" : "row"}>
        <Line place={place} isItem={isItem}>
          <OpenButton place={place} />
        </Line>
        <Faults place={place} />
      </div>
    );
  }
  if (!isGroup(place)) return <ValueRow place={place} isItem={isItem} />;
  return (
    <div class="row group-row">
      <Line place={place} isItem={isItem} tool={field.item && <AddButton place={place} />} />
      <div class="nested">{rowsOf(membersOf(place), Boolean(field.item))}</div>
      <Faults place={place} />
    </div>
  );
}

const isGroup = ({ field }: Place): boolean =>
  Boolean(field.item ?? field.fields ?? shortKeyOf(field)) || ["overrides", "node", "director"].includes(field.kind);

/** All the rows of what is selected. `isNamed` is for a member of a record. */
export function Rows({ place, isNamed }: PlaceProps & { readonly isNamed: boolean }): JSX.Element {
  const { source, field, caption } = place;
  if (field.item || !isGroup(place)) return <Row place={{ ...place, label: caption }} />;
  return (
    <>
      {isNamed && (
        <div class="row">
          <div class="line" title="Its uses are renamed with it">
            <span class="name">name</span>
            <div class="inline">
              <NameBox place={place} label="Name" />
            </div>
          </div>
          <p class="fault" aria-live="polite">
            {source.refusalOf("Name")}
          </p>
        </div>
      )}
      {rowsOf(membersOf(place))}
      <Faults place={place} />
    </>
  );
}
