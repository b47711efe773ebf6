import './runs.css';
import type { ReactNode } from 'react';
import type { InputOf } from '../../core/commands/table.ts';
import { SEVERITIES } from '../../core/model/finding.ts';
import { runReportSchema } from '../../core/model/run-result.ts';
import { messages } from '../ui/messages.ts';
import { severityNames } from '../ui/severity-icon.tsx';
import { Choice } from './choice.tsx';
import { statusNames } from './verdict.tsx';

export const filterText = messages({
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
      <Choice
        label={filterText.task}
        any={filterText.anyTask}
        options={tasks}
        value={filter.task}
        onChange={(task) => onChange({ ...filter, task })}
      />
      <Choice
        label={filterText.device}
        any={filterText.anyDevice}
        options={devices}
        value={filter.device}
        onChange={(device) => onChange({ ...filter, device })}
      />
      <Choice
        label={filterText.status}
        any={filterText.anyStatus}
        options={runReportSchema.shape.status.options}
        nameOf={(status) => statusNames[status]}
        value={filter.status}
        onChange={(status) => onChange({ ...filter, status })}
      />
      <Choice
        label={filterText.severity}
        any={filterText.anySeverity}
        options={SEVERITIES}
        nameOf={(severity) => filterText.atLeast(severityNames[severity])}
        value={filter.severity}
        onChange={(severity) => onChange({ ...filter, severity })}
      />
    </div>
  );
}
