import { editor } from 'monaco-editor/editor';

/** Monaco takes no CSS variables, so the workbench's colours are read out for it. */
export function applyTheme(theme: 'light' | 'dark'): void {
  const style = getComputedStyle(document.documentElement);
  // A build shortens #ffffff to #fff, which Monaco refuses.
  const colour = (name: string): string =>
    style
      .getPropertyValue(`--${name}`)
      .trim()
      .replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3');

  editor.defineTheme('playproof', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      { token: 'string.key.json', foreground: colour('info') },
      { token: 'string.value.json', foreground: colour('good') },
      { token: 'number', foreground: colour('warn') },
      { token: 'keyword.json', foreground: colour('accent') },
      { token: 'comment', foreground: colour('ink-soft'), fontStyle: 'italic' },
    ],
    colors: {
      'editor.background': colour('surface'),
      'editor.foreground': colour('ink'),
      'editor.lineHighlightBackground': colour('hover'),
      'editorLineNumber.foreground': colour('ink-soft'),
      'editorLineNumber.activeForeground': colour('ink'),
      'editorError.foreground': colour('bad'),
      'editorWarning.foreground': colour('warn'),
    },
  });
  editor.setTheme('playproof');
}
