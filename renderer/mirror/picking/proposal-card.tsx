import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { centerOf } from '../../../core/model/geometry.ts';
import { type AnchorOption, type AnchorWarning, hasWarning } from '../../../core/model/proposal.ts';
import { useEditor } from '../../state/editor.ts';
import { Button } from '../../ui/button.tsx';
import { messages } from '../../ui/messages.ts';
import { focusStage } from '../stage/stage-element.ts';
import { boxAt } from './choose-place.ts';
import { acceptPick, changePick, endPick, nameOf, type Pick, usePick } from './picks.ts';

const text = messages({
  title: ['New step', '新步骤'],
  name: ['Step name', '步骤名称'],
  looking: ['Looking for the sturdiest anchor…', '正在寻找最稳的锚点…'],
  kind: ['Recognise it by', '识别方式'],
  ui_text: ['Control', '控件'],
  ocr: ['Text', '文字'],
  template: ['Image', '图像'],
  purpose: ['When it shows', '出现时'],
  tap: ['Tap it', '点击它'],
  type: ['Tap and type', '点击并输入'],
  typed: ['Text to type', '要输入的文字'],
  wait: ['Only wait for it', '仅等待它'],
  add: ['Add step', '添加步骤'],
  cancel: ['Cancel', '取消'],
  noTask: ['Open a task to add this to.', '请打开一个任务以添加此步骤。'],
});

const warnings = messages({
  ambiguous: [
    (count: number) => `It matches ${count} places close together. Pick something more distinct.`,
    (count: number) => `附近有 ${count} 处匹配。请选取更独特的内容。`,
  ],
  repeated: [
    (count: number) => `It matches ${count} places on this screen. Only its ROI tells them apart.`,
    (count: number) => `此画面有 ${count} 处匹配，只能靠 ROI 区分。`,
  ],
  flat: [
    'This is nearly one flat colour, and would match anywhere. Pick a part with more detail.',
    '该区域几乎是纯色，会在任何位置匹配。请选取细节更多的部分。',
  ],
  moving: ['It looked different a moment ago.', '片刻之前它的样子不同。'],
  unsure: ['This text is doubtful, or may change.', '这段文字不可靠，或可能变化。'],
  early: ['It can also be read while greyed or covered.', '它在置灰或被遮挡时也能被读到。'],
});

/** What is proposed for a pick, over the half of the picture that the pick is not in. */
export function ProposalCard(): ReactNode {
  const pick = usePick((picks) => picks.pick);
  return pick && <Card pick={pick} />;
}

function Card({ pick }: { pick: Pick }): ReactNode {
  const hasTask = useEditor(({ name }) => name !== null);
  const nameInput = useRef<HTMLInputElement>(null);
  useEffect(() => nameInput.current?.focus(), [pick.asked]);

  const option = pick.proposal?.options[pick.chosen];
  const isLow = centerOf(boxAt(pick.place))[1] > pick.shot.size.height / 2;
  function cancel(): void {
    endPick();
    focusStage();
  }
  return (
    <form
      className={`floating mirror-card proposal ${isLow ? 'at-top' : 'at-bottom'}`}
      aria-label={text.title}
      aria-busy={!pick.proposal}
      onSubmit={(event) => {
        event.preventDefault();
        acceptPick(pick);
        focusStage();
      }}
      onKeyDown={(event) => event.key === 'Escape' && cancel()}
    >
      <input
        ref={nameInput}
        className="input"
        aria-label={text.name}
        placeholder={pick.proposal ? nameOf({ ...pick, name: null }) : text.name}
        value={pick.name ?? ''}
        onChange={({ currentTarget }) => changePick({ name: currentTarget.value })}
      />
      {!pick.proposal && <p className="soft proposal-kinds">{text.looking}</p>}
      {pick.proposal && (
        <div className="proposal-kinds" role="radiogroup" aria-label={text.kind}>
          {pick.proposal.options.map((each, chosen) => (
            <label key={each.kind} className="row">
              <input
                type="radio"
                name="kind"
                checked={each === option}
                onChange={() => changePick({ chosen })}
              />
              {text[each.kind]} <Sample option={each} />
            </label>
          ))}
        </div>
      )}
      <div aria-live="polite">
        {option?.warnings.map((each) => (
          <Warning key={each.code} words={wordingOf(each)} />
        ))}
        {!hasTask && <Warning words={text.noTask} />}
      </div>
      <div className="row proposal-purposes" role="radiogroup" aria-label={text.purpose}>
        {(['tap', 'type', 'wait'] as const).map((purpose) => (
          <label key={purpose} className="row">
            <input
              type="radio"
              name="purpose"
              checked={pick.purpose === purpose}
              onChange={() => changePick({ purpose })}
            />
            {text[purpose]}
          </label>
        ))}
      </div>
      {pick.purpose === 'type' && <TextToType typed={pick.typed} />}
      <div className="row dialog-buttons">
        <Button onClick={cancel}>
          {text.cancel} <kbd aria-hidden>Esc</kbd>
        </Button>
        <Button
          type="submit"
          kind="primary"
          disabled={!hasTask || (option && hasWarning(option, 'flat'))}
        >
          {text.add} <kbd aria-hidden>Enter</kbd>
        </Button>
      </div>
    </form>
  );
}

function TextToType({ typed }: { typed: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  return (
    <input
      ref={input}
      className="input"
      required
      aria-label={text.typed}
      placeholder={text.typed}
      value={typed}
      onChange={({ currentTarget }) => changePick({ typed: currentTarget.value })}
    />
  );
}

function Sample({ option }: { option: AnchorOption }): ReactNode {
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    if (option.kind !== 'template' || !image.current) return undefined;
    const url = URL.createObjectURL(new Blob([option.png], { type: 'image/png' }));
    image.current.src = url;
    // The image may still be loading when the card goes.
    return () => void setTimeout(() => URL.revokeObjectURL(url), 5000);
  }, [option]);
  if (option.kind === 'template') return <img ref={image} alt="" />;
  return <q className="truncate">{option.text}</q>;
}

function Warning({ words }: { words: string }): ReactNode {
  return (
    <p className="proposal-warning tone-warning">
      <TriangleAlert aria-hidden />
      {words}
    </p>
  );
}

function wordingOf(warning: AnchorWarning): string {
  return 'count' in warning ? warnings[warning.code](warning.count) : warnings[warning.code];
}
