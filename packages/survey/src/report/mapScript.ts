/**
 * Makes the maps zoom and pan together, and links their pins with the list.
 * The report holds this function's text, so it can use nothing from outside itself.
 */
export function runMaps(cellSize: number): void {
  const all = <T extends Element = HTMLElement>(selector: string, root: ParentNode = document): T[] => [
    ...root.querySelectorAll<T>(selector),
  ];
  const maps = all<SVGSVGElement>(".map");
  const boxes = maps.map((map) => map.getAttribute("viewBox")!.split(" ").map(Number));
  const spotOf = (pin: SVGElement): number[] => pin.dataset.at!.split(" ").map(Number);
  /** `pixel` is the size of one on the map. */
  const view = { floor: 0, x: 0, y: 0, pixel: Infinity };

  const draw = (): void => {
    const { clientWidth: width, clientHeight: height } = all(".frame")[0];
    const [left, top, fullWidth, fullHeight] = boxes[view.floor];
    const widest = Math.max(fullWidth / width, fullHeight / height);
    const pixel = (view.pixel = Math.min(Math.max(view.pixel, 1 / 40), widest));
    const keep = (middle: number, from: number, size: number): number =>
      pixel === widest ? from + size / 2 : Math.min(Math.max(middle, from), from + size);
    [view.x, view.y] = [keep(view.x, left, fullWidth), keep(view.y, top, fullHeight)];
    const box = [view.x - (width * pixel) / 2, view.y - (height * pixel) / 2, width * pixel, height * pixel];

    for (const tab of all("button[data-floor]")) tab.ariaPressed = String(Number(tab.dataset.floor) === view.floor);
    for (const map of maps) {
      if (!map.classList.toggle("shown", Number(map.dataset.floor) === view.floor)) continue;
      map.setAttribute("viewBox", box.join(" "));
      map.style.setProperty("--pixel", String(pixel));
      // A pin that a worse one would cover is a dot, until the map is zoomed.
      const taken: number[][] = [];
      for (const pin of all<SVGElement>(".pin:not(.off)", map).reverse()) {
        const [x, y] = spotOf(pin);
        const isCovered = taken.some((other) => Math.hypot(other[0] - x, other[1] - y) < 22 * pixel);
        if (!pin.classList.toggle("dot", isCovered)) taken.push([x, y]);
      }
    }
    const most = 140 * pixel * cellSize;
    const power = 10 ** Math.floor(Math.log10(most));
    const metres = power * ([5, 2].find((times) => times * power <= most) ?? 1);
    for (const scale of all(".scale")) {
      scale.textContent = `${metres} m`;
      scale.style.width = `${metres / cellSize / pixel}px`;
    }
  };
  const zoom = (factor: number, right = 0, down = 0): void => {
    const change = view.pixel - Math.max(view.pixel * factor, 1 / 40);
    if (Number.isFinite(change)) [view.x, view.y] = [view.x + right * change, view.y + down * change];
    view.pixel -= change;
    draw();
  };
  const showFloor = (floor: number): void => {
    if (floor !== view.floor) Object.assign(view, { floor, pixel: Infinity });
    draw();
  };
  const select = (id: string): void => {
    const pin = all<SVGElement>(".pin").find((each) => each.getAttribute("href") === `#${id}`);
    const item = document.getElementById(id);
    if (!pin || !item) return;
    for (const each of all(".selected")) each.classList.remove("selected");
    for (const each of [pin, item]) each.classList.add("selected");
    showFloor(Number(pin.ownerSVGElement!.dataset.floor));
    [view.x, view.y] = spotOf(pin);
    view.pixel = Math.min(view.pixel, 1 / 3);
    draw();
    item.scrollIntoView({ block: "nearest" });
  };

  let dragged = 0;
  for (const map of maps) {
    map.addEventListener("pointerdown", () => (dragged = 0));
    map.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (buttons !== 1) return;
      dragged += Math.hypot(movementX, movementY);
      [view.x, view.y] = [view.x - movementX * view.pixel, view.y - movementY * view.pixel];
      draw();
    });
    map.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { x, y, width, height } = map.getBoundingClientRect();
      zoom(1.002 ** event.deltaY, event.clientX - x - width / 2, event.clientY - y - height / 2);
    });
  }
  addEventListener("click", (event) => {
    const target = event.target as Element;
    const { floor, zoom: factor } = target.closest("button")?.dataset ?? {};
    const link = target.closest("a[href^='#']");
    if (link) event.preventDefault();
    if (target.closest(".map") && dragged > 4) return;
    if (floor) showFloor(Number(floor));
    else if (factor) zoom(Number(factor));
    else select(link?.getAttribute("href")!.slice(1) ?? target.closest("li")?.id ?? "");
  });
  addEventListener("change", ({ target }) => {
    const { value, checked } = target as HTMLInputElement;
    for (const each of all("[data-fault]")) if (each.dataset.fault === value) each.classList.toggle("off", !checked);
    draw();
  });
  addEventListener("resize", draw);
  draw();
  select(location.hash.slice(1));
}
