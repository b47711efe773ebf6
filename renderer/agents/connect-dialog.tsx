import './agents.css';
import { Bot, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { call } from '../backend/client.ts';
import { useAnswer } from '../backend/use-answer.ts';
import { useAction } from '../state/actions.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { CheckRow } from '../ui/check-row.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { messages } from '../ui/messages.ts';
import { Pending } from '../ui/pending.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { useAgents } from './activity.ts';
import { type Access, settingsFor, type Way } from './client-settings.ts';

export const connectText = messages({ title: ['Connect an agent', '连接智能体'] });

const text = messages({
  intro: [
    "Paste this into your AI client's MCP settings, such as .mcp.json. The agent then works on the phone in the mirror, and what it saves or runs shows here.",
    '把下面的内容粘贴到 AI 客户端的 MCP 设置（如 .mcp.json）。智能体会操作镜像中的手机，它保存或运行的任务会显示在这里。',
  ],
  asking: ['Reading the settings…', '正在读取设置…'],
  ways: ['Ways to connect', '连接方式'],
  http: ['By address', '通过地址'],
  stdio: ['By command', '通过命令'],
  httpHint: ['It works while this workbench is open.', '仅在此工作台打开时可用。'],
  stdioHint: [
    'The client starts Playproof itself, so it also works with the workbench closed.',
    '由客户端自行启动 Playproof，工作台关闭时也可用。',
  ],
  token: [
    'Add the token, which app data, APKs and host tests need. It changes at each start.',
    '附带令牌（应用数据、APK 和主机测试需要它）。每次启动后令牌都会变化。',
  ],
  settings: ['Settings', '设置'],
  copy: ['Copy', '复制'],
  copied: ['Copied.', '已复制。'],
  sets: ['Sets of tools', '工具集'],
  off: ['off', '已关闭'],
  setsHint: [
    'Switch a set off with mcp.disabled_sets in config.yaml. Every call is logged in',
    '可在 config.yaml 中用 mcp.disabled_sets 关闭工具集。每次调用都会记录在',
  ],
});

export function openConnectDialog(): void {
  useAgents.setState({ isConnecting: true });
}

export function ConnectButton(): ReactNode {
  const isOpen = useAgents(({ isConnecting }) => isConnecting);
  const action = useAction({
    id: 'agent.connect',
    label: connectText.title,
    icon: Bot,
    run: openConnectDialog,
  });
  return (
    <>
      <ActionButton action={action} />
      {isOpen && <ConnectDialog />}
    </>
  );
}

function ConnectDialog(): ReactNode {
  const { value: access, error } = useAnswer((signal) => call('agent.access', {}, { signal }));
  const close = (): void => useAgents.setState({ isConnecting: false });
  return (
    <Dialog title={connectText.title} width={640} onClose={close}>
      {access ? <Instructions access={access} /> : <Pending doing={text.asking} error={error} />}
    </Dialog>
  );
}

function Instructions({ access }: { access: Access }): ReactNode {
  return (
    <>
      <p>{text.intro}</p>
      <Ways access={access} />
      <ul className="agent-sets" aria-label={text.sets}>
        {access.sets.map(({ name, enabled, tools }) => (
          <li key={name} title={tools.join(', ')} data-off={!enabled}>
            {name} <span className="soft">{enabled ? tools.length : text.off}</span>
          </li>
        ))}
      </ul>
      <p className="soft">
        {text.setsHint} <code className="agent-path">{access.audit_folder}</code>
      </p>
    </>
  );
}

function Ways({ access }: { access: Access }): ReactNode {
  const ways: Way[] = access.http ? ['http', 'stdio'] : ['stdio'];
  const [way, setWay] = useState<Way>(access.http ? 'http' : 'stdio');
  const [withToken, setWithToken] = useState(false);
  const settings = settingsFor(access, way, withToken);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(settings);
    toast.success(text.copied);
  };
  const content = (
    <div className="stack agent-way">
      <pre aria-label={text.settings}>{settings}</pre>
      <p className="soft">{way === 'http' ? text.httpHint : text.stdioHint}</p>
      {way === 'http' && (
        <CheckRow checked={withToken} onChange={setWithToken}>
          {text.token}
        </CheckRow>
      )}
    </div>
  );
  return (
    <div className="agent-ways">
      <Tabs<Way>
        label={text.ways}
        current={way}
        onChange={setWay}
        tabs={ways.map((id) => ({ id, label: text[id], content }))}
        tools={
          <Button kind="primary" icon={Copy} onClick={() => attempt(copy())}>
            {text.copy}
          </Button>
        }
      />
    </div>
  );
}
