import { isWithin } from './slot.ts';

/** Moves the focus to the field at a problem's path, or the nearest around it, once it is drawn. */
export function showField(path: string): void {
  requestAnimationFrame(() => {
    const fields = [...document.querySelectorAll<HTMLElement>('.inspector [data-path]')];
    const innermost = fields.findLast((field) => isWithin(path, field.dataset.path ?? ''));
    innermost?.scrollIntoView({ block: 'nearest' });
    innermost?.querySelector<HTMLElement>('input, select')?.focus();
  });
}
