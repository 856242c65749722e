// Finds things in the graph panel of a running editor.
export function panelOf(editor) {
  const inPanel = (selector) => editor().panel.locator(selector);
  const box = (title) =>
    inPanel('.box')
      .filter({ has: inPanel('text.title').filter({ hasText: title }) })
      .last();
  return {
    inPanel,
    box,
    texts: (selector) => () =>
      inPanel(selector)
        .allTextContents()
        .then((all) => all.join('|')),
    button: (name) => editor().panel.getByRole('button', { name, exact: true }),
    view: () => inPanel('#canvas').evaluate((canvas) => canvas.style.transform),
    async showGraph(name) {
      await editor().open(`${name}.pattern.yaml`);
      await editor().page.locator('.editor-actions [aria-label^="Show Graph"]').click();
      await inPanel('.box').first().waitFor();
    },
  };
}
