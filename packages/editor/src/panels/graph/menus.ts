import { assetGrammar, type NodeDefinition } from "babylon-gameplay-cameras";
import { element } from "../../ui/dom.js";

const GAP = 6;

/** Shows a menu over or under its anchor, until it is dismissed or removed. */
function openMenu(anchor: HTMLElement, title: string, input: HTMLInputElement, rest: HTMLElement): HTMLElement {
  const properties = { className: "graph-menu", popover: "auto", role: "dialog", ariaLabel: title };
  const menu = element("div", properties, element("strong", {}, title), input, rest);
  menu.addEventListener("toggle", (event) => (event as ToggleEvent).newState === "closed" && menu.remove());
  anchor.closest(".panel")!.append(menu);
  menu.showPopover();
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  menu.style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
  menu.style.top = `${Math.max(GAP, bottom + height + 2 * GAP < innerHeight ? bottom + GAP : top - height - GAP)}px`;
  input.focus();
  return menu;
}

/** The node types that a search finds: by the start of the name, then within it, then in the description. */
function search(nodes: readonly NodeDefinition[], query: string): NodeDefinition[] {
  const word = query.trim().toLowerCase();
  const rank = ({ type, description }: NodeDefinition): number => {
    const at = assetGrammar.normalizeWord(type).indexOf(assetGrammar.normalizeWord(word).replaceAll(" ", ""));
    return [at === 0, at > 0, description.toLowerCase().includes(word)].indexOf(true);
  };
  return nodes.filter((node) => rank(node) >= 0).sort((a, b) => rank(a) - rank(b));
}

export function openNodeMenu(
  anchor: HTMLElement,
  rig: string,
  nodes: readonly NodeDefinition[],
  onPick: (node: NodeDefinition) => void,
): void {
  const input = element("input", { type: "text", placeholder: "Search nodes", ariaLabel: "Search nodes" });
  const list = element("div", { className: "graph-options", role: "listbox", ariaLabel: "Node types" });
  const menu = openMenu(anchor, `Add a node to ${rig}`, input, list);
  let options: HTMLElement[] = [];
  let active = 0;

  const highlight = (index: number): void => {
    active = (index + options.length) % options.length;
    options.forEach((option, at) => (option.ariaSelected = String(at === active)));
    options[active]?.scrollIntoView({ block: "nearest" });
  };
  const fill = (): void => {
    options = search(nodes, input.value).map((node) => {
      const onclick = (): void => {
        menu.remove();
        onPick(node);
      };
      const description = element("small", {}, node.description.replaceAll("`", ""));
      return element("div", { role: "option", onclick }, element("b", {}, node.type), description);
    });
    list.replaceChildren(...(options.length > 0 ? options : [element("p", { className: "hint" }, "No node matches.")]));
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
}

export function openRigMenu(anchor: HTMLElement, onName: (name: string) => void): void {
  const input = element("input", { type: "text", placeholder: "Name", ariaLabel: "Rig name" });
  const add = element("button", { type: "button", className: "primary" }, "Add");
  const menu = openMenu(anchor, "Add a rig", input, add);
  add.onclick = (): void => {
    menu.remove();
    onName(input.value.trim());
  };
  input.onkeydown = (event): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add.click();
  };
}
