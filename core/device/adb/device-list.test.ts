import { expect, it } from 'vitest';
import { deviceOutputs } from '../../../testing/device-output.ts';
import { chooseDevice, connectionType, parseDeviceList } from './device-list.ts';

it.each([
  [
    'adb-X (2)._adb-tls-connect._tcp device model:P_7',
    'adb-X (2)._adb-tls-connect._tcp',
    'device',
    'P_7',
  ],
  ['List of devices attached\r\nA1\toffline\r\n', 'A1', 'offline', null],
  ['A1     no permissions (missing udev rules?) usb:1-1', 'A1', 'no permissions', null],
  ['test device 2\tunauthorized', 'test device 2', 'unauthorized', null],
  ['test device 2          offline transport_id:1', 'test device 2', 'offline', null],
  ['A1     no permissions (udev requires a device rule) usb:1-1', 'A1', 'no permissions', null],
])('reads %j', (text, serial, state, model) => {
  expect(parseDeviceList(text)).toEqual([{ serial, state, model }]);
});

it.each(deviceOutputs('adb-devices'))('reads $name', ({ text, expected }) => {
  const devices = expected.devices.map(({ serial, state, model }) => ({ serial, state, model }));
  expect(parseDeviceList(text)).toEqual(devices);
});

it('chooses the only device that is ready', () => {
  expect(chooseDevice(parseDeviceList('A\toffline\nB\tdevice'), undefined).serial).toBe('B');
});

it.each([
  ['', undefined, 'No device is connected'],
  ['A\tdevice\nB\tdevice', undefined, 'Choose one with --device: "A", "B"'],
  ['A\tunauthorized', undefined, 'accept the USB debugging prompt'],
  ['A\tdevice', 'B', /B is not connected.*Connected: "A"/],
])('chooses none of %j as %s', (text, serial, message) => {
  expect(() => chooseDevice(parseDeviceList(text), serial)).toThrow(message);
});

it.each([
  ['emulator-5554@shelf', 'emulator'],
  ['10.0.0.7:5555@shelf', 'wireless'],
  ['R58M123@emulators', 'physical'],
])("tells how %s is connected, whatever its server's name", (serial, type) => {
  expect(connectionType(serial)).toBe(type);
});
