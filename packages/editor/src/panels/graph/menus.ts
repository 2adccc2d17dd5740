import { assetGrammar } from "babylon-gameplay-cameras";
import { element } from "../../ui/dom.js";

const GAP = 6;

/** Does what was chosen. It may give a reason why not, which the menu shows while it stays open. */
type Answer<T> = (value: T) => string | undefined | void;

export interface Choice {
  readonly label: string;
  readonly description?: string;
  /** Its shortcut. */
  readonly keys?: string;
  readonly pick: Answer<void>;
}

/** A box that opens beside an anchor, takes the keyboard, and gives it back to `home`. */
class Menu {
  private readonly refusal = element("p", { className: "graph-refusal", role: "alert" });
  readonly element: HTMLElement = element("div", { className: "graph-menu", popover: "auto", role: "dialog" });
  private readonly anchor: DOMRect;

  constructor(
    private readonly home: HTMLElement,
    anchor: HTMLElement,
    title: string,
    private readonly input: HTMLInputElement,
  ) {
    this.anchor = anchor.getBoundingClientRect();
    this.element.ariaLabel = title;
    this.element.addEventListener(
      "toggle",
      (event) => (event as ToggleEvent).newState === "closed" && this.element.remove(),
    );
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.element.remove();
      home.focus();
    });
  }

  /** `isInPlace` lays it over its anchor. */
  open(children: HTMLElement[], isInPlace = false): void {
    const { element: menu, anchor } = this;
    menu.classList.toggle("in-place", isInPlace);
    menu.append(...children, this.refusal);
    this.home.closest(".panel")!.append(menu);
    menu.showPopover();
    const { offsetWidth: width, offsetHeight: height } = menu;
    const beside = anchor.bottom + height + 2 * GAP < innerHeight ? anchor.bottom + GAP : anchor.top - height - GAP;
    const top = isInPlace ? anchor.top + (anchor.height - height) / 2 : beside;
    menu.style.left = `${Math.max(GAP, Math.min(anchor.left, innerWidth - width - GAP))}px`;
    menu.style.top = `${Math.max(GAP, top)}px`;
    this.input.focus();
    this.input.select();
  }

  answer(run: Answer<void>): void {
    // First, so that the graph puts the keyboard on whatever is then selected.
    this.home.focus();
    const reason = run();
    if (!reason) return this.element.remove();
    this.refusal.textContent = reason;
    this.input.focus();
  }
}

/** The choices that a search finds: by the start of the name, then within it, then in the description. */
function search(choices: readonly Choice[], query: string): Choice[] {
  const word = query.trim().toLowerCase();
  const plain = (text: string): string => assetGrammar.normalizeWord(text).replaceAll(" ", "");
  const rank = ({ label, description = "" }: Choice): number => {
    const at = plain(label).indexOf(plain(word));
    return [plain(label) === plain(word), at === 0, at > 0, description.toLowerCase().includes(word)].indexOf(true);
  };
  return choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
}

/** Offers some choices, to click or to search for. With `own`, whatever is typed is a choice too. */
export function choose(
  home: HTMLElement,
  anchor: HTMLElement,
  title: string,
  choices: readonly Choice[],
  own?: (typed: string) => Choice,
): void {
  const placeholder = own ? "Search, or type your own" : "Search";
  const input = element("input", { type: "text", placeholder, ariaLabel: placeholder });
  const list = element("div", { className: "graph-options", role: "listbox", ariaLabel: title, tabIndex: -1 });
  const menu = new Menu(home, anchor, title, input);
  let options: HTMLElement[] = [];
  let active = 0;

  const highlight = (index: number): void => {
    active = (index + options.length) % options.length;
    options.forEach((option, at) => (option.ariaSelected = String(at === active)));
    options[active]?.scrollIntoView({ block: "nearest" });
  };
  const fill = (): void => {
    const typed = input.value.trim();
    const isNew = typed !== "" && !choices.some(({ label }) => label === typed);
    options = [...search(choices, typed), ...(own && isNew ? [own(typed)] : [])].map(
      ({ label, description, keys, pick }) =>
        element(
          "div",
          { role: "option", onclick: () => menu.answer(pick) },
          element("b", {}, label),
          keys && element("kbd", {}, keys),
          description && element("small", {}, description.replaceAll("`", "")),
        ),
    );
    list.replaceChildren(...(options.length > 0 ? options : [element("p", { className: "hint" }, "Nothing matches.")]));
    highlight(0);
  };
  input.oninput = fill;
  input.onkeydown = (event): void => {
    if (event.key === "Enter") options[active]?.click();
    else if (event.key === "ArrowDown") highlight(active + 1);
    else if (event.key === "ArrowUp") highlight(active - 1);
    else return;
    event.preventDefault();
  };
  fill();
  menu.open([element("strong", {}, title), input, list]);
}

/** Asks for a name. Given the `old` one, the box lies over its anchor. */
export function askName(
  home: HTMLElement,
  anchor: HTMLElement,
  title: string,
  onName: Answer<string>,
  old?: string,
): void {
  const input = element("input", {
    type: "text",
    placeholder: "Name",
    ariaLabel: "Name",
    value: old ?? "",
    spellcheck: false,
  });
  const menu = new Menu(home, anchor, title, input);
  const onclick = (): void => menu.answer(() => onName(input.value === old ? old : input.value.trim()));
  input.onkeydown = (event): void => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    onclick();
  };
  const add = element("button", { type: "button", className: "primary", onclick }, "Add");
  menu.open(old === undefined ? [element("strong", {}, title), input, add] : [input], old !== undefined);
}
