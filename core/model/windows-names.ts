/** Windows keeps some short names, such as "aux" and "com1", for devices, whatever their extension. */
export function isWindowsDeviceName(name: string): boolean {
  return /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)/i.test(name);
}
