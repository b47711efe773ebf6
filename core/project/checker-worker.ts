import { readText } from '../base/files.ts';
import { serveJobs } from '../base/worker-server.ts';
import type { Problem } from '../model/problem.ts';
import { type Mentions, mentionsIn } from '../model/task/template-mentions.ts';
import { type Inspection, inspectTask } from './inspect-task.ts';
import type { Project } from './project.ts';
import { ProjectAssets } from './project-assets.ts';
import { TaskStore } from './task-store.ts';

interface TaskText {
  project: Project;
  file: string;
  text: string;
}

/** A worker serves one project, and keeps its decoded templates between jobs. */
let assets: ProjectAssets | undefined;

function storesOf(project: Project): { tasks: TaskStore; assets: ProjectAssets } {
  assets ??= new ProjectAssets(project);
  return { tasks: new TaskStore(project, assets), assets };
}

const jobs = {
  inspect(task: TaskText): Promise<Inspection> {
    const stores = storesOf(task.project);
    return inspectTask(task, stores.tasks, stores.assets);
  },

  /** What keeps a text from being saved, and its warnings. */
  async problems({ project, file, text }: TaskText): Promise<Problem[]> {
    const { problems, lint } = await storesOf(project).tasks.loadText(file, text);
    const advice = project.config.lint.strict ? lint : [];
    return [...problems, ...advice.map((each): Problem => ({ ...each, severity: 'error' }))];
  },

  async mentions(file: string): Promise<Mentions> {
    try {
      return mentionsIn(await readText(file));
    } catch {
      // Opening the task says what is wrong with it.
      return { templates: [], includes: [] };
    }
  },
};

export type CheckerJobs = typeof jobs;

serveJobs(jobs);
