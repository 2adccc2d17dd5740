import type { CameraContext } from "babylon-gameplay-cameras";
import { contextsOf } from "../internals.js";
import type { EditedAsset } from "../model/editedAsset.js";
import type { Workspace } from "../model/workspace.js";
import { element } from "../ui/dom.js";

/** An asset has no name, so it goes by its rigs. */
function nameOf({ document, isChanged }: EditedAsset): string {
  const rigs = Object.keys(document.asset?.toJSON().rigs ?? {});
  return `${rigs.slice(0, 3).join(", ").slice(0, 60)}${rigs.length > 3 ? "…" : ""}${isChanged ? " (edited)" : ""}`;
}

/** Lists the game's contexts from the top down, and then the assets that none runs now. */
export class ContextPicker {
  readonly element: HTMLSelectElement = element("select", { ariaLabel: "Context" });
  private choices: { asset: EditedAsset; context?: CameraContext; label: string }[] = [];

  constructor(private readonly workspace: Workspace) {
    this.element.addEventListener("change", () => {
      const { asset, context } = this.choices[this.element.selectedIndex];
      workspace.open(asset, context);
    });
  }

  refresh(): void {
    const { assets, host, edited, context: picked } = this.workspace;
    const running = contextsOf(host.cameras).flatMap((context, at, all) => {
      const asset = assets.find(({ contexts }) => contexts.includes(context));
      const isOnTop = all.length > 1 && at === all.length - 1;
      return asset ? { asset, context, label: `${at + 1}: ${nameOf(asset)}${isOnTop ? " · on top" : ""}` } : [];
    });
    const idle = assets.filter(({ contexts }) => contexts.length === 0);
    this.choices = [...running.reverse(), ...idle.map((asset) => ({ asset, label: `Not running: ${nameOf(asset)}` }))];

    const select = this.element;
    const labels = edited ? this.choices.map(({ label }) => label) : ["No context yet"];
    // New options would close the list under the user's pointer.
    if (labels.length !== select.length || labels.some((label, at) => label !== select.options[at].textContent)) {
      select.replaceChildren(...labels.map((label) => new Option(label)));
    }
    select.disabled = !edited;
    if (edited) select.selectedIndex = this.choices.findIndex((it) => it.asset === edited && it.context === picked);
    select.title = `The context to edit. ${select.value}`;
  }
}
