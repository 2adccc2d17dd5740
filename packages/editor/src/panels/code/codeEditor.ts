import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, type Extension, StateEffect } from "@codemirror/state";
import { EditorView, highlightSpecialChars, hoverTooltip, keymap, lineNumbers, type Tooltip } from "@codemirror/view";
import { element } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import style from "./code.css?inline";
import { completionsAt } from "./completion.js";
import { helpAt } from "./help.js";
import { assetLanguage } from "./language.js";
import { mountProblems } from "./problems.js";
import { linkSelection, selectionHighlight } from "./selectionLink.js";
import type { Mount } from "../../ui/mount.js";
import type { AssetTypes } from "../../model/assetTypes.js";

const viewParts = new Compartment();

/** The asset's text, in a view of the document's own state, so that all panels share one history. */
export function mountCodeEditor(workspace: Workspace, mount: Mount): void {
  mount.style(style);
  const asset = workspace.document;
  // The state outlasts this view, with the history. A later view replaces what this one adds to it.
  const added = [extensions(asset.types), selectionHighlight];
  const isKnown = viewParts.get(asset.state) !== undefined;
  const effects = isKnown ? viewParts.reconfigure(added) : StateEffect.appendConfig.of(viewParts.of(added));
  asset.dispatch([asset.state.update({ effects })]);
  const view = new EditorView({
    state: asset.state,
    parent: workspace.host.place("code"),
    root: workspace.host.root,
    dispatchTransactions: (transactions) => asset.dispatch(transactions),
  });
  mount.observe(asset.onTransactions, (transactions) => view.update(transactions));
  mount.onDispose(() => view.destroy());
  mountProblems(asset, view, mount);
  linkSelection(workspace, view, mount);
}

function extensions(types: AssetTypes): Extension {
  return [
    assetLanguage,
    lineNumbers(),
    highlightSpecialChars(),
    bracketMatching(),
    closeBrackets(),
    indentOnInput(),
    search({ top: true }),
    autocompletion({
      icons: false,
      override: [({ state, pos, explicit }) => completionsAt(state.doc.toString(), pos, explicit, types)],
    }),
    hoverTooltip((view, position, side) => helpTooltip(view, position, side, types)),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      ...lintKeymap,
    ]),
    EditorView.lineWrapping,
    EditorView.darkTheme.of(true),
    EditorView.contentAttributes.of({ "aria-label": "The asset as JSON" }),
  ];
}

function helpTooltip(view: EditorView, position: number, side: number, types: AssetTypes): Tooltip | null {
  const help = helpAt(view.state.doc.toString(), side < 0 ? position - 1 : position, types);
  if (!help) return null;
  const dom = element(
    "div",
    { className: "code-help" },
    element("b", {}, help.title),
    element("div", {}, help.description),
    element("small", {}, help.facts.join(" · ")),
  );
  return { pos: help.from, end: help.to, above: true, create: () => ({ dom }) };
}
