import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { overlap } from '../core/model/geometry.ts';
import { Player } from '../simulator/apps/game/player.ts';
import { scratchProject } from '../testing/authoring.ts';
import { playproof, startCli } from '../testing/cli.ts';
import { findProgram } from '../testing/programs.ts';
import { scratchFolder } from '../testing/scratch.ts';

const MODEL = installedPath('assets', 'models', 'battle-units.onnx');
const python = findProgram('python3');
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

describe('gathering labels', () => {
  it('collects frames from a device', async () => {
    const out = scratchFolder();
    const flags = ['--device', 'sim', '--count', '2', '--interval', '100', '--out', out];
    expect((await playproof(['train', 'collect', ...flags])).json).toMatchObject({ saved: 2 });
    const [first] = readdirSync(out);
    expect(first).toMatch(/^\d{14}-1_01.png$/);
    expect(await sharp(join(out, first)).metadata()).toMatchObject({ width: 720, height: 1280 });
  });

  it('annotates a battle where the game says its units are, and skips what is no image', async () => {
    const player = new Player({ seed: 77 }).reachLobby();
    player.tap('battle');
    player.wait(1000);
    const root = scratchFolder({
      'a.png': player.screenshot().toBuffer('image/png'),
      'b.png': '?',
    });
    const out = join(root, 'guessed');
    const flags = ['--frames', root, '--out', out, '--model', 'battle-units', '--conf', '0.5'];
    expect((await playproof(['train', 'annotate', ...flags])).json).toMatchObject({
      frames: 1,
      boxes: 6,
      warnings: [expect.stringContaining('b.png')],
    });

    const [{ boxes }] = readJson(out, 'summary.json').frames;
    for (const { unit, box } of player.process.sightings().filter((each) => each.unit)) {
      const truth = [box.x, box.y, box.x + box.width, box.y + box.height];
      expect(boxes.find(({ bbox }) => overlap(bbox, truth) > 0.7)?.label).toBe(unit);
    }
    expect(await sharp(join(out, 'preview', 'a.jpg')).metadata()).toMatchObject({ width: 324 });
  });

  it('lists models, although one of them and the manifest are broken', async () => {
    const { call } = await scratchProject({
      'assets/models/yolo.onnx': readFileSync(MODEL),
      'assets/models/torn.onnx': 'torn',
      'assets/models/models.json': '{',
    });
    expect(await call('model.list', {})).toMatchObject({
      models: [
        { name: 'default', classes: ['gloom', 'spark', 'sprout'], manifest: null, error: null },
        { name: 'torn', error: expect.stringContaining('no YOLO detector') },
      ],
      warnings: [expect.stringContaining('models.json')],
    });
  });
});

/** A project with a data set and an old model, and a Python whose Ultralytics is a stand-in. */
async function trainable() {
  const label = '0 0.5 0.5 0.1 0.1';
  const { root, call } = await scratchProject({
    'set/data.yaml': 'train: images/train\nval: images/val\nnames: [gloom]',
    'set/images/train/a.png': '',
    'set/images/val/b.png': '',
    'set/labels/train/a.txt': label,
    'set/labels/val/b.txt': label,
    'assets/models/yolo.onnx': 'the old model',
    'python/ultralytics.py': readFileSync(installedPath('testing', 'fake-ultralytics.py')),
    'python/onnx.py': '',
  });
  const data = join(root, 'set');
  const env = { YOLO_TRAIN_PYTHON: python, PYTHONPATH: join(root, 'python'), FAKE_EXPORT: MODEL };
  const places = ['--project', root, '--out', join(root, 'out'), '--data', data];
  return {
    root,
    call,
    start: (flags) => startCli(['train', 'run', ...places, '--device', 'cpu', ...flags], { env }),
    /** The exported file, or the error. */
    outcomeOf: (input = {}, moreEnv = {}) => {
      for (const [name, value] of Object.entries({ ...env, ...moreEnv })) vi.stubEnv(name, value);
      onTestFinished(() => void vi.unstubAllEnvs());
      return call('train.run', { data, device: 'cpu', ...input }).then(
        ({ run }) => run.onnx,
        String,
      );
    },
    deployed: () => readFileSync(join(root, 'assets/models/yolo.onnx')),
  };
}

describe.skipIf(!python)('train run', () => {
  it('trains by the recipe, deploys, and keeps the old model', async () => {
    const { root, call, start, deployed } = await trainable();
    mkdirSync(join(root, 'out/yolo_runs/train_v9'), { recursive: true });
    const { json, stderr, code } = await start(['--epochs', '3']).exit;
    expect(stderr).toMatch(/Epoch 1\/3[^]*gloom +0.750 +0.500/);
    expect(readJson(json.run.weights)).toMatchObject({
      epochs: 3,
      imgsz: 640,
      batch: 8,
      fliplr: 0,
    });
    expect(deployed().equals(readFileSync(MODEL))).toBe(true);
    expect(readFileSync(json.deployed.backup, 'utf8')).toBe('the old model');
    expect(code).toBe(0);

    await start(['--export-only', '--deploy-to', 'again']).exit;
    const entry = { version: 1, training_ref: 'train_v10', map50: 0.75 };
    expect((await call('model.list', {})).models).toMatchObject([
      { name: 'default', manifest: entry },
      { name: 'again', manifest: entry },
    ]);
  });

  it.each([
    ['it is told to', { deploy: false }, {}, /best.onnx$/],
    ['training fails', { model: 'fails.pt' }, {}, /out of memory\nIts log is /],
    ['the model finds nothing', {}, { FAKE_SCORE: '0' }, /is not deployed/],
    ['the export is no detector', {}, { FAKE_EXPORT: installedPath('LICENSE') }, /no YOLO/],
    ['there is no Python', {}, { YOLO_TRAIN_PYTHON: 'no/python' }, /cannot be started/],
  ])('leaves the old model when %s', async (_when, input, env, said) => {
    const { outcomeOf, deployed } = await trainable();
    expect(await outcomeOf(input, env)).toMatch(said);
    expect(String(deployed())).toBe('the old model');
  });

  it('says how to get Ultralytics', async () => {
    const { root, outcomeOf } = await trainable();
    const absent = "raise ModuleNotFoundError(name='ultralytics')";
    writeFileSync(join(root, 'python/ultralytics.py'), absent);
    expect(await outcomeOf()).toMatch(/no module "ultralytics".*pip install.*YOLO_TRAIN_PYTHON/);
  });

  it('ends Python on Ctrl-C', async () => {
    const { root, start } = await trainable();
    const cli = start(['--model', 'endless.pt']);
    await cli.said(/Epoch/);
    cli.pressCtrlC();
    expect((await cli.exit).code).toBe(130);
    const log = readFileSync(join(root, 'out/yolo_runs/train_v1/train.log'), 'utf8');
    expect(() => process.kill(Number(/chatter (\d+)/.exec(log)[1]), 0)).toThrow('ESRCH');
  });
});
