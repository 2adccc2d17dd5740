/** One of the page's own places, by its id in index.html. */
export function slot(id: string): HTMLElement {
  return document.getElementById(id)!;
}
