import { useEffect } from 'react';
import { create } from 'zustand';
import type { OutputOf } from '../../core/commands/table.ts';
import { call, watch } from '../backend/client.ts';

export type Template = OutputOf<'template.list'>['templates'][number];

export const useTemplateList = create<{ templates: Template[]; isLoaded: boolean }>(() => ({
  templates: [],
  isLoaded: false,
}));

let isFollowing = false;
let lastRequest = 0;

/** Starts keeping the list up to date, for as long as the page lives. */
export function followTemplates(): void {
  if (isFollowing) return;
  isFollowing = true;
  watch('project.watch', {}, ({ changed }) => {
    // A change to a task can change who uses a template.
    if (changed !== 'runs') void refreshTemplates();
  });
}

async function refreshTemplates(): Promise<void> {
  const request = ++lastRequest;
  // A lost connection has its own banner, and the watch asks again once it is back.
  const listed = await call('template.list', {}).catch(() => undefined);
  if (listed && request === lastRequest) useTemplateList.setState({ ...listed, isLoaded: true });
}

/** The project's templates. Empty until they have been listed. */
export function useTemplates(): Template[] {
  useEffect(followTemplates, []);
  return useTemplateList((state) => state.templates);
}
