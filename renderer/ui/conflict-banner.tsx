import { GitMerge } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { messages } from './messages.ts';

const text = messages({
  clash: [
    (what: string) =>
      `The file has changed on disk, and so have you changed ${what}. Which should stand?`,
    (what: string) => `文件已在磁盘上更改，而你也修改了${what}。保留哪一个？`,
  ],
  mine: ['Keep mine', '保留我的'],
  theirs: ['Take the file’s', '采用文件中的'],
});

interface ConflictBannerProps {
  /** What both sides have changed. */
  what: string;
  onResolve: (winner: 'mine' | 'theirs') => void;
}

export function ConflictBanner({ what, onResolve }: ConflictBannerProps): ReactNode {
  return (
    <div className="banner row" role="alert">
      <GitMerge aria-hidden />
      <span className="grow">{text.clash(what)}</span>
      <Button onClick={() => onResolve('mine')}>{text.mine}</Button>
      <Button onClick={() => onResolve('theirs')}>{text.theirs}</Button>
    </div>
  );
}
