import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useEditor } from './editor.ts';

/** The nodes to pause at, by their task's file. They are this user's, and not the project's. */
export const useBreakpoints = create<{ byFile: Record<string, string[]> }>()(
  persist(() => ({ byFile: {} }), { name: 'playproof.breakpoints', version: 1 }),
);

export function useHasBreakpoint(node: string): boolean {
  const file = useEditor((editor) => editor.file);
  return useBreakpoints(({ byFile }) => byFile[file]?.includes(node) ?? false);
}

export function breakpointsOfOpenTask(): string[] {
  const { file, view } = useEditor.getState();
  return (useBreakpoints.getState().byFile[file] ?? []).filter((node) => view.nodes.has(node));
}

export function setBreakpoints(nodes: string[]): void {
  const { file } = useEditor.getState();
  const { [file]: _old, ...others } = useBreakpoints.getState().byFile;
  useBreakpoints.setState({ byFile: nodes.length > 0 ? { ...others, [file]: nodes } : others });
}

export function toggleBreakpoint(node: string): void {
  const nodes = breakpointsOfOpenTask();
  setBreakpoints(nodes.includes(node) ? nodes.filter((each) => each !== node) : [...nodes, node]);
}
