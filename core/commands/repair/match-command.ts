import { z } from 'zod';
import { nonEmpty } from '../../model/fields.ts';
import { boxSchema } from '../../model/sighting.ts';
import { stepLabels, UNREACHED } from '../../model/task/step-labels.ts';
import { invalidFile } from '../../project/json-file.ts';
import { taskText } from '../authoring/editing-commands.ts';
import { defineCommand } from '../command.ts';
import { filesOf } from '../confined-files.ts';
import { deviceId } from '../devices/device-argument.ts';
import { withLook } from '../live/with-look.ts';

const nodeMatchSchema = z.object({
  node: z.string(),
  label: z.string(),
  hit: z.boolean(),
  score: z.number(),
  box: boxSchema.optional(),
  reason: z.string().optional(),
});

export const matchNodes = defineCommand({
  summary: "Tell which of a task's nodes match the screen, and why each of the others does not.",
  effect: 'read',
  input: z.strictObject({
    task: nonEmpty.max(1000),
    text: taskText.optional(),
    params: z.record(z.string(), z.string()).default({}),
    picture_id: nonEmpty.optional(),
    device_id: deviceId,
  }),
  /** Hits first, then the nearest misses. Nodes that recognise nothing are left out. */
  output: z.object({ nodes: z.array(nodeMatchSchema) }),
  async run({ task: name, text, params, ...source }, call) {
    const { tasks } = filesOf(call);
    const file = tasks.find(name);
    const { task, problems } = await (text === undefined
      ? tasks.load(file, params)
      : tasks.loadText(file, text, params));
    if (!task) throw invalidFile(problems);
    const labels = stepLabels(task);
    const nodes: z.infer<typeof nodeMatchSchema>[] = [];
    await withLook({ ...source, screen: task.screen }, call, async (look) => {
      for (const { name: node, recognition } of task.nodes.values()) {
        if (recognition.type === 'always') continue;
        const sighting = await look.recognize(recognition);
        const { score, bbox } = sighting.hit ?? sighting.miss;
        const reason = sighting.hit ? undefined : sighting.miss.reason;
        const label = labels.get(node) ?? UNREACHED;
        nodes.push({ node, label, hit: sighting.hit !== null, score, box: bbox, reason });
      }
    });
    return {
      nodes: nodes.sort((a, b) => Number(b.hit) - Number(a.hit) || (a.hit ? 0 : b.score - a.score)),
    };
  },
});
