import { useEffect } from 'react';
import { create } from 'zustand';
import { call } from '../backend/client.ts';
import { followTemplates, useTemplateList } from './use-templates.ts';

interface Image {
  url: string;
  version: string;
}

/** By the name as a task writes it. Undefined while it loads, and where it cannot be read. */
const images = new Map<string, Image | undefined>();
const useImages = create(() => ({ images }));

async function load(name: string): Promise<void> {
  const read = await call('template.read', { name }).catch(() => undefined);
  const old = images.get(name);
  if (read?.version === old?.version) return;

  const blob = read && new Blob([read.png], { type: 'image/png' });
  images.set(name, blob && { url: URL.createObjectURL(blob), version: read.version });
  useImages.setState({ images });
  if (old) URL.revokeObjectURL(old.url);
}

useTemplateList.subscribe(({ templates }) => {
  const current = new Set(templates.map(({ version }) => version));
  for (const [name, image] of images) {
    if (!image || !current.has(image.version)) void load(name);
  }
});

/** A URL for a template's picture, which changes when its file does. */
export function useTemplateUrl(name: string | undefined): string | undefined {
  useEffect(() => {
    if (!name || images.has(name)) return;
    images.set(name, undefined);
    followTemplates();
    void load(name);
  }, [name]);
  return useImages((state) => (name ? state.images.get(name)?.url : undefined));
}
