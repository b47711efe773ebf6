import { unwatchFile, watchFile } from 'node:fs';
import { assertAllowed, type Rules } from '../device/adb/request-guard.ts';
import { DEFAULT_POLICY, type Policy, type Subject } from '../model/policy.ts';
import { settingsFile } from '../project/user-settings.ts';
import type { Call } from './command.ts';
import type { Service, Workspace } from './workspace.ts';

const WATCH_MS = 500;

/** The policy that devices are held to. It follows the user's settings while a project is open. */
class LiveRules implements Rules, Service {
  policy = DEFAULT_POLICY;
  readonly #file = settingsFile();
  // While the file is broken, as in the middle of an edit, the last policy stands.
  readonly #onChange = (): void => void this.refresh().catch(() => {});

  constructor(private readonly workspace: Workspace) {
    watchFile(this.#file, { persistent: false, interval: WATCH_MS }, this.#onChange);
  }

  get isDryRun(): boolean {
    return this.workspace.isDryRun;
  }

  async refresh(): Promise<void> {
    const { allowLists, dataWays = [] } = await this.workspace.settings();
    const lists = [
      { ...allowLists, source: "the user's settings" },
      { ...this.workspace.project.config.policy, source: "the project's config.yaml" },
    ];
    this.policy = { lists: lists.filter(({ packages, keys }) => packages ?? keys), dataWays };
  }

  close(): void {
    unwatchFile(this.#file, this.#onChange);
  }
}

export async function rulesOf(workspace: Workspace): Promise<Rules> {
  const rules = workspace.service(LiveRules);
  await rules.refresh();
  return rules;
}

export async function policyOf({ workspace }: Pick<Call, 'workspace'>): Promise<Policy> {
  return (await rulesOf(workspace)).policy;
}

/** Throws 'refused' where the device layer would, without a device: `permit(call, {key: 4})`. */
export async function permit(call: Pick<Call, 'workspace'>, ...subjects: Subject[]): Promise<void> {
  assertAllowed(await policyOf(call), ...subjects);
}
