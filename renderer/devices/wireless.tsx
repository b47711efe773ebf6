import { type ReactNode, useState } from 'react';
import { call } from '../backend/client.ts';
import { useSubmission } from '../backend/use-submission.ts';
import { Button } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  title: ['Connect over Wi-Fi', '通过 Wi-Fi 连接'],
  about: [
    'Turn on Wireless debugging in Developer options. The first time, choose “Pair device with pairing code” there.',
    '在“开发者选项”中开启“无线调试”。首次使用时，请在其中选择“使用配对码配对设备”。',
  ],
  pairingAddress: ['Pairing address', '配对地址'],
  code: ['Pairing code', '配对码'],
  pair: ['Pair', '配对'],
  paired: [
    'Paired. Now connect to the address on the Wireless debugging screen, which has another port.',
    '已配对。请连接“无线调试”页面上显示的地址，其端口与配对端口不同。',
  ],
  address: ['Address', '地址'],
  connect: ['Connect', '连接'],
  host: ['Or find its port (the IP address is optional)', '或查找端口（IP 地址可不填）'],
  find: ['Find and connect', '查找并连接'],
  noneFound: [
    "Nothing was found. Turn on Wireless debugging, and give the phone's IP address.",
    '未找到设备。请开启“无线调试”，并填写手机的 IP 地址。',
  ],
  several: [
    (addresses: string) => `There are several: ${addresses}. Give the IP address of yours.`,
    (addresses: string) => `找到多台设备：${addresses}。请填写你的手机的 IP 地址。`,
  ],
  connected: ['Connected. Choose it in the list above.', '已连接。请在上方列表中选择它。'],
});

interface Reply {
  ok: boolean;
  message: string;
}

export function Wireless(): ReactNode {
  return (
    <details>
      <summary>{text.title}</summary>
      <div className="stack">
        <p className="soft small">{text.about}</p>
        <WirelessForm
          button={text.pair}
          success={text.paired}
          send={(value, signal) =>
            call('device.pair', { address: value('address'), code: value('code') }, { signal })
          }
        >
          <Entry name="address" label={text.pairingAddress} example="192.168.1.20:41235" />
          <Entry name="code" label={text.code} example="123456" />
        </WirelessForm>
        <WirelessForm
          button={text.connect}
          success={text.connected}
          send={(value, signal) =>
            call('device.connect', { address: value('address') }, { signal })
          }
        >
          <Entry name="address" label={text.address} example="192.168.1.20:37015" />
        </WirelessForm>
        <WirelessForm
          button={text.find}
          success={text.connected}
          send={(value, signal) => findAndConnect(value('host'), signal)}
        >
          <Entry name="host" label={text.host} example="192.168.1.20" isOptional />
        </WirelessForm>
      </div>
    </details>
  );
}

async function findAndConnect(host: string, signal: AbortSignal): Promise<Reply> {
  const { found } = await call('device.discover', { host: host || undefined }, { signal });
  const addresses = found.filter((each) => each.for === 'connect').map(({ address }) => address);
  const [address] = addresses;
  if (address === undefined) return { ok: false, message: text.noneFound };
  if (!host && addresses.length > 1)
    return { ok: false, message: text.several(addresses.join(', ')) };
  return call('device.connect', { address }, { signal });
}

interface EntryProps {
  name: string;
  label: string;
  example: string;
  isOptional?: boolean;
}

function Entry({ name, label, example, isOptional }: EntryProps): ReactNode {
  return (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          className="input"
          name={name}
          placeholder={example}
          required={!isOptional}
        />
      )}
    </Field>
  );
}

interface WirelessFormProps {
  button: string;
  success: string;
  send: (value: (name: string) => string, signal: AbortSignal) => Promise<Reply>;
  children: ReactNode;
}

function WirelessForm({ button, success, send, children }: WirelessFormProps): ReactNode {
  const { isBusy, error, submit } = useSubmission();
  const [isDone, setDone] = useState(false);

  const sendForm = async (form: FormData, signal: AbortSignal): Promise<void> => {
    setDone(false);
    const { ok, message } = await send((name) => (form.get(name) as string).trim(), signal);
    if (!ok) throw new Error(message);
    setDone(true);
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        submit((signal) => sendForm(form, signal));
      }}
    >
      <div className="row wireless-fields">
        {children}
        <Button type="submit" disabled={isBusy}>
          {isBusy ? `${button}…` : button}
        </Button>
      </div>
      <output className={`small ${error ? 'tone-error' : 'soft'}`}>
        {isDone ? success : error}
      </output>
    </form>
  );
}
