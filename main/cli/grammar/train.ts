import { type Command, InvalidArgumentError } from 'commander';
import type { Dispatch } from './dispatch.ts';

export type TrainStep = 'collect' | 'annotate' | 'apply' | 'merge' | 'run';

/**
 * The grammar of `playproof train`. A step's flags are its command's arguments, which check them.
 * The program takes `--out` and `--device` wherever they stand: here they only get their help.
 */
export function addTrain(program: Command, dispatch: Dispatch): void {
  const train = program
    .command('train')
    .description('train a YOLO detector: collect, annotate, apply, merge, run')
    .configureHelp({ showGlobalOptions: false });
  const step = (name: TrainStep, description: string): Command =>
    train
      .command(name)
      .description(description)
      .action((flags: Record<string, unknown>, command: Command) =>
        dispatch(command, async (it) => (await import('../verbs/train.ts')).train(it, name, flags)),
      );

  step('collect', 'save frames that differ, from a device or from past runs')
    .option('--out <dir>', 'the folder for the frames (required)')
    .option('--device <serial>', 'a serial, or sim[:OPTIONS] for a simulated phone')
    .option('--from-runs [dir]', "take the screenshots of past runs (default: the project's)")
    .option('--count <n>', 'stop at this many frames (default: 200)', parseNumber)
    .option('--for <seconds>', 'stop after this long (default: at Ctrl-C)', parseNumber)
    .option('--interval <ms>', 'the time between looks (default: 1000)', parseNumber);

  step('annotate', 'label frames with a model, and draw numbered previews')
    .requiredOption('--frames <dir>', 'the folder of frames')
    .option('--out <dir>', 'the folder for labels/, preview/ and summary.json (required)')
    .option('--model <name>', "a model's name or .onnx file (default: the default model)")
    .option('--conf <score>', 'the least score of a box (default: 0.15)', parseNumber)
    .option('--limit <n>', 'only the first frames', parseNumber);

  step('apply', 'correct those labels from a JSON table, into labels_final/')
    .requiredOption('--edits <file>', 'a JSON file with EDITS and DROP')
    .option('--out <dir>', 'the folder that annotate wrote (required)');

  step('merge', 'make a data set of labelled frames and an earlier data set')
    .option('--base <dir>', 'the earlier data set, which is left as it is')
    .requiredOption('--new-images <dir>', 'the new frames')
    .requiredOption('--new-labels <dir>', 'their label files')
    .option('--out <dir>', 'the folder for the new data set (required)')
    .option('--new-classes <names...>', "classes to add after the base's, as a,b", parseNames)
    .option('--val-ratio <share>', "the share to validate on (default: the base's)", parseNumber)
    .option('--new-prefix <text>', 'put this before the name of each new frame')
    .option('--seed <n>', 'chooses the validation frames (default: 0)', parseNumber)
    .option('--force', 'replace the data set in --out');

  step('run', 'train with your Ultralytics, then validate, export and deploy')
    .requiredOption('--data <path>', 'a data set, or its data.yaml')
    .option('--model <file>', 'weights or a network to start from (default: yolo11n.pt)')
    .option('--name <name>', "the run's folder in yolo_runs/ (default: train_v<N>)")
    .option('--epochs <n>', 'passes over the data (default: 120)', parseNumber)
    .option('--imgsz <pixels>', "the model's input size (default: 640)", parseNumber)
    .option('--batch <n>', 'frames at a time (default: 16, or 8 on a CPU)', parseNumber)
    .option('--workers <n>', 'processes that load frames (default: 4, or 0 on a CPU)', parseNumber)
    .option('--patience <n>', 'stop after so many epochs with no gain (default: 30)', parseNumber)
    .option('--device <name>', 'what to train on: cpu, 0, mps (default: a CUDA GPU, else cpu)')
    .option('--cache', 'keep the frames in memory')
    .option('--mosaic <share>', 'how often four frames are tiled (default: 1)', parseNumber)
    .option('--fliplr <share>', 'how often a frame is mirrored (default: 0)', parseNumber)
    .option('--check', 'only check the data set')
    .option('--export-only', 'do not train: take --model, --name or the newest run')
    .option('--no-deploy', "leave the project's models alone")
    .option('--deploy-to <model>', "a model's name or .onnx file (default: the default model)");
}

function parseNumber(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number, 0 or more.');
}

function parseNames(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/[,，]/).map((name) => name.trim())].filter(Boolean);
}
