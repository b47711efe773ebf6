import './ui/theme.css';
import { createRoot } from 'react-dom/client';
import { followAgents } from './agents/activity.ts';
import { followDebugging } from './debug/debugging.ts';
import { followLog } from './logcat/log.ts';
import { followMonitors } from './mirror/monitor-button.tsx';
import { App } from './shell/app.tsx';
import { followActions } from './state/actions.ts';
import { followPlayback } from './state/playback.ts';
import { followPreferences } from './state/preferences.ts';
import { followProject } from './state/project.ts';
import { followRuns } from './state/run.ts';
import { keepWorkSafe } from './state/task-files.ts';
import { followSuites } from './suites/suite-run.ts';

followPreferences();
followActions();
followProject();
followRuns();
followPlayback();
followDebugging();
followSuites();
followMonitors();
followAgents();
followLog();
keepWorkSafe();

const root = document.querySelector('#root');
if (root) createRoot(root).render(<App />);
