import './shell.css';
import type { ReactNode } from 'react';
import { Toaster } from 'sonner';
import { usePreferences } from '../state/preferences.ts';
import { Banners } from './banners.tsx';
import { Panes } from './panes.tsx';
import { TopBar } from './top-bar.tsx';

export function App(): ReactNode {
  const { language, theme } = usePreferences();
  return (
    <>
      <div className="app" key={language}>
        <TopBar />
        <Banners />
        <main>
          <Panes />
        </main>
      </div>
      <Toaster theme={theme} position="bottom-center" />
    </>
  );
}
