import { zipSync } from 'fflate';

// The least that Android's tools take for an APK: a ZIP with a manifest in binary XML.

type Attributes = Record<string, string | number | boolean>;

interface Element {
  name: string;
  attributes?: Attributes;
  children?: Element[];
}

const CHUNK = { xml: 0x3, strings: 0x1, start: 0x102, end: 0x103 };
const VALUE = { string: 0x03, int: 0x10, boolean: 0x12 };
const NONE = 0xff_ff_ff_ff;

export function apkOf(app: string, versionCode = 1, permissions: string[] = []): Uint8Array {
  const manifest: Element = {
    name: 'manifest',
    attributes: { package: app, versionCode, versionName: `1.${versionCode}` },
    children: [
      ...permissions.map((name) => ({ name: 'uses-permission', attributes: { name } })),
      { name: 'application', attributes: { debuggable: true } },
    ],
  };
  return zipSync({ 'AndroidManifest.xml': binaryXml(manifest) });
}

function binaryXml(root: Element): Buffer {
  const strings: string[] = [];
  const indexOf = (text: string): number => strings.push(text) - 1;

  const attribute = ([name, value]: [string, Attributes[string]]): Buffer => {
    if (typeof value !== 'string') {
      const type = typeof value === 'number' ? VALUE.int : VALUE.boolean;
      return words(NONE, indexOf(name), NONE, 8 + type * 2 ** 24, Number(value));
    }
    const text = indexOf(value);
    return words(NONE, indexOf(name), text, 8 + VALUE.string * 2 ** 24, text);
  };
  const element = ({ name, attributes = {}, children = [] }: Element): Buffer[] => {
    const tag = words(1, NONE, NONE, indexOf(name));
    const all = Object.entries(attributes).map(attribute);
    const start = chunk(CHUNK.start, 16, tag, words(20 + 20 * 2 ** 16, all.length, 0), ...all);
    return [start, ...children.flatMap(element), chunk(CHUNK.end, 16, tag)];
  };

  const elements = element(root);
  return chunk(CHUNK.xml, 8, stringPool(strings), ...elements);
}

function stringPool(strings: string[]): Buffer {
  // Each is its length, its UTF-16 and a zero, padded to whole words.
  const encoded = strings.map((text) => {
    const padding = '\0'.repeat(1 + (text.length % 2));
    return Buffer.from(String.fromCharCode(text.length) + text + padding, 'utf16le');
  });
  const offsets = encoded.map((_, at) => Buffer.concat(encoded.slice(0, at)).length);
  const header = words(strings.length, 0, 0, 28 + 4 * strings.length, 0);
  return chunk(CHUNK.strings, 28, header, words(...offsets), ...encoded);
}

function chunk(type: number, headerBytes: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([words(type + headerBytes * 2 ** 16, 8 + body.length), body]);
}

function words(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}
