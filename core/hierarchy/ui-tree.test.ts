import { describe, expect, it } from 'vitest';
import { deviceOutputs } from '../../testing/device-output.ts';
import { extractDump } from '../device/ui-dump.ts';
import { sightUiText } from './ui-text.ts';
import { parseUiTree } from './ui-tree.ts';

const XML = `<?xml version='1.0' ?><hierarchy rotation="1"><node bounds="[0,0][800,600]">
  <node text='"A" &amp; B&#10;&#128151;' bounds="[-4,0][10,10]"><node text="Ghost" bounds="[0,0][0,0]"/></node>
  <node content-desc="Back" resource-id="app:id/up_arrow" bounds="[0,20][11,31]"/>
  <node text="Buy" enabled="false" bounds="[0,40][10,50]"/></node></hierarchy>`;

describe('a UI dump', () => {
  it('is cut out of the noise around it, and read with its entities and nesting', () => {
    const xml = extractDump(`java.io.IOException\n\tat x\n${XML}UI hierchary dumped to: /dev/tty`);
    expect(xml).toBe(XML);
    const { rotation, nodes } = parseUiTree(xml);
    expect(rotation).toBe(1);
    expect(nodes.map(({ parent }) => parent)).toEqual([null, 0, 1, 0, 0]);
    expect(nodes[1]).toMatchObject({ text: '"A" & B\n💗', bounds: [-4, 0, 10, 10] });
  });

  it.each([
    ['ERROR: could not get idle state.', 'use "ocr" or "template"'],
    ['ERROR: null root node returned by UiTestAutomationBridge.', 'null root node'],
    [XML.slice(0, 99), 'The UI dump failed'],
  ])('fails on %j', (output, message) => {
    expect(() => extractDump(output)).toThrow(message);
  });

  it.each(deviceOutputs('uiautomator'))('is read from $name', ({ text, expected }) => {
    const { rotation, nodes } = parseUiTree(extractDump(text));
    expect({
      rotation,
      nodes: nodes.length,
      clickable: nodes.filter((node) => node.clickable).length,
      withText: nodes.filter((node) => node.text).length,
      packages: [...new Set(nodes.map((node) => node.packageName))],
      rootBounds: nodes[0].bounds,
      samples: expected.samples.map(({ order }) => {
        const { text, description, resourceId, className, bounds } = nodes[order];
        return { order, text, desc: description, id: resourceId, className, bounds };
      }),
    }).toEqual(expected);
  });
});

describe('sightUiText', () => {
  const sight = (expected) => sightUiText({ expected, threshold: 0.65 }, parseUiTree(XML));

  it.each([
    ['back', 1],
    ['up_arrow', 1],
  ])('finds a control as %j', (expected, score) => {
    expect(sight(expected).hit).toMatchObject({ text: 'Back', center: [5, 25], score });
  });

  it('does not match the package in an id unless it is asked for', () => {
    const tree = parseUiTree('<node resource-id="com.playrix:id/root" bounds="[0,0][9,9]"/>');
    const hits = (expected) => sightUiText({ expected, threshold: 0.65 }, tree).hit !== null;
    expect(['Play', 'root', 'com.playrix:id/root'].map(hits)).toEqual([false, true, true]);
  });

  it('misses a control that is disabled or has no area', () => {
    expect(sight('Buy').miss.reason).toBe('"Buy" is there, but disabled');
    expect(sight('Ghost').hit).toBeNull();
  });
});
