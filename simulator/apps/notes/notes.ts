import type { App, AppHost, Size } from '../app.ts';
import { fill, MARGIN, Material } from '../native/material.ts';
import { NativeProcess, type TextBox } from '../native/native-process.ts';
import type { Bounds, Widget } from '../system/system-screen.ts';

const PACKAGE = 'dev.playproof.notes';
const ACCENT = '#b4600f';
const ui = new Material(PACKAGE, ACCENT);

const WORDS = {
  en: {
    notes: 'Notes',
    add: 'New note',
    edit: 'Edit note',
    title: 'Title',
    body: 'Write here',
    save: 'Save',
    more: 'More options',
    remove: 'Delete',
    share: 'Share',
  },
  zh: {
    notes: '便签',
    add: '新建便签',
    edit: '编辑便签',
    title: '标题',
    body: '在此输入',
    save: '保存',
    more: '更多选项',
    remove: '删除',
    share: '分享',
  },
};

interface Note {
  title: string;
  body: string;
}

interface Draft {
  title: TextBox;
  body: TextBox;
  /** The note that it will replace. */
  of?: Note;
}

const FIRST_NOTES: Note[] = [
  { title: 'Shopping list (old)', body: 'Candles, rope' },
  { title: 'Shopping list', body: 'Tea, rice, lamp oil' },
  { title: 'Ferry times', body: 'Leaves at 7:40 and 16:10' },
];

export const NOTES: App = {
  packageName: PACKAGE,
  activity: '.MainActivity',
  versionName: '1.0.0',
  versionCode: 1,
  label: { en: WORDS.en.notes, zh: WORDS.zh.notes },
  isNative: true,
  drawIcon(canvas, size) {
    canvas.scale(size / 56, size / 56);
    fill(canvas, '#f0a23c', [0, 0, 56, 56], 0);
    for (const [line, right] of [43, 43, 32].entries()) {
      fill(canvas, '#ffffff', [13, 16 + line * 10, right, 20 + line * 10], 2);
    }
  },
  start: (host) => new NotesProcess(host),
};

class NotesProcess extends NativeProcess {
  readonly #words: (typeof WORDS)['en'];
  #notes = FIRST_NOTES;
  #draft: Draft | undefined;
  #menuOf: Note | undefined;

  constructor(host: AppHost) {
    super(host, 'Notes');
    this.#words = WORDS[host.language];
  }

  protected layout(screen: Size): Widget[] {
    if (this.#draft) return [this.#editor(screen, this.#draft)];
    const page = this.#overview(screen);
    return [this.#menuOf ? this.#menu(page, this.#menuOf) : page];
  }

  protected enter(): void {
    if (this.focus) this.focus = this.#draft?.body;
  }

  protected back(): void {
    if (!this.#draft && !this.#menuOf) this.host.finish();
    this.#showOverview();
  }

  #showOverview(): void {
    this.#draft = undefined;
    this.#menuOf = undefined;
    this.focus = undefined;
  }

  #overview(screen: Size): Widget {
    const { width, height } = screen;
    const { notes, add, more } = this.#words;
    const entries = this.#notes.map((note) => ({
      title: note.title,
      subtitle: note.body,
      onTap: () => this.#edit(note),
      menu: { label: more, onTap: () => (this.#menuOf = note) },
    }));
    const [list, scrolled] = ui.list(entries, this.scrolled, [0, 88, width, height - 76]);
    this.scrolled = scrolled;
    const button = ui.button('add', { label: add, onTap: () => this.#edit() }, corner(screen));
    return ui.page(screen, notes, [list, button]);
  }

  #editor(screen: Size, draft: Draft): Widget {
    const words = this.#words;
    const field = (id: 'title' | 'body', top: number, bottom: number): Widget => {
      const hint = { label: words[id], onTap: () => (this.focus = draft[id]) };
      const bounds: Bounds = [MARGIN, top, screen.width - MARGIN, bottom];
      return ui.field(id, hint, draft[id].value, this.focus === draft[id], bounds);
    };
    const onTap = draft.title.value.trim() === '' ? undefined : () => this.#save(draft);
    return ui.page(screen, words.edit, [
      field('title', 96, 140),
      field('body', 152, screen.height - 84),
      ui.button('save', { label: words.save, onTap }, corner(screen)),
    ]);
  }

  #menu(page: Widget, note: Note): Widget {
    const remove = (): void => {
      this.#notes = this.#notes.filter((each) => each !== note);
      this.log(`deleted: ${note.title}`);
      this.#showOverview();
    };
    const choices = [
      { label: this.#words.remove, onTap: remove },
      { label: this.#words.share, onTap: undefined },
    ];
    return ui.sheet(page, note.title, choices, () => this.#showOverview());
  }

  #edit(note?: Note): void {
    this.#draft = {
      title: { value: note?.title ?? '' },
      body: { value: note?.body ?? '' },
      of: note,
    };
    this.mayWedge();
  }

  #save({ title, body, of }: Draft): void {
    const others = this.#notes.filter((note) => note !== of);
    this.#notes = [{ title: title.value, body: body.value }, ...others];
    this.scrolled = 0;
    this.log(`saved: ${title.value}`);
    this.#showOverview();
  }
}

function corner({ width, height }: Size): Bounds {
  return [width - 136, height - 70, width - MARGIN, height - 28];
}
