import { describe, expect, it, onTestFinished } from 'vitest';
import { unstoppable } from '../../core/base/waiting.ts';
import { SimulatorProcess } from '../../core/commands/simulator-process.ts';
import { chromiumPath, openWorkbench } from '../../testing/workbench.ts';

async function openPicker(options) {
  const { page } = await openWorkbench(options);
  await page.getByRole('banner').getByRole('button', { name: 'Choose a device' }).click();
  return { page, dialog: page.getByRole('dialog') };
}

describe.skipIf(!chromiumPath)('the device picker', () => {
  it('follows a phone as it comes and goes, and connects over Wi-Fi', async () => {
    const phone = await SimulatorProcess.start('faults=unauthorized', unstoppable());
    onTestFinished(() => phone.close());
    const { serial, serverPort, adbdPort } = phone.address;
    const { page, dialog } = await openPicker({ adbPort: serverPort });

    await dialog.getByText('Not authorised. Unlock it').waitFor();
    phone.send({ do: 'link', state: 'absent' });
    await dialog.getByText('No phone is in sight').waitFor();
    await dialog.getByText('tap Build number seven times').waitFor();
    phone.send({ do: 'link', state: 'device' });
    await dialog.getByText('Ready').waitFor();

    await dialog.getByText('Connect over Wi-Fi').click();
    await dialog.getByLabel('Pairing address').fill(`127.0.0.1:${adbdPort}`);
    await dialog.getByLabel('Pairing code').fill('12');
    await page.keyboard.press('Enter');
    await dialog.getByText('The pairing code is the six digits').waitFor();
    await dialog.getByLabel('Address', { exact: true }).fill(`127.0.0.1:${adbdPort}`);
    await page.keyboard.press('Enter');
    await dialog.getByRole('button', { name: `Disconnect 127.0.0.1:${adbdPort}` }).click();
    await dialog.getByRole('button', { name: /^Disconnect/ }).waitFor({ state: 'detached' });
    await dialog.getByRole('button', { name: 'Find and connect' }).click();
    await dialog.getByRole('button', { name: `Disconnect 127.0.0.1:${adbdPort}` }).waitFor();

    await dialog.getByRole('button', { name: `${serial} Ready` }).click();
    await expect
      .poll(() => page.getByRole('button', { name: `Device: ${serial}` }).count())
      .toBe(1);
  });

  it('offers adb where there is none, and the simulated phone with its bugs', async () => {
    const { page, dialog } = await openPicker();
    await dialog.getByRole('button', { name: 'Download adb from Google' }).waitFor();
    await dialog.getByLabel('Freezes on "Map"').check();
    await dialog.getByLabel('As slow and awkward').check();
    await dialog.getByRole('button', { name: 'Use the simulated phone' }).click();

    const picker = page.getByRole('button', { name: 'Device: Simulated phone' });
    expect(await picker.getAttribute('title')).toBe('sim:bugs=anr,profile=phone');
    await picker.click();
    expect(await dialog.getByLabel('Freezes on "Map"').isChecked()).toBe(true);
  });
});
