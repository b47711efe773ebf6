import type { editor as monaco } from 'monaco-editor/editor';
import { useEditor } from '../state/editor.ts';
import { type Layout, useLayout } from '../state/layout.ts';

type Place = NonNullable<Layout['jsonCursor']>;

/** Starts where the user's attention is, and goes where it is asked to. Returns how to stop. */
export function followCursor(view: monaco.ICodeEditor): () => void {
  const goTo = (place: Place | undefined): void => {
    if (!place) return;
    const position = { lineNumber: place.line, column: place.column };
    view.setPosition(position);
    view.revealPositionNearTop(position);
  };
  const answer = ({ jsonCursor }: Layout): void => {
    if (!jsonCursor) return;
    useLayout.setState({ jsonCursor: null });
    goTo(jsonCursor);
    view.focus();
  };

  goTo(placeOfInterest());
  answer(useLayout.getState());
  const stops = [
    useLayout.subscribe(answer),
    useEditor.subscribe(({ reveal }, before) => {
      if (reveal && reveal !== before.reveal) goTo(placeOfInterest());
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** The syntax error, or else the focused recognition, or else the selected node. */
function placeOfInterest(): Place | undefined {
  const { view, focus, selection, file } = useEditor.getState();
  if (!view.document) return view.problems[0];
  if (focus) return view.document.locate(focus);
  const node = view.nodes.get(selection.at(-1) ?? '');
  return node && (node.includedFrom ?? file) === file
    ? view.document.locate(['nodes', node.name])
    : undefined;
}
