import { NONE, TAP, text } from './task-parts.ts';
import type { Files } from './write-files.ts';

export const LOBBY_TASK = 'task_definitions/a-visit.json';

const QUICKLY = { timeout_ms: 2000 };

/** Steps from the demo game's lobby, by the names that `smoke` has for them. */
const STEPS = {
  'Open the mail': {
    recognition: { type: 'template', template: 'mail', roi: [0, 1000, 720, 1280] },
    action: TAP,
  },
  'Claim all': { recognition: text('Claim all', { roi: [160, 1040, 560, 1200] }), action: TAP },
  'Mail is claimed': {
    recognition: text('All claimed', { roi: [160, 890, 560, 1010] }),
    action: NONE,
  },
  'Open the settings': {
    recognition: { type: 'template', template: 'gear', roi: [560, 0, 720, 160] },
    action: TAP,
  },
  'Settings are open': { recognition: text('Settings', { roi: [130, 0, 560, 140] }), action: NONE },
};

/** Files for `demoProject`: a task that starts the game, and then takes these steps. */
export function lobbyTask(...steps: (keyof typeof STEPS)[]): Files {
  const nodes = steps.map((name, index) => [
    name,
    { ...STEPS[name], ...QUICKLY, next: steps.slice(index + 1, index + 2) },
  ]);
  const collect = text('Collect', { roi: [200, 730, 520, 880] });
  return {
    'config.yaml': { findings: { video_after_s: 0.5 } },
    [LOBBY_TASK]: {
      entry: 'Start the game',
      package: 'dev.playproof.lanternisle',
      screen: [720, 1280],
      params: { name: 'Juniper' },
      includes: ['common/boot.json'],
      back_fallback: false,
      nodes: {
        Lobby: { recognition: collect, action: TAP, next: steps.slice(0, 1) },
        ...Object.fromEntries(nodes),
      },
    },
  };
}
