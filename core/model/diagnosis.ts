import { z } from 'zod';
import { boxSchema } from './sighting.ts';

/** What each cause of a miss is called, in English and in Chinese, wherever it is shown. */
export const CAUSE_NAMES = {
  below_threshold: ['Below its threshold', '低于阈值'],
  outside_roi: ['Outside its ROI', '在 ROI 之外'],
  text_differs: ['Text read differently', '读到的文字不同'],
  dimmed_or_covered: ['Dimmed or covered', '变暗或被遮挡'],
  other_resolution: ['Another resolution', '分辨率不同'],
  other_app: ['Another app in front', '前台是其他应用'],
  wedged_input: ['Input had no effect', '输入没有效果'],
  device_problem: ['Device problem', '设备问题'],
  still_there: ['Still there', '仍未消失'],
  unusable: ['Could not be looked for', '无法查找'],
  absent: ['Not on the screen', '不在画面上'],
} as const satisfies Record<string, [english: string, chinese: string]>;

export type Cause = keyof typeof CAUSE_NAMES;

/** Why one node was not recognised. */
export const diagnosisSchema = z.object({
  node: z.string(),
  cause: z.enum(Object.keys(CAUSE_NAMES) as Cause[]),
  message: z.string(),
  /** What came nearest: its place in device pixels, its score, and the text that was read there. */
  box: boxSchema.optional(),
  score: z.number().optional(),
  text: z.string().optional(),
  /** The template that was sought. */
  template: z.string().optional(),
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;

/** Whether the anchor looks out of date. With the other causes, the game or the phone is at fault. */
export function blamesAnchor(cause: Cause): boolean {
  return ['below_threshold', 'outside_roi', 'text_differs', 'other_resolution'].includes(cause);
}

/** Whether a repair is worth looking for. Past frames can show what one frame alone does not. */
export function mayBeMended(cause: Cause): boolean {
  return blamesAnchor(cause) || cause === 'absent' || cause === 'dimmed_or_covered';
}
