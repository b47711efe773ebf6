import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { marked } from 'marked';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { reportOf, timeAt } from '../../../testing/run-report.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { renderJunit } from './junit.ts';
import { findingAsMarkdown } from './markdown.ts';
import { renderReportPage } from './page.ts';
import { reproductionOf } from './reproduction.ts';

const SIGNS = Array.from('<>&"\'`*_[]()!#|~-+=\\@: \n\r\ta1.');
const WORDS = ['<b>', '</pre>', '</script>', ']]>', '<!--', '```', 'http://a.test', 'www.a.test'];
const PIECES = [...SIGNS, ...WORDS];
const markedUp = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((all) => all.join(''));

const HIT = { channel: 'always', center: null, text: '', score: 1 };
const NO_VITALS = {
  fps: null,
  long_frames: null,
  memory_mb: null,
  cpu_percent: null,
  temperature_c: null,
};

function step(node, seconds, more) {
  const does = `Tap ${node}`;
  return { node, label: '1', t: seconds * 1000, recognition: HIT, results: [], does, ...more };
}

/** A run in which everything that a user, a phone or a game can say is `text`. */
function runThatSays(text) {
  const extra = { process: text, cause: `${text} too`, frames: [text], excerpt: [text] };
  return reportOf(
    [{ type: 'crash', node: text, message: text, extra, log_excerpt: [text], recent_flow: [text] }],
    {
      task: text,
      device: text,
      error: text,
      device_facts: { model: text, android: text, screen: null },
      app: { package: text, version_name: text, version_code: 1 },
      steps: [step(text, 1, { recognition: { ...HIT, channel: 'ocr', text } })],
      popups_dismissed: [text],
      notices: [{ code: 'odd', message: text, time: timeAt(2) }],
    },
  );
}

const asResult = (report) => ({ ...report, report: { run_dir: '/run', report_html_path: null } });
const elementsOf = (source, options) =>
  DomUtils.findAll(() => true, parseDocument(source, options).children);
const outline = (source, options) =>
  elementsOf(source, options).map(({ name, attribs }) => [name, ...Object.keys(attribs)].join(' '));
const textOf = (source) => DomUtils.textContent(parseDocument(source.replace(/^.*<body/s, '<b')));

describe('markup stays text', () => {
  const writers = {
    HTML: async (report) => outline(await renderReportPage(report, '/nowhere')),
    XML: (report) => outline(renderJunit(asResult(report), 'error'), { xmlMode: true }),
    Markdown: (report) =>
      outline(marked(findingAsMarkdown(report.findings[0], report))).filter(
        (element) => element !== 'code',
      ),
  };

  it.each(Object.entries(writers))('in %s', async (_, write) => {
    const plain = await write(runThatSays('plain'));
    const property = fc.asyncProperty(markedUp, async (text) => {
      expect(await write(runThatSays(`${text}x`))).toEqual(plain);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('and cannot make CI attach a file', () => {
    const report = runThatSays('[[ATTACHMENT|/etc/passwd]]');
    const [, output] = /<system-out>(.*)</s.exec(renderJunit(asResult(report), 'error'));
    expect(output).not.toContain('[[ATTACHMENT');
  });
});

describe('the page', () => {
  const png = (background) =>
    sharp({ create: { width: 72, height: 128, channels: 3, background } })
      .png()
      .toBuffer();

  it.each([
    ['error', /Died in Shop.*Timed out/s],
    ['info', /^(?!.*Died in Shop).*Timed out/s],
  ])("heads a failed run with the game's own crash only (%s)", async (severity, expected) => {
    const crash = { type: 'crash', severity, message: 'Died in Shop' };
    const report = reportOf([crash], { status: 'failed', error: 'Timed out' });
    const [banner] = /class="banner".*?<button/s.exec(await renderReportPage(report, '/nowhere'));
    expect(banner).toMatch(expected);
  });

  it('shows a metric that the phone withheld as missing, not as zero', async () => {
    const vitals = [1, 2].map((second) => ({ ...NO_VITALS, t: second * 1000, fps: 57 + second }));
    const text = textOf(await renderReportPage(reportOf([], { vitals }), '/nowhere'));
    expect(text).toContain('58–59 fps');
    expect(text.match(/Not measured/g)).toHaveLength(4);
    expect(text).not.toMatch(/\b0 ?(MB|%|°C)/);
  });

  it('merges close markers on a chart, and breaks its line at a crash', async () => {
    const vitals = [1, 2, 25, 26].map((second) => ({
      ...NO_VITALS,
      t: second * 1000,
      memory_mb: 9,
    }));
    const findings = [5, 5.1, 5.5].map((second) => ({ time: timeAt(second) }));
    const report = reportOf([...findings, { type: 'crash' }], { vitals });
    const [chart] = /<svg[^>]*aria-label="Memory.*?<\/svg>/s.exec(
      await renderReportPage(report, '/nowhere'),
    );
    expect(chart.match(/(?<=middle">)[^<]+/g)).toEqual(['1–3', '4']);
    expect(chart.match(/class="line"/g)).toHaveLength(2);
  });

  it('names a mark once in its legend, and keeps a line number whole', async () => {
    const marks = [0, 30].map((y) => ({
      kind: 'searched',
      box: [0, y, 20, y + 20],
      label: 'Gear',
    }));
    const extra = { frames: ['at shop.Wallet.charge(Wallet.java:88)'] };
    const report = reportOf([{ type: 'crash', marks, extra, evidence: { screenshot: 'a.png' } }]);
    const page = await renderReportPage(report, scratchFolder({ 'a.png': await png('red') }));
    expect(page.match(/Searched here: Gear/g)).toHaveLength(1);
    expect(page).toContain('charge<i>(Wallet.java:88)</i>');
  });

  it('puts the worst first, and folds the repeats of one bug', async () => {
    const report = reportOf([
      { severity: 'warning', fingerprint: 'a' },
      { type: 'crash', severity: 'critical', fingerprint: 'b' },
      { severity: 'warning', fingerprint: 'a' },
    ]);
    const cards = elementsOf(await renderReportPage(report, '/nowhere'))
      .filter(({ name }) => name === 'article')
      .map(({ attribs }) => `${attribs.id} ${attribs.class.split(' ')[0]}`);
    expect(cards).toEqual(['finding-2 card', 'finding-1 card', 'finding-3 brief']);
  });

  it('stays fit to e-mail after a very long run', async () => {
    const folder = scratchFolder({ 'frame.png': await png('red') });
    const findings = Array.from({ length: 3000 }, (_, index) => ({
      fingerprint: String(index),
      evidence: { screenshot: 'frame.png' },
      log_excerpt: Array(200).fill('x'.repeat(400)),
    }));
    const steps = Array.from({ length: 10_000 }, (_, index) => step('Again', index / 1000));
    const page = await renderReportPage(reportOf(findings, { steps }), folder);
    expect(page.length).toBeLessThan(3e6);
    expect(textOf(page)).toContain('2500 more in report.json');
  });

  it('takes in no file from outside its folder, and no broken one', async () => {
    const root = scratchFolder({
      'home/private.png': await png('red'),
      'run/broken.png': 'not a picture',
      'run/good.png': await png('blue'),
    });
    symlinkSync(join(root, 'home'), join(root, 'run/link'), 'junction');
    const paths = [
      '../home/private.png',
      join(root, 'home/private.png'),
      'link/private.png',
      'broken.png',
      'good.png',
    ];
    const report = reportOf(paths.map((screenshot) => ({ evidence: { screenshot } })));
    const images = elementsOf(await renderReportPage(report, join(root, 'run'))).filter(
      ({ name }) => name === 'img',
    );
    expect(images.map(({ attribs }) => attribs.alt)).toEqual([expect.stringContaining('5')]);
  });

  it("hides this computer's folders, but not the phone's", async () => {
    const folder = scratchFolder();
    const report = reportOf([{ message: 'Cannot open /sdcard/save/1.dat' }], {
      error: `Cannot read ${join(folder, 'gear.png')}`,
    });
    const page = await renderReportPage(report, folder);
    expect(page).not.toContain('playproof 测试');
    expect(page).toContain('gear.png');
    expect(page).toContain('/sdcard/save/1.dat');
  });

  it('hides a project that is at the top of a drive, and has a space in its name', async () => {
    const project = resolve('/Secret Game');
    const report = reportOf([], { error: `Cannot read ${join(project, 'assets', 'gear.png')}` });
    expect(await renderReportPage(report, join(project, 'outputs'))).not.toContain('Secret Game');
  });
});

describe('steps to reproduce', () => {
  const steps = [
    step('Old', 1),
    step('Restart', 2, { restarts: true, does: 'Start the app' }),
    step('Shop', 3, { preceded_by: ['Dismiss Sale'] }),
    step('Buy', 20),
    step('Later', 25),
  ];
  const instructions = (finding) => {
    const report = reportOf([finding], { steps });
    return reproductionOf(report.findings[0], report).instructions;
  };

  it('run from the last restart to the finding', () => {
    expect(instructions({ time: timeAt(21) })).toEqual([
      'Start the app',
      'Dismiss Sale',
      'Tap Shop',
      'Tap Buy',
    ]);
  });

  it('stop before the action of a node that is itself the finding', () => {
    expect(instructions({ type: 'anomaly_node' }).at(-1)).toBe('Tap Shop');
  });

  it("are not given for another app's crash", () => {
    expect(instructions({ type: 'crash', severity: 'info' })).toEqual([]);
  });
});

describe('Markdown', () => {
  it('has the title of a ticket, and only the log that led up to the finding', () => {
    const report = reportOf([{ log_excerpt: ['old crash', 'asked'], log_lead_up: ['asked'] }]);
    const text = findingAsMarkdown(report.findings[0], report);
    expect(text.split('\n')[0]).toBe("## 1. Watchdog: Network error · after 'Buy' (error)");
    expect(text).toContain('```text\nasked\n```');
  });
});

describe('JUnit', () => {
  it('names the worst finding, and lists it first', () => {
    const report = reportOf([{}, { type: 'crash', severity: 'critical', message: 'NPE' }]);
    const xml = renderJunit(asResult(report), 'error');
    expect(xml).toMatch(/<failure message="[^"]*Crash: NPE">\[critical\] crash/);
  });
});
