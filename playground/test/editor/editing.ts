export const EDITOR = { path: "?manual&level=example", viewport: { width: 1000, height: 600 } };

export const textOf = (page) => page.evaluate(() => window.workspace.document.text);

/** Selects `word` in the code editor, where it first follows `before`. */
export async function selectText(page, before, word) {
  await page.locator(".cm-content").focus();
  await page.evaluate(
    ([before, word]) => {
      const asset = window.workspace.document;
      const anchor = asset.text.indexOf(before + word) + before.length;
      asset.dispatch([asset.state.update({ selection: { anchor, head: anchor + word.length }, scrollIntoView: true })]);
    },
    [before, word],
  );
}
