import { aDevice } from '../../devices/device-argument.ts';
import { listControls, uiDump } from '../../devices/screen-commands.ts';
import { withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { classifyScene } from './scene.ts';
import { screenshot, screenshotMarked } from './screenshots.ts';
import { detectObjects, findTemplateTool, findText, ocr } from './searches.ts';
import { captureTemplate, listTemplates } from './templates.ts';
import { tryRecognition } from './try-recognition.ts';
import { listYoloClasses } from './yolo-classes.ts';

export const PERCEPTION_TOOLS = {
  screenshot,
  screenshot_marked: screenshotMarked,
  ui_dump: defineTool({
    summary: uiDump.summary,
    effect: 'read',
    failure: 'error',
    input: aDevice,
    output: uiDump.output.shape.controls,
    run: ({ device_id }, call) =>
      withSeat(call, device_id, ({ open }) => listControls(open.device, call.signal)),
  }),
  ocr,
  find_text: findText,
  find_template: findTemplateTool,
  list_templates: listTemplates,
  capture_template: captureTemplate,
  detect_objects: detectObjects,
  list_yolo_classes: listYoloClasses,
  classify_scene: classifyScene,
  try_recognition: tryRecognition,
};
