import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { CameraAssetIssue } from "babylon-gameplay-cameras";
import type { AssetDocument } from "../../model/assetDocument.js";
import { button, element } from "../../ui/dom.js";
import type { Mount } from "../../ui/mount.js";

const MOST_LISTED = 50;

const counted = (count: number, word: string): string => `${count} ${word}${count > 1 ? "s" : ""}`;

/** Underlines the document's faults and warnings, lists them under the text, and says whether the text is live. */
export function mountProblems(asset: AssetDocument, view: EditorView, mount: Mount): void {
  const status = element("span", { className: "code-status", role: "status" });
  const list = element("div", { className: "code-problems", role: "group", ariaLabel: "Problems" });
  mount.fill("code-tools", status);
  mount.fill("code", list);

  const entryOf = ({ from, to, message, severity }: Diagnostic): HTMLElement => {
    const entry = button(message, "Show in the text", () => {
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    });
    entry.className = `code-${severity}`;
    entry.prepend(element("b", {}, `Line ${view.state.doc.lineAt(from).number}`));
    return entry;
  };
  const show = (): void => {
    const diagnostics = asset.issues.map((issue) => diagnosticOf(issue, "error", view.state.doc));
    diagnostics.push(...asset.warnings.map((issue) => diagnosticOf(issue, "warning", view.state.doc)));
    const [faults, warnings] = [asset.issues.length, asset.warnings.length];
    const live = warnings ? `Live, with ${counted(warnings, "warning")}` : "Live";
    view.dispatch(setDiagnostics(view.state, diagnostics));
    status.textContent = faults ? `${counted(faults, "problem")}: the last good asset runs on` : live;
    status.classList.toggle("faulty", faults > 0);
    status.classList.toggle("warned", warnings > 0);
    list.hidden = diagnostics.length === 0;
    list.replaceChildren(...diagnostics.slice(0, MOST_LISTED).map(entryOf));
  };
  mount.observe(asset.onChanged, show);
  show();
}

/** An issue has a start alone, so the string, word or node's type that starts there is marked. */
function diagnosticOf(
  { line = 1, column = 1, message }: CameraAssetIssue,
  severity: Diagnostic["severity"],
  text: Text,
): Diagnostic {
  const { from: lineStart, to: lineEnd } = text.line(Math.min(line, text.lines));
  const from = Math.min(lineStart + column - 1, lineEnd);
  const token = /^(?:\{ *"type": *"\w+"|"(?:[^"\\]|\\.)*"?|[\w.+-]+|.)/u.exec(
    text.sliceString(from, Math.min(lineEnd, from + 1000)),
  );
  return { from, to: from + (token?.[0].length ?? 0), severity, message };
}
