import { useMemo } from 'react';
import type { Anchor } from '../../core/model/task/anchors.ts';
import { leavesOf } from '../../core/model/task/recognition.ts';
import { useEditor } from '../state/editor.ts';
import { meansTemplate } from './template-changes.ts';
import type { Template } from './use-templates.ts';

export type User = Template['used_by'][number];

/** Who uses a template in the saved files, and in the open task as it stands. */
export function useTemplateUsers({ name, used_by }: Template): User[] {
  const task = useEditor((editor) => editor.name);
  const anchors = useEditor(({ view }) => view.anchors);
  return useMemo(() => {
    if (task === null) return used_by;
    const saved = new Set(used_by.filter((user) => user.task === task).map(({ node }) => node));
    const nodes = new Set(anchors.filter((anchor) => looksFor(anchor, name)).map(nodeOf));
    const unsaved = [...nodes].filter((node) => !saved.has(node));
    return [...used_by, ...unsaved.map((node) => ({ task, node }))];
  }, [name, used_by, task, anchors]);
}

function looksFor({ recognition }: Anchor, name: string): boolean {
  return leavesOf(recognition).some(
    (leaf) => 'template' in leaf && meansTemplate(leaf.template, name),
  );
}

function nodeOf({ path: [section, name] }: Anchor): string | null {
  return section === 'nodes' ? String(name) : null;
}
