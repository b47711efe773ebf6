import { announcementFile, readAnnouncement } from '../../core/commands/connection/announcement.ts';
import type { Workspace } from '../../core/commands/workspace.ts';
import type { WorkbenchLink } from './workbench-link.ts';

/** Finds the workbench that is open on a project, which may come and go. */
export class WorkbenchFinder {
  #known: { key: string; link: Promise<WorkbenchLink | undefined> } | undefined;

  private constructor(private readonly file: string | undefined) {}

  /** A workbench would act in earnest, and with only the trust that it has itself. */
  static async of(workspace: Workspace): Promise<WorkbenchFinder> {
    const isOwnWay = workspace.isDryRun || workspace.project.isTrustedNow;
    return new WorkbenchFinder(isOwnWay ? undefined : await announcementFile(workspace));
  }

  async find(): Promise<WorkbenchLink | undefined> {
    const announcement = this.file === undefined ? undefined : readAnnouncement(this.file);
    if (!announcement) return undefined;
    const key = JSON.stringify(announcement);
    if (this.#known?.key !== key) {
      this.close();
      const link = import('./workbench-link.ts').then(({ WorkbenchLink }) =>
        WorkbenchLink.open(announcement),
      );
      this.#known = { key, link };
    }
    const link = await this.#known.link;
    if (link?.isOpen !== false) return link;
    this.#known = undefined;
    return this.find();
  }

  close(): void {
    void this.#known?.link.then((link) => link?.close());
  }
}
