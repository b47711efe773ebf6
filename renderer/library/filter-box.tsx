import type { ReactNode } from 'react';
import { messages } from '../ui/messages.ts';

const text = messages({ filter: ['Filter', '筛选'] });

interface FilterBoxProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function FilterBox({ label, value, onChange }: FilterBoxProps): ReactNode {
  return (
    <input
      type="search"
      className="input"
      aria-label={label}
      placeholder={text.filter}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function passesFilter(name: string, filter: string): boolean {
  return name.toLowerCase().includes(filter.trim().toLowerCase());
}
