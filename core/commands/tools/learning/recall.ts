import { lessonOf } from '../../../agent/learning/lesson.ts';
import type { Performed } from '../../../agent/screen/operator.ts';
import { messageOf } from '../../../base/errors.ts';
import type { DescribedScreen } from '../../../model/described-screen.ts';
import type { RecalledScreen } from '../../../model/memory.ts';
import type { Workspace } from '../../workspace.ts';
import { Memories } from './memories.ts';

/**
 * Adds `memory` to the screen and to each control that something is known of.
 * It never throws: trouble with the memory becomes one of the screen's `notes`.
 */
export async function recall(
  workspace: Workspace,
  screen: DescribedScreen,
  goal?: string,
): Promise<RecalledScreen> {
  if (screen.package === null) return screen;
  const memories = workspace.service(Memories);
  try {
    const recalled = (await memories.read(screen.package)).recall(screen, goal);
    const { trouble } = memories;
    memories.trouble = undefined;
    return trouble ? { ...recalled, notes: [...screen.notes, trouble] } : recalled;
  } catch (error) {
    const note = `The memory is left out until its file is mended: ${messageOf(error)}`;
    return { ...screen, notes: [...screen.notes, note] };
  }
}

/** Remembers what a step did. It writes in the background, and never throws. */
export function noteEffect(workspace: Workspace, performed: Performed): void {
  const lesson = lessonOf(performed);
  if (!lesson?.screen.package) return;
  const memories = workspace.service(Memories);
  memories
    .change(lesson.screen.package, (memory) => memory.observe(lesson))
    .catch((error: unknown) => {
      memories.trouble = `The last action was not remembered: ${messageOf(error)}`;
    });
}
