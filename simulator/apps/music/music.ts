import type { App, AppHost, Playback, Size } from '../app.ts';
import { fill, type ListEntry, MARGIN, Material } from '../native/material.ts';
import { NativeProcess, type TextBox } from '../native/native-process.ts';
import type { Widget } from '../system/system-screen.ts';
import { searchSongs, type Song, SONGS } from './songs.ts';

const PACKAGE = 'dev.playproof.music';
const ACCENT = '#5b4bc4';
const ui = new Material(PACKAGE, ACCENT);

const WORDS = {
  en: {
    music: 'Music',
    search: 'Search songs',
    none: 'No results',
    more: 'More options',
    play: 'Play',
    pause: 'Pause',
    queue: 'Add to queue',
    queued: 'In the queue',
    download: 'Download',
  },
  zh: {
    music: '音乐',
    search: '搜索歌曲',
    none: '没有结果',
    more: '更多选项',
    play: '播放',
    pause: '暂停',
    queue: '加入队列',
    queued: '已在队列中',
    download: '下载',
  },
};

export const MUSIC: App = {
  packageName: PACKAGE,
  activity: '.MainActivity',
  versionName: '1.0.0',
  versionCode: 1,
  label: { en: WORDS.en.music, zh: WORDS.zh.music },
  isNative: true,
  drawIcon(canvas, size) {
    canvas.scale(size / 56, size / 56);
    fill(canvas, ACCENT, [0, 0, 56, 56], 0);
    for (const [bar, half] of [6, 14, 9, 12].entries()) {
      fill(canvas, '#ffffff', [12 + bar * 9, 28 - half, 17 + bar * 9, 28 + half], 2.5);
    }
  },
  start: (host) => new MusicProcess(host),
};

class MusicProcess extends NativeProcess {
  playback: Playback | undefined;
  readonly #words: (typeof WORDS)['en'];
  readonly #query: TextBox = { value: '' };
  readonly #queue = new Set<Song>();
  #results = SONGS;
  #menuOf: Song | undefined;

  constructor(host: AppHost) {
    super(host, 'Music');
    this.#words = WORDS[host.language];
  }

  protected layout(screen: Size): Widget[] {
    const { width, height } = screen;
    const words = this.#words;
    const search = { label: words.search, onTap: () => (this.focus = this.#query) };
    const entries = this.#results.map((song) => this.#entryOf(song));
    const [list, scrolled] = ui.list(entries, this.scrolled, [0, 142, width, height - 76]);
    this.scrolled = scrolled;
    const page = ui.page(screen, words.music, [
      ui.field('search', search, this.#query.value, this.focus !== undefined, [
        MARGIN,
        92,
        width - MARGIN,
        136,
      ]),
      entries.length > 0 ? list : ui.label('empty', words.none, [2 * MARGIN, 160, width, 190]),
      ...this.#player(screen),
    ]);
    return [this.#menuOf ? this.#menu(page, this.#menuOf) : page];
  }

  protected enter(): void {
    if (!this.focus) return;
    this.#search(this.#query.value);
    this.log(`search: ${this.#query.value}`);
    this.mayWedge();
  }

  protected back(): void {
    if (this.#menuOf) this.#menuOf = undefined;
    else if (this.focus || this.#query.value) this.#search('');
    else this.host.finish();
  }

  #search(query: string): void {
    this.#query.value = query;
    this.#results = searchSongs(query);
    this.focus = undefined;
    this.scrolled = 0;
  }

  #entryOf(song: Song): ListEntry {
    const { more, queued } = this.#words;
    return {
      title: song.title,
      subtitle: this.#queue.has(song) ? `${song.artist} · ${queued}` : song.artist,
      onTap: song.isUnavailable ? undefined : () => this.#play(song),
      menu: { label: more, onTap: () => (this.#menuOf = song) },
    };
  }

  #player({ width, height }: Size): Widget[] {
    const { playback } = this;
    if (!playback) return [];
    const top = height - 74;
    const toggle = {
      label: playback.isPlaying ? this.#words.pause : this.#words.play,
      onTap: () => (playback.isPlaying = !playback.isPlaying),
    };
    return [
      ui.card(
        'player',
        [8, top, width - 8, top + 56],
        [
          ui.label('now_title', playback.title, [24, top + 7, width - 112, top + 29]),
          ui.label('now_artist', playback.artist, [24, top + 29, width - 112, top + 48], 12),
          ui.button('toggle', toggle, [width - 104, top + 9, width - 20, top + 47]),
        ],
      ),
    ];
  }

  #menu(page: Widget, song: Song): Widget {
    const { play, queue, download } = this.#words;
    const close = (): void => (this.#menuOf = undefined);
    const enqueue = (): void => {
      this.#queue.add(song);
      this.log(`queued: ${song.title}, ${song.artist}`);
      close();
    };
    const choices = [
      { label: play, onTap: song.isUnavailable ? undefined : () => this.#play(song) },
      { label: queue, onTap: enqueue },
      { label: download, onTap: undefined },
    ];
    return ui.sheet(page, `${song.title} · ${song.artist}`, choices, close);
  }

  #play({ title, artist, album }: Song): void {
    this.#menuOf = undefined;
    this.playback = { title, artist, album, isPlaying: true, startedAt: performance.now() };
    this.log(`playing: ${title}, ${artist}`);
  }
}
