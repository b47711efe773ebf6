import type { OutputOf } from '../../../core/commands/table.ts';
import type { Census } from '../../../core/training/dataset.ts';
import type { TrainingUpdate } from '../../../core/training/progress.ts';
import type { TrainStep } from '../grammar/train.ts';
import { counted, plain, type Terminal } from '../terminal.ts';
import { type Column, showTable } from './columns.ts';

const MOST_WARNINGS = 20;

/** Makes the function that shows a step's progress. */
export function updateView(terminal: Terminal): (update: TrainingUpdate) => void {
  let firstEpochAt: number | undefined;
  const timeLeft = (done: number, total: number): string => {
    firstEpochAt ??= performance.now();
    if (done === 1 || done === total) return '';
    const perEpoch = (performance.now() - firstEpochAt) / (done - 1);
    return terminal.colors.dim(
      `  about ${Math.ceil((perEpoch * (total - done)) / 60_000)} min left`,
    );
  };

  return (update) => {
    switch (update.stage) {
      case 'start':
        terminal.say(
          plain(`Ultralytics ${update.ultralytics} on ${update.device}. Ctrl-C stops it.`),
        );
        return terminal.say(`Log: ${update.log}`);
      case 'train': {
        const { done, total, map50 } = update;
        const epoch = `${String(done).padStart(String(total).length)}/${total}`;
        return terminal.say(`Epoch ${epoch}  mAP50 ${map50.toFixed(3)}${timeLeft(done, total)}`);
      }
      case 'validate':
        return terminal.say('Validating…');
      case 'export':
        return terminal.say('Exporting…');
      default:
        return terminal.status(`${update.stage}: ${update.done} of ${update.total} frames`);
    }
  };
}

type ResultViews = {
  [Step in TrainStep]: (terminal: Terminal, result: OutputOf<`train.${Step}`>) => void;
};

export const RESULT_VIEWS: ResultViews = {
  collect(terminal, { folder, saved, duplicates, warnings }) {
    showWarnings(terminal, warnings);
    const skipped = counted(duplicates, 'near-duplicate');
    terminal.say(`Saved ${counted(saved, 'frame')} in ${folder}, and skipped ${skipped}.`);
  },
  annotate(terminal, { frames, boxes, preview, labels, warnings }) {
    showWarnings(terminal, warnings);
    terminal.say(`Labelled ${counted(frames, 'frame')} with ${countedBoxes(boxes)}: ${labels}`);
    terminal.say(`Look them over: ${preview}`);
  },
  apply(terminal, { frames, changed, boxes, labels, new_classes, warnings }) {
    showWarnings(terminal, warnings);
    const state = `${counted(frames, 'frame')}, which now have ${countedBoxes(boxes)}`;
    terminal.say(`Changed ${changed} of ${state}: ${labels}`);
    if (new_classes.length === 0) return;
    terminal.say(plain(`Merge them with --new-classes "${new_classes.join(',')}"`));
  },
  merge(terminal, result) {
    showCensus(terminal, result);
    terminal.say(`Added ${counted(result.added, 'frame')}: ${result.data}`);
  },
  run(terminal, { dataset, run, deployed }) {
    showCensus(terminal, dataset);
    if (!run) return;
    const rows = [...run.metrics.classes, { ...run.metrics, name: '(all)' }];
    showClasses(terminal, rows, {
      mAP50: ({ map50 }) => map50.toFixed(3),
      'mAP50-95': ({ map50_95 }) => map50_95.toFixed(3),
    });
    terminal.say(`Exported: ${run.onnx}`);
    if (!deployed) return;
    if (deployed.backup) terminal.say(`The old model: ${deployed.backup}`);
    terminal.say(`Deployed: ${deployed.file}`);
    showWarnings(terminal, deployed.warnings);
  },
};

function countedBoxes(count: number): string {
  return count === 1 ? '1 box' : `${count} boxes`;
}

function showCensus(terminal: Terminal, { frames, classes, warnings }: Census): void {
  const { train, val, negative } = frames;
  const all = `${counted(train + val, 'frame')}, ${negative} of them negative`;
  terminal.say(`${all}: ${train} to train on, and ${val} to validate on.`);
  showClasses(terminal, classes, {
    'Train boxes': (each) => each.train,
    'Val boxes': (each) => each.val,
  });
  showWarnings(terminal, warnings);
}

function showClasses<Row extends { name: string }>(
  terminal: Terminal,
  rows: Row[],
  figures: Record<string, Column<Row>['text']>,
): void {
  const columns: Column<Row>[] = [
    { title: 'Class', text: ({ name }) => name },
    ...Object.entries(figures).map(([title, text]) => ({ title, text, isNumber: true })),
  ];
  showTable(terminal, columns, rows);
}

function showWarnings(terminal: Terminal, warnings: string[]): void {
  const rest = warnings.length - MOST_WARNINGS;
  const lines = rest > 0 ? [`… ${rest} earlier warnings.`, ...warnings.slice(rest)] : warnings;
  for (const line of lines) terminal.warn(terminal.colors.yellow(plain(line)));
}
