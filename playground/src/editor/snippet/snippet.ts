import { button, element, messageOf } from "../../../../packages/editor/src/ui/dom.js";
import { slot } from "../slot.js";
import type { Workspace } from "../workspace.js";
import "./snippet.css";

const NEXT_STEP = "Paste it over the JavaScript at playground.babylonjs.com, and run it.";

export function mountSnippet(workspace: Workspace): void {
  const title = "Copy one snippet that holds this asset, a scene and the library";
  slot("sharing").append(button("Copy for Babylon.js Playground", title, () => copySnippet(workspace)));
}

async function copySnippet(workspace: Workspace): Promise<void> {
  const { goodText, text } = workspace.document;
  if (goodText === undefined) return workspace.warn("The asset has errors. Mend them, then copy it.");
  const caveat = goodText === text ? "" : " The asset has errors, so the snippet holds its last good version.";

  const writing = import("./writeSnippet.js").then(({ writeSnippet }) => writeSnippet(goodText));
  try {
    const [snippet, isCopied] = await Promise.all([writing, copy(writing)]);
    if (!isCopied) showToCopy(snippet, `The browser refused the clipboard, so copy this. ${NEXT_STEP}${caveat}`);
    else workspace[caveat ? "warn" : "tell"](`Snippet copied. ${NEXT_STEP}${caveat}`);
  } catch (error) {
    workspace.warn(`The library could not be loaded for the snippet: ${messageOf(error)}`);
  }
}

/** Takes a promise because Safari allows a write only during the click, before the library has loaded. */
async function copy(text: Promise<string>): Promise<boolean> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    return true;
  } catch {
    return false;
  }
}

function showToCopy(snippet: string, message: string): void {
  const field = element("textarea", { value: snippet, readOnly: true, wrap: "off", ariaLabel: "Snippet" });
  const dialog: HTMLDialogElement = element(
    "dialog",
    { className: "editor snippet-dialog", ariaLabel: "Playground snippet", onclose: () => dialog.remove() },
    element("p", {}, message),
    field,
    button("Close", "Close (Esc)", () => dialog.close()),
  );
  document.body.append(dialog);
  dialog.showModal();
  field.setSelectionRange(0, snippet.length, "backward");
  field.scrollTo(0, 0);
}
