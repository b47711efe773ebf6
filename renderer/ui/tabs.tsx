import './controls.css';
import { Tabs as RadixTabs } from 'radix-ui';
import type { ReactNode } from 'react';

export interface Tab<Id extends string> {
  id: Id;
  label: string;
  count?: number;
  content: ReactNode;
  /** Stays rendered while it is hidden, so that it keeps its state. */
  persistent?: boolean;
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: Tab<Id>[];
  current: Id;
  onChange: (id: Id) => void;
  /** Shown at the far end of the row of tabs. */
  tools?: ReactNode;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  current,
  onChange,
  tools,
}: TabsProps<Id>): ReactNode {
  return (
    <RadixTabs.Root className="pane" value={current} onValueChange={(id) => onChange(id as Id)}>
      <div className="toolbar">
        <RadixTabs.List className="tab-list grow" aria-label={label}>
          {tabs.map((tab) => (
            <RadixTabs.Trigger key={tab.id} className="tab" value={tab.id}>
              {tab.label}
              {Boolean(tab.count) && <span className="count">{tab.count}</span>}
            </RadixTabs.Trigger>
          ))}
        </RadixTabs.List>
        {tools}
      </div>
      {tabs.map(({ id, content, persistent }) => (
        <RadixTabs.Content
          key={id}
          className="tab-panel"
          value={id}
          tabIndex={-1}
          forceMount={persistent || undefined}
        >
          {content}
        </RadixTabs.Content>
      ))}
    </RadixTabs.Root>
  );
}
