import { describe, expect, it } from 'vitest';
import { taskJsonSchema } from '../../../core/model/task/json-schema.ts';
import { everyField, itemOf, kindOf, NODE_FIELDS, TASK_FIELDS, variantName } from './fields.ts';
import { CHOICE_LABELS, entryFor, FIELD_LABELS, ITEM_LABELS } from './labels.ts';
import { withVariant } from './new-values.ts';
import { setField } from './set-field.ts';
import { readNumber, readNumbers } from './typed-values.ts';

const fields = everyField(taskJsonSchema());

describe('the labels', () => {
  it('name every field of the format, and no other', () => {
    const used = new Set(fields.map((field) => entryFor(FIELD_LABELS, field)));
    expect([...used].toSorted()).toEqual(Object.keys(FIELD_LABELS).toSorted());
  });

  it('name every type and choice', () => {
    const choices = fields.flatMap((field) => {
      const { schema } = kindOf(field.schema) === 'list' ? itemOf(field) : field;
      return schema.enum ?? schema.oneOf?.map(variantName) ?? [];
    });
    expect([...new Set(choices)].toSorted()).toEqual(Object.keys(CHOICE_LABELS).toSorted());
  });

  it('name the items of every list', () => {
    const lists = fields.filter(({ schema }) => kindOf(schema) === 'list').map(({ key }) => key);
    expect([...new Set(lists)].toSorted()).toEqual(Object.keys(ITEM_LABELS).toSorted());
  });
});

describe('the fields', () => {
  it.each([
    ['template', 'threshold', 0.8],
    ['ocr', 'threshold', 0.65],
    ['wait', 'duration_ms', 1000],
    ['launch_app', 'settle_ms', 3000],
    ['pinch', 'steps', 20],
  ])('know the default of %s.%s', (owner, key, fallback) => {
    const field = fields.find((each) => each.owner === owner && each.key === key);
    expect(field?.schema.default).toBe(fallback);
  });

  it('leave out what a type forbids', () => {
    const keys = fields
      .filter(({ owner }) => ['wait', 'none', 'agent'].includes(owner))
      .map(({ key }) => key);
    expect(keys.filter((key) => key !== 'params')).toEqual(['duration_ms', 'text']);
  });
});

describe('changing a type', () => {
  function change(key, value, name) {
    const field = [...NODE_FIELDS, ...TASK_FIELDS].find((each) => each.key === key);
    const { schema } = key === 'watchdogs' ? itemOf(field) : field;
    const variant = schema.oneOf.find((each) => variantName(each) === name);
    return withVariant(schema, value, variant);
  }
  const roi = [1, 2, 3, 4];
  const text = { type: 'ocr', expected: 'Go', threshold: 0.7, roi };

  it.each([
    [{ ...text, note: 'why' }, 'template', { type: 'template', roi, note: 'why' }],
    [text, 'ui_text', { type: 'ui_text', expected: 'Go', threshold: 0.7 }],
    [text, 'blank_screen', { type: 'blank_screen' }],
    [{ type: 'always' }, 'ocr', { type: 'ocr', match: 'exact' }],
    [undefined, 'ocr', { type: 'ocr', match: 'exact' }],
    [text, 'and', { type: 'and', all_of: [text] }],
    [{ type: 'always' }, 'or', { type: 'or', any_of: [{ type: 'ocr', match: 'exact' }] }],
    [{ type: 'and', all_of: [text], box_index: 0 }, 'or', { type: 'or', any_of: [text] }],
    [{ type: 'or', any_of: [{ type: 'blank_screen' }, text] }, 'ocr', text],
  ])('of the recognition %j to %s', (before, name, after) => {
    expect(change('recognition', before, name)).toEqual(after);
  });

  const tap = { type: 'click', params: { x: 1, y: 2, repeat: 3 } };
  it.each([
    [tap, 'key', { type: 'key', params: { keycode: 4, repeat: 3 } }],
    [tap, 'wait', { type: 'wait' }],
    [tap, 'launch_app', { type: 'custom', name: 'launch_app' }],
    [{ type: 'llm', text: 'Win' }, 'click', { type: 'click', target: 'recognized' }],
  ])('of the action %j to %s', (before, name, after) => {
    expect(change('action', before, name)).toEqual(after);
  });

  it('leaves the fields of a watchdog on the watchdog', () => {
    const after = change('watchdogs', { ...text, skip_to: 'Retry' }, 'and');
    expect(after).toEqual({ type: 'and', all_of: [text], skip_to: 'Retry' });
  });
});

describe('setting a field', () => {
  it.each([
    [{ defaults: { timeout_ms: 1 } }, ['defaults', 'timeout_ms'], undefined, {}],
    [
      { wait_still: { timeout_ms: 1 } },
      ['wait_still', 'timeout_ms'],
      undefined,
      { wait_still: {} },
    ],
    [{ finding: 'Old' }, ['finding', 'message'], 'New', { finding: 'New' }],
    [
      { finding: 'Old' },
      ['finding', 'severity'],
      'info',
      { finding: { message: 'Old', severity: 'info' } },
    ],
    [
      { nodes: { params: { next: [] } } },
      ['nodes', 'params', 'next'],
      undefined,
      { nodes: { params: {} } },
    ],
  ])('in %j at %j', (task, path, value, after) => {
    setField(task, path, value);
    expect(task).toEqual(after);
  });

  it('reads numbers as they are being typed', () => {
    const typed = ['0.', '.5', '-', '${wait}', ' '];
    expect(typed.map(readNumber)).toEqual([0, 0.5, '-', '${wait}', undefined]);
    expect(readNumbers('0.9，1, ')).toEqual([0.9, 1]);
  });
});
