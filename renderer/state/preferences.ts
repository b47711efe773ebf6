import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export interface Preferences {
  theme: 'light' | 'dark';
  language: 'en' | 'zh';
  /** Whether a task that an agent saves or runs is opened. */
  followsAgents: boolean;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
      language: navigator.language.startsWith('zh') ? 'zh' : 'en',
      followsAgents: true,
    }),
    { name: 'playproof.preferences', version: 1 },
  ),
);

export function followPreferences(): void {
  const apply = ({ theme, language }: Preferences): void => {
    document.documentElement.dataset.theme = theme;
    document.documentElement.lang = language;
  };
  apply(usePreferences.getState());
  usePreferences.subscribe(apply);
}
