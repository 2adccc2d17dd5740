import type { Handover } from "./handover.js";

type OfPlace = "recording" | "fileName" | "frame" | "caption";

/** What a report holds for its script. The places are by the ids of their items. */
export interface Cargo {
  shared: Omit<Handover, OfPlace>;
  places: Record<string, Pick<Handover, OfPlace>>;
}

/**
 * Saves a place's recording, or hands it to the playground.
 * The report holds this function's text, so it can use nothing from outside itself.
 */
export function runRecordings(): void {
  const PATIENCE_SECONDS = 8;
  const { shared, places }: Cargo = JSON.parse(document.getElementById("cargo")!.textContent!);
  const address = document.getElementById("playground") as HTMLInputElement;
  const status = document.getElementById("status")!;
  let playground: { tab: Window; url: URL } | undefined;
  let waiting: Handover | undefined;
  let knocking: number | undefined;

  const say = (text: string): void => void (status.textContent = text);
  const save = async ({ recording, fileName }: Cargo["places"][string]): Promise<void> => {
    const packed = new Blob([Uint8Array.from(atob(recording), (each) => each.charCodeAt(0))]);
    const file = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).blob();
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: fileName }).click();
  };
  const open = (handover: Handover): void => {
    clearInterval(knocking);
    if (!/^https?:\/\//.test(address.value) || !address.validity.valid)
      return say("The playground's address, at the top of this page, must start with http:// or https://.");
    const url = new URL(address.value);
    // A tab that has never answered may show an error, and is loaded again.
    if (!playground || playground.tab.closed || playground.url.href !== url.href) {
      const tab = window.open(url);
      if (!tab) return say("The browser blocked the playground's tab. Allow this page to open it, and try again.");
      playground = { tab, url };
    } else if (waiting) playground.tab.location = url.href;
    const { tab } = playground;
    tab.focus();
    waiting = handover;
    say("Waiting for the playground…");
    const since = Date.now();
    const knock = (): void => {
      if (tab.closed) clearInterval(knocking);
      // It holds nothing of the level, so it may go to whatever the tab shows.
      else tab.postMessage({ format: shared.format }, "*");
      if (!tab.closed && Date.now() - since < 1000 * PATIENCE_SECONDS) return;
      say(
        `No playground has answered at ${url.href}. Run "npm start" in a checkout of babylon-gameplay-cameras, ` +
          "put the address that it prints at the top of this page, and try again. " +
          "Or save the recording, and drop first your level and then the recording on any playground.",
      );
    };
    knocking = window.setInterval(knock, 200);
    knock();
  };

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== playground?.tab || origin !== playground.url.origin || data?.format !== shared.format) return;
    if (data.state === "opened") say("It is open in the playground's tab.");
    else if (data.state === "failed") say(`The playground cannot open it. ${data.problem}`);
    else if (waiting) {
      clearInterval(knocking);
      playground.tab.postMessage(waiting, origin);
      waiting = undefined;
      say("The playground is opening it…");
    }
  });
  addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    const place = places[button?.closest("li")?.id ?? ""];
    if (!button || !place) return;
    button.parentElement!.append(status);
    if ("open" in button.dataset) return open({ ...shared, ...place });
    say(`Its worst moment is frame ${place.frame}.`);
    void save(place);
  });
}
