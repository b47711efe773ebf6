import type { ReactNode } from 'react';
import { sameJson, valueAt } from '../../core/model/json-value.ts';
import { isNoLanding, landingWaitSchema } from '../../core/model/suite/suite.ts';
import { Labelled } from '../inspector/controls/labelled.tsx';
import { Fields, ObjectFields } from '../inspector/fields.tsx';
import { type FormField, NODE_FIELDS, only, TASK_FIELDS } from '../inspector/format/fields.ts';
import { newValue } from '../inspector/format/new-values.ts';
import { type Change, type Slot, slotAt, writeAll } from '../inspector/slot.ts';
import { screenOf } from '../mirror/task-space.ts';
import { useEditor } from '../state/editor.ts';
import { messages } from '../ui/messages.ts';
import { useSuite } from './suite-editor.ts';

const text = messages({
  check: ['Check where each case ends', '检查每个用例的结束画面'],
  why: [
    'A case that ends elsewhere fails, so that the next does not start astray.',
    '结束在其他画面的用例算作失败，以免下一个用例从错误的画面开始。',
  ],
  otherScreen: [
    'The mirror draws at the screen size of the open task, which is not this one. Open a task of this size before drawing.',
    '镜像按当前打开任务的屏幕尺寸绘制，与此处不同。绘制前请先打开一个此尺寸的任务。',
  ],
});

/** A node's recognition, with the landing's own waits in each variant. */
function landingField(recognition: FormField): FormField {
  const waits = Object.entries(landingWaitSchema.parse({})).map(([key, ms]) => [
    key,
    { type: 'integer', default: ms },
  ]);
  const oneOf = recognition.schema.oneOf?.map((variant) => ({
    ...variant,
    properties: { ...variant.properties, ...Object.fromEntries(waits) },
  }));
  return { ...recognition, schema: { oneOf } };
}

const LANDING = only(NODE_FIELDS, ['recognition']).map(landingField);
const SCREEN = only(TASK_FIELDS, ['screen']);

export function LandingForm({ suite }: { suite: Slot }): ReactNode {
  const slot = slotAt(suite, 'landing');
  const isOn = slot.value !== undefined && !isNoLanding(slot.value);
  const screen = valueAt(suite.value, ['screen']) ?? undefined;
  const casesScreen = useSuite(({ inspection }) => inspection.tasks[0]?.screen);
  const drawsAlike = useEditor(({ view }) => sameJson(screenOf(view), screen));

  const turn = (field: FormField, on: boolean): void => {
    const changes: Change[] = [[slot.path, on ? newValue(field) : null]];
    if (on && !screen) changes.push([['screen'], casesScreen]);
    writeAll(changes, undefined, suite.edit);
  };
  return LANDING.map((field) => (
    <div key={field.key} className="fields">
      <Labelled
        label={text.check}
        hint={isOn ? undefined : text.why}
        slot={isOn ? { ...slot, problems: [] } : slot}
        inline
      >
        {(control) => (
          <input
            {...control}
            type="checkbox"
            checked={isOn}
            onChange={({ target }) => turn(field, target.checked)}
          />
        )}
      </Labelled>
      {isOn && <ObjectFields field={field} slot={slot} />}
      {(isOn || screen !== undefined) && <Fields fields={SCREEN} slot={suite} />}
      {isOn && !drawsAlike && <p className="hint">{text.otherScreen}</p>}
    </div>
  ));
}
