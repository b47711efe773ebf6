import './runs.css';
import type { ReactNode } from 'react';
import type { InputOf } from '../../core/commands/table.ts';
import { SEVERITIES, type Severity } from '../../core/model/finding.ts';
import { runReportSchema } from '../../core/model/run-result.ts';
import { messages } from '../ui/messages.ts';
import { severityNames } from '../ui/severity-icon.tsx';
import { Choice } from './choice.tsx';
import { statusNames } from './verdict.tsx';

const text = messages({
  task: ['Task', '任务'],
  device: ['Device', '设备'],
  status: ['Status', '状态'],
  severity: ['Severity', '严重程度'],
  anyTask: ['Any task', '所有任务'],
  anyDevice: ['Any device', '所有设备'],
  anyStatus: ['Any status', '所有状态'],
  anySeverity: ['Any level', '所有级别'],
  atLeast: [(name: string) => `${name} or worse`, (name: string) => `${name}及以上`],
});

export type RunFilter = Omit<InputOf<'run.list'>, 'limit'>;

interface RunFiltersProps {
  filter: RunFilter;
  tasks: string[];
  devices: string[];
  onChange: (filter: RunFilter) => void;
}

export function RunFilters({ filter, tasks, devices, onChange }: RunFiltersProps): ReactNode {
  return (
    <div className="toolbar run-filters">
      <TaskChoice
        tasks={tasks}
        value={filter.task}
        onChange={(task) => onChange({ ...filter, task })}
      />
      <Choice
        label={text.device}
        any={text.anyDevice}
        options={devices}
        value={filter.device}
        onChange={(device) => onChange({ ...filter, device })}
      />
      <Choice
        label={text.status}
        any={text.anyStatus}
        options={runReportSchema.shape.status.options}
        nameOf={(status) => statusNames[status]}
        value={filter.status}
        onChange={(status) => onChange({ ...filter, status })}
      />
      <SeverityChoice
        value={filter.severity}
        onChange={(severity) => onChange({ ...filter, severity })}
      />
    </div>
  );
}

interface FilterProps<Value> {
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

export function TaskChoice({
  tasks,
  ...filter
}: FilterProps<string> & { tasks: string[] }): ReactNode {
  return <Choice label={text.task} any={text.anyTask} options={tasks} {...filter} />;
}

export function SeverityChoice(filter: FilterProps<Severity>): ReactNode {
  return (
    <Choice
      label={text.severity}
      any={text.anySeverity}
      options={SEVERITIES}
      nameOf={(severity) => text.atLeast(severityNames[severity])}
      {...filter}
    />
  );
}
