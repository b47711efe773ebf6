import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../backend/client.ts';
import { useSubmission } from '../backend/use-submission.ts';
import { PathForm } from '../projects/path-form.tsx';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';

const TERMS_URL = 'https://developer.android.com/studio/terms';

const text = messages({
  needed: [
    'To reach a phone, Playproof needs adb, from Android’s platform-tools.',
    'Playproof 需要 Android platform-tools 中的 adb 才能连接手机。',
  ],
  download: ['Download adb from Google', '从 Google 下载 adb'],
  downloading: ['Downloading…', '正在下载…'],
  terms: ['under the Android SDK’s terms', '须遵守 Android SDK 条款'],
  folder: ['Or, where it already is', '或指定已有的位置'],
  folderHint: ['The platform-tools folder, or adb itself.', 'platform-tools 文件夹或 adb 程序。'],
  use: ['Use', '使用'],
});

/** The list of phones takes this one's place as soon as adb answers. */
export function GetAdb({ problem }: { problem: { code: string; message: string } }): ReactNode {
  const { isBusy, error, submit } = useSubmission();
  if (problem.code !== 'adb-unavailable') return <p className="tone-error">{problem.message}</p>;

  return (
    <div className="stack">
      <p>{text.needed}</p>
      <p className="soft small">{problem.message}</p>
      <div className="row">
        <Button
          icon={Download}
          disabled={isBusy}
          onClick={() => submit((signal) => call('adb.install', {}, { signal }))}
        >
          {isBusy ? text.downloading : text.download}
        </Button>
        <a className="small" href={TERMS_URL} target="_blank" rel="noreferrer">
          {text.terms}
        </a>
      </div>
      {error && <p className="tone-error small">{error}</p>}
      <PathForm
        label={text.folder}
        hint={text.folderHint}
        button={text.use}
        onSubmit={(path, signal) => call('adb.locate', { path }, { signal })}
      />
    </div>
  );
}
