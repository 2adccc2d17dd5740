import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { type Extension, StateEffect } from "@codemirror/state";
import { EditorView, highlightSpecialChars, hoverTooltip, keymap, lineNumbers, type Tooltip } from "@codemirror/view";
import { element, slot } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import "./code.css";
import { completionsAt } from "./completion.js";
import { helpAt } from "./help.js";
import { assetLanguage } from "./language.js";
import { mountProblems } from "./problems.js";
import { linkSelection } from "./selectionLink.js";

/** The asset's text, in a view of the document's own state, so that all panels share one history. */
export function mountCodeEditor(workspace: Workspace): void {
  const asset = workspace.document;
  asset.dispatch([asset.state.update({ effects: StateEffect.appendConfig.of(extensions()) })]);
  const view = new EditorView({
    state: asset.state,
    parent: slot("code"),
    dispatchTransactions: (transactions) => asset.dispatch(transactions),
  });
  asset.onTransactions.add((transactions) => view.update(transactions));
  mountProblems(asset, view);
  linkSelection(workspace, view);
}

function extensions(): Extension {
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
      override: [({ state, pos, explicit }) => completionsAt(state.doc.toString(), pos, explicit)],
    }),
    hoverTooltip(helpTooltip),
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

function helpTooltip(view: EditorView, position: number, side: number): Tooltip | null {
  const help = helpAt(view.state.doc.toString(), side < 0 ? position - 1 : position);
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
