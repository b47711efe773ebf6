import type { ReactNode } from 'react';
import { messages } from '../ui/messages.ts';

const DRIVERS_URL = 'https://developer.android.com/studio/run/oem-usb';

const text = messages({
  title: ['Connect by USB', '通过 USB 连接'],
  developer: [
    'In Settings, under About phone, tap Build number seven times.',
    '在“设置 > 关于手机”中连续点按“版本号”七次。',
  ],
  debugging: [
    'In Developer options, turn on USB debugging. On Xiaomi, also USB debugging (Security settings).',
    '在“开发者选项”中开启“USB 调试”。小米手机还需开启“USB 调试（安全设置）”。',
  ],
  cable: [
    'Plug it in with a cable that carries data, unlock it, and allow this computer.',
    '用数据线连接，解锁手机，并允许这台电脑调试。',
  ],
  windows: [
    'On Windows, a phone that still does not show needs its maker’s driver:',
    '在 Windows 上，如果仍看不到手机，需要安装厂商的驱动：',
  ],
  drivers: ['USB drivers', 'USB 驱动'],
});

export function UsbHelp({ isOpen }: { isOpen: boolean }): ReactNode {
  return (
    <details open={isOpen}>
      <summary>{text.title}</summary>
      <ol>
        <li>{text.developer}</li>
        <li>{text.debugging}</li>
        <li>{text.cable}</li>
        <li>
          {text.windows}{' '}
          <a href={DRIVERS_URL} target="_blank" rel="noreferrer">
            {text.drivers}
          </a>
        </li>
      </ol>
    </details>
  );
}
