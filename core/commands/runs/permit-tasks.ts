import { PlayproofError } from '../../base/errors.ts';
import { objectionTo } from '../../model/policy.ts';
import { restoresAppData, subjectsOf } from '../../model/task/subjects.ts';
import type { Task } from '../../model/task/task.ts';
import type { Call } from '../command.ts';
import { objectionToAppData } from '../devices/app-data.ts';
import { policyOf } from '../policy.ts';

/** Refuses, before its first step, a task that the device layer would stop halfway. */
export async function permitTasks(tasks: Task[], call: Call): Promise<void> {
  const policy = await policyOf(call);
  for (const task of new Set(tasks)) {
    const refuse = (reason: string): PlayproofError =>
      new PlayproofError('refused', `The task "${task.name}" was not started. ${reason}`);
    for (const { place, subject } of subjectsOf(task)) {
      const objection = objectionTo(subject, policy);
      if (objection) throw refuse(`In ${place}: ${objection}`);
    }
    const objection = restoresAppData(task) && objectionToAppData(policy, call);
    if (objection) throw refuse(`It restores app data. ${objection}`);
  }
}
