import { type ReactNode, useEffect, useId, useState } from 'react';
import type { OutputOf } from '../../core/commands/table.ts';
import { call } from '../backend/client.ts';
import { usePreferences } from '../state/preferences.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { CheckRow } from '../ui/check-row.tsx';
import { messages } from '../ui/messages.ts';
import { formatSimulatorId, isSimulator, parseSimulatorId } from './simulator-id.ts';

const text = messages({
  title: ['Simulated phone', '模拟手机'],
  about: ['It runs a small demo game, and needs no set-up.', '内置一个小游戏，无需任何设置。'],
  bugs: [
    'Bugs to plant in the game (most strike only once)',
    '在游戏中植入的缺陷（多数只触发一次）',
  ],
  awkward: ['As slow and awkward as a real phone', '像真机一样缓慢、不规整'],
  use: ['Use the simulated phone', '使用模拟手机'],
});

interface SimulatedPhoneProps {
  current: string | null;
  onChoose: (id: string) => void;
}

export function SimulatedPhone({ current, onChoose }: SimulatedPhoneProps): ReactNode {
  const titleId = useId();
  const language = usePreferences((preferences) => preferences.language);
  const [offer, setOffer] = useState<OutputOf<'simulator.describe'>>();
  const [choice, setChoice] = useState(parseSimulatorId(isSimulator(current) ? current : 'sim'));

  useEffect(() => {
    const stop = new AbortController();
    attempt(call('simulator.describe', {}, { signal: stop.signal }).then(setOffer));
    return () => stop.abort();
  }, []);

  const plant = (name: string, isOn: boolean): void => {
    const rest = choice.bugs.filter((each) => each !== name);
    setChoice({ ...choice, bugs: isOn ? [...rest, name] : rest });
  };
  return (
    <section className="stack" aria-labelledby={titleId}>
      <h3 id={titleId}>{text.title}</h3>
      <p className="soft">{text.about}</p>
      <fieldset className="simulator-bugs">
        <legend className="soft">{text.bugs}</legend>
        {offer?.bugs.map((bug) => (
          <CheckRow
            key={bug.name}
            checked={choice.bugs.includes(bug.name)}
            onChange={(isOn) => plant(bug.name, isOn)}
          >
            {bug[language]}
          </CheckRow>
        ))}
      </fieldset>
      <CheckRow
        checked={choice.isAwkward}
        onChange={(isOn) => setChoice({ ...choice, isAwkward: isOn })}
      >
        {text.awkward}
      </CheckRow>
      <Button kind="primary" onClick={() => onChoose(formatSimulatorId(choice))}>
        {text.use}
      </Button>
    </section>
  );
}
