import { Lock, ShieldQuestion, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { useMirror } from './mirror-state.ts';
import { send } from './touch/hand.ts';

const text = messages({
  unauthorized: ['The phone has not authorised this computer', '手机尚未授权此电脑'],
  offline: ['The phone is offline', '手机已离线'],
  locked: ['The phone is locked or asleep', '手机已锁定或休眠'],
  lost: ['The phone cannot be reached', '无法连接手机'],
  wake: ['Wake it', '唤醒'],
});

const ICONS = { unauthorized: ShieldQuestion, offline: Unplug, locked: Lock, lost: Unplug };

export function TroubleNote(): ReactNode {
  const trouble = useMirror((mirror) => (mirror.standIn ? null : mirror.trouble));
  if (!trouble) return null;
  const Icon = ICONS[trouble.state];
  return (
    <div className="floating mirror-card stack at-top" role="status">
      <strong className="row tone-warning">
        <Icon aria-hidden />
        {text[trouble.state]}
      </strong>
      <p>{trouble.message}</p>
      {trouble.state === 'locked' && (
        <Button onClick={() => send({ kind: 'wake' })}>{text.wake}</Button>
      )}
    </div>
  );
}
