import { ShieldAlert, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnection } from '../backend/client.ts';
import { useDevice } from '../state/device.ts';
import { useEditor } from '../state/editor.ts';
import { useLayout } from '../state/layout.ts';
import { trustProject, useProject } from '../state/project.ts';
import { resolveConflict } from '../state/task-files.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { ConflictBanner } from '../ui/conflict-banner.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  lost: [
    'The connection to Playproof is lost. Trying again; your changes are kept. If it has been restarted, open the address that it printed.',
    '与 Playproof 的连接已断开，正在重试，你的修改已保留。如果它已重启，请打开它输出的地址。',
  ],
  untrusted: [
    'This project has programs of its own, which can do whatever you can. Trusting it lets these run:',
    '此项目自带程序，它们能做你能做的任何事。信任后将运行：',
  ],
  trust: ['Trust this project', '信任此项目'],
  notNow: ['Not now', '暂不'],
  wholeFile: ['its text', '其文本'],
});

/** What the user must know before going on. */
export function Banners(): ReactNode {
  const isLost = useConnection() === 'lost';
  // The mirror tells of a device's trouble itself, while it can be seen.
  const isMirrorHidden = useLayout(({ hidden }) => hidden.mirror);
  const trouble = useDevice(({ problem }) => problem);
  const awaitsTrust = useProject((project) => project.awaitsTrust);
  const untrustedFiles = useProject((project) => project.untrustedFiles);
  const conflict = useEditor((editor) => editor.conflict);
  const parts = conflict?.paths.map((path) =>
    path.length === 0 ? text.wholeFile : `“${path.at(-1)}”`,
  );
  return (
    <>
      {isLost && (
        <div className="banner row" role="alert">
          <Unplug aria-hidden />
          {text.lost}
        </div>
      )}
      {isMirrorHidden && trouble && !isLost && (
        <div className="banner row" role="alert">
          <Unplug aria-hidden />
          {trouble}
        </div>
      )}
      {awaitsTrust && (
        <div className="banner row" role="alert">
          <ShieldAlert aria-hidden />
          <span className="grow banner-files">
            {text.untrusted} <code>{untrustedFiles.join(', ')}</code>
          </span>
          <Button onClick={() => attempt(trustProject())}>{text.trust}</Button>
          <Button onClick={() => useProject.setState({ awaitsTrust: false })}>{text.notNow}</Button>
        </div>
      )}
      {parts && <ConflictBanner what={parts.slice(0, 5).join(', ')} onResolve={resolveConflict} />}
    </>
  );
}
