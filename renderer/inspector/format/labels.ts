// The task format in a tester's words, in English and Chinese. A field is looked up as
// "owner.key" and then as "key"; its owner is its type, or else the field that holds it.

type Words = Record<string, [en: string, zh: string]>;

export const FIELD_LABELS: Words = {
  entry: ['First step', '起始步骤'],
  nodes: ['Steps', '步骤'],
  package: ['App package', '应用包名'],
  screen: ['Screen it was drawn on', '绘制时的屏幕尺寸'],
  on_finding: ['After a bug or crash, go to', '发现问题或崩溃后转到'],
  description: ['Notes', '备注'],
  defaults: ['Timing of every step', '所有步骤的时间设置'],
  'task.params': ['Parameters', '参数'],
  includes: ['Included files', '引用的文件'],
  on_conflict: ['When two files share a step name', '两个文件中步骤重名时'],
  back_fallback: ['Press Back when stuck', '卡住时按返回键'],
  max_steps: ['Most steps in a run', '单次运行最多步数'],
  schema_version: ['Format version', '格式版本'],
  watchdogs: ['Watchdogs', '看门狗'],
  popups: ['Popups', '弹窗'],
  budgets: ['Performance budgets', '性能预算'],
  min_fps: ['Lowest frame rate (FPS)', '最低帧率（FPS）'],
  max_long_frames: ['Most long frames in a run', '单次运行最多长帧数'],
  max_memory_mb: ['Most memory (MB)', '内存上限（MB）'],
  max_memory_growth_mb: ['Most memory growth (MB)', '内存增长上限（MB）'],
  max_cpu_percent: ['Most CPU (% of one core)', 'CPU 上限（单核 %）'],
  max_temperature_c: ['Highest temperature (°C)', '最高温度（°C）'],

  recognition: ['Look for', '查找'],
  action: ['Action', '动作'],
  next: ['Next steps', '后续步骤'],
  on_timeout: ['If this step never shows, go to', '此步骤始终未出现时转到'],
  timeout_ms: ['Wait for it up to (ms)', '最长等待（毫秒）'],
  poll_interval_ms: ['Look again at least every (ms)', '最长查看间隔（毫秒）'],
  post_delay_ms: ['Pause after acting (ms)', '动作后暂停（毫秒）'],
  wait_still: ['Then wait for a still screen', '然后等待画面静止'],
  'wait_still.timeout_ms': ['Give up after (ms)', '放弃等待前的时间（毫秒）'],
  'wait_still.interval_ms': ['Still for (ms)', '静止时长（毫秒）'],
  'wait_still.threshold': ['Change allowed (0 to 1)', '允许的变化（0 到 1）'],
  may_exit: ['The app may quit after this step', '此步骤后应用可能退出'],
  finding: ['Finding', '发现'],
  'finding.message': ['Report a finding on reaching it', '到达此步骤时报告发现'],
  step: ['Your own step number', '自定义步骤编号'],

  expected: ['Text', '文字'],
  'scene.expected': ['Scene', '场景'],
  match: ['Match', '匹配方式'],
  threshold: ['Lowest score (0 to 1)', '最低得分（0 到 1）'],
  'blank_screen.threshold': ['Most variation in grey (0 to 255)', '最大灰度偏差（0 到 255）'],
  roi: ['Search area', '查找区域'],
  template: ['Template', '模板'],
  scales: ['Sizes to try, such as 0.9, 1, 1.1', '尝试的缩放比例，如 0.9, 1, 1.1'],
  grayscale: ['Compare in grey', '按灰度比较'],
  match_color: ['Refuse it when dimmed or greyed', '变暗或变灰时不算命中'],
  min_matches: ['Fewest matching points', '最少匹配点数'],
  ratio: ['Distinctness ratio (0 to 1)', '区分度比率（0 到 1）'],
  label: ['Object', '物体'],
  model: ['Model', '模型'],
  conf: ['Lowest confidence (0 to 1)', '最低置信度（0 到 1）'],
  min_conf: ['Lowest confidence (0 to 1)', '最低置信度（0 到 1）'],
  all_of: ['All of these', '以下全部'],
  any_of: ['Any of these', '以下任一'],
  box_index: ['Act on', '动作作用于'],

  severity: ['Severity', '严重程度'],
  message: ['Message in the report', '报告中的消息'],
  skip_to: ['Then go to', '然后转到'],
  fail_task: ['Fail the run', '使运行失败'],
  'popups.name': ['Popup name', '弹窗名称'],
  confirm: ['Only if something else shows too', '仅当另一内容同时出现'],

  params: ['Details', '详细设置'],
  target: ['Tap what was recognised', '点击识别到的位置'],
  x: ['X', 'X'],
  y: ['Y', 'Y'],
  x1: ['From X', '起点 X'],
  y1: ['From Y', '起点 Y'],
  x2: ['To X', '终点 X'],
  y2: ['To Y', '终点 Y'],
  duration_ms: ['Duration (ms)', '时长（毫秒）'],
  'input_text.text': ['Text to type', '要输入的文字'],
  'agent.text': ['Instruction', '指令'],
  keycode: ['Key code', '键码'],
  repeat: ['Times to do it', '执行次数'],
  repeat_delay_ms: ['Pause between times (ms)', '每次之间暂停（毫秒）'],
  repeat_wait_freezes_ms: ['Await stillness between, up to (ms)', '每次之间最长等待静止（毫秒）'],
  frames: ['Frames', '帧'],
  delay_ms: ['Delay before it (ms)', '此帧前的延迟（毫秒）'],
  pointers: ['Fingers down', '按下的手指'],
  'pointers.id': ['Finger number', '手指编号'],
  pinch: ['Pinch', '双指缩放'],
  cx: ['Centre X', '中心 X'],
  cy: ['Centre Y', '中心 Y'],
  start_gap: ['Fingers start this far from the centre', '手指起始时距中心'],
  end_gap: ['Fingers end this far from the centre', '手指结束时距中心'],
  steps: ['Moves', '移动次数'],
  frame_delay_ms: ['Time for each move (ms)', '每次移动的时间（毫秒）'],
  force_stop: ['Close it first', '先关闭应用'],
  settle_ms: ['Time to start (ms)', '启动等待（毫秒）'],
};

export const FIELD_HINTS: Words = {
  keycode: ['3 Home, 4 Back, 66 Enter, 67 Delete', '3 主页，4 返回，66 回车，67 删除'],
  'task.params': ['Write ${name} in any field to use one.', '在任意字段中写 ${名称} 即可使用。'],
  includes: [
    'Paths in the task folder, as common/boot.json.',
    '任务目录中的路径，如 common/boot.json。',
  ],
  watchdogs: ['Things that are a bug if they ever show.', '一旦出现即为缺陷的内容。'],
  popups: ['Harmless things to dismiss when they show.', '出现时需要关闭的无害内容。'],
  budgets: ['Going past one is a bug. Empty means no limit.', '超出即为缺陷。留空表示不限。'],
  next: ['The first of these to show comes next.', '其中最先出现的成为下一步。'],
  frames: [
    'Each lists every finger that is down. Frames replace a pinch.',
    '每帧列出所有按下的手指。有帧时不执行双指缩放。',
  ],
};

/** What stands in for a field that is empty, where the schema has no default. */
export const FIELD_PLACEHOLDERS: Words = {
  'task.package': ['Inferred', '自动推断'],
  max_steps: ['As in the settings', '依照设置'],
  back_fallback: ['As in the settings', '依照设置'],
  'drag.duration_ms': ['As in the settings', '依照设置'],
  on_timeout: ['Nowhere: try Back, then fail', '无：先按返回键，再失败'],
};

/** One item of each list. */
export const ITEM_LABELS: Words = {
  next: ['Next step', '后续步骤'],
  scales: ['Size', '比例'],
  includes: ['File', '文件'],
  watchdogs: ['Watchdog', '看门狗'],
  popups: ['Popup', '弹窗'],
  all_of: ['Condition', '条件'],
  any_of: ['Condition', '条件'],
  frames: ['Frame', '帧'],
  pointers: ['Finger', '手指'],
};

/** Types, and the values of fields that offer a choice. */
export const CHOICE_LABELS: Words = {
  always: ['Nothing: go at once', '无：立即执行'],
  ocr: ['Text in the picture', '画面中的文字'],
  ui_text: ['Text of an Android control', 'Android 控件的文字'],
  template: ['An image', '图像'],
  feature: ['Image features (unavailable)', '图像特征（暂不可用）'],
  yolo: ['An object (unavailable)', '物体（暂不可用）'],
  scene: ['A scene (unavailable)', '场景（暂不可用）'],
  blank_screen: ['A blank screen', '空白画面'],
  and: ['All of several things', '同时满足多个条件'],
  or: ['Any of several things', '满足任一条件'],

  click: ['Tap', '点击'],
  drag: ['Swipe', '滑动'],
  input_text: ['Type text', '输入文字'],
  key: ['Press a key', '按键'],
  wait: ['Wait', '等待'],
  gesture: ['Pinch or gesture', '缩放或手势'],
  none: ['Do nothing', '不操作'],
  agent: ['Hand over to an agent', '交给智能体'],
  launch_app: ['Launch an app', '启动应用'],

  exact: ['Exactly', '完全一致'],
  contains: ['Contains it', '包含'],
  fuzzy: ['Similar text', '相似文字'],
  regex: ['Regular expression', '正则表达式'],
  info: ['Info', '信息'],
  warning: ['Warning', '警告'],
  error: ['Error', '错误'],
  critical: ['Critical', '严重'],
  strict: ['It is an error', '视为错误'],
  overwrite: ['The later one wins', '以后者为准'],
};

/** The name under which a table has words for a field. */
export function entryFor(table: Words, { owner, key }: { owner: string; key: string }): string {
  const specific = `${owner}.${key}`;
  return specific in table ? specific : key;
}
