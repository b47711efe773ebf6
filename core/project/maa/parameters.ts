const CHOICE = ['order_by', 'index'];
const TARGET = ['target', 'target_offset', 'contact', 'pressure'];

/** The fields that MaaFramework reads only for some types of recognition or action. */
const PARAMETERS = new Map([
  ['TemplateMatch', ['template', 'threshold', 'method', 'green_mask', ...CHOICE]],
  ['FeatureMatch', ['template', 'count', 'ratio', 'detector', 'green_mask', ...CHOICE]],
  ['OCR', ['expected', 'replace', 'threshold', 'only_rec', 'model', 'color_filter', ...CHOICE]],
  ['ColorMatch', ['lower', 'upper', 'method', 'count', 'connected', ...CHOICE]],
  ['NeuralNetworkDetect', ['model', 'expected', 'labels', 'threshold', ...CHOICE]],
  ['And', ['all_of', 'box_index']],
  ['Or', ['any_of']],
  ['Click', TARGET],
  ['LongPress', ['duration', ...TARGET]],
  ['Swipe', ['begin', 'begin_offset', 'end', 'end_offset', 'duration', 'end_hold', 'contact']],
  ['ClickKey', ['key']],
  ['InputText', ['input_text']],
  ['StartApp', ['package']],
  ['StopApp', ['package']],
]);
const ALL = new Set([...PARAMETERS.values()].flat());

export function isParameter(key: string): boolean {
  return ALL.has(key);
}

export function isParameterOf(type: string, key: string): boolean {
  return PARAMETERS.get(type)?.includes(key) ?? false;
}
