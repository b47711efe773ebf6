import type { MenuItemConstructorOptions as Item } from 'electron';

const ENGLISH = {
  file: 'File',
  edit: 'Edit',
  run: 'Run',
  view: 'View',
  recent: 'Open Recent',
  'task.new': 'New Task…',
  'task.save': 'Save',
  'project.new': 'New Project…',
  'project.open': 'Open Folder…',
  'edit.undo': 'Undo',
  'edit.redo': 'Redo',
  'run.start': 'Run',
  'run.stop': 'Stop',
  'palette.open': 'Commands…',
};

const CHINESE: typeof ENGLISH = {
  file: '文件',
  edit: '编辑',
  run: '运行',
  view: '视图',
  recent: '最近打开',
  'task.new': '新建任务…',
  'task.save': '保存',
  'project.new': '新建项目…',
  'project.open': '打开文件夹…',
  'edit.undo': '撤销',
  'edit.redo': '重做',
  'run.start': '运行',
  'run.stop': '停止',
  'palette.open': '命令…',
};

const SEPARATOR: Item = { type: 'separator' };

export interface MenuOptions {
  locale: string;
  isMac: boolean;
  recent: string[];
  /** The page carries these out, since only it knows where the focus is. */
  onAction: (id: string) => void;
  onRecent: (folder: string) => void;
}

/** Ours replaces Electron's, which reloads on Ctrl+R and has its own idea of undo. */
export function menuTemplate({ locale, isMac, recent, onAction, onRecent }: MenuOptions): Item[] {
  const text = locale.startsWith('zh') ? CHINESE : ENGLISH;
  const action = (id: keyof typeof text, accelerator?: string): Item => ({
    id,
    label: text[id],
    accelerator,
    // The page owns the keys. The menu only shows them.
    registerAccelerator: false,
    click: () => onAction(id),
  });
  const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));
  const projects = recent.map((folder) => ({
    // A single & would mark an access key.
    label: folder.replaceAll('&', '&&'),
    click: () => onRecent(folder),
  }));

  const file = [
    action('task.new'),
    action('task.save', 'CmdOrCtrl+S'),
    SEPARATOR,
    action('project.new'),
    action('project.open'),
    { label: text.recent, enabled: projects.length > 0, submenu: projects },
    SEPARATOR,
    ...roles(isMac ? 'close' : 'quit'),
  ];
  const edit = [
    action('edit.undo', 'CmdOrCtrl+Z'),
    action('edit.redo', 'CmdOrCtrl+Shift+Z'),
    SEPARATOR,
    ...roles('cut', 'copy', 'paste', 'selectAll'),
  ];
  const view = [
    action('palette.open', 'CmdOrCtrl+K'),
    SEPARATOR,
    ...roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen', 'toggleDevTools'),
  ];
  return [
    ...(isMac ? roles('appMenu') : []),
    { label: text.file, submenu: file },
    { label: text.edit, submenu: edit },
    {
      label: text.run,
      submenu: [action('run.start', 'CmdOrCtrl+Enter'), action('run.stop', 'CmdOrCtrl+.')],
    },
    { label: text.view, submenu: view },
    ...(isMac ? roles('windowMenu') : []),
  ];
}
