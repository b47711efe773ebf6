import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { configSchema } from '../core/model/config.ts';
import { playproof } from '../testing/cli.ts';
import { hasCorpus, inCorpus } from '../testing/corpus.ts';
import { findProgram } from '../testing/programs.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { playsVariants } from '../testing/variants.ts';

const ffmpeg = findProgram('ffmpeg');

async function wrongIn(file) {
  const { results } = (await playproof(['recognize', '--cases', file])).json;
  expect(results).toHaveLength(174);
  return results.filter(({ wrong }) => wrong).map(({ hit, wanted }) => ({ hit, wanted }));
}

/** A stream's first picture, which is its worst, at the default rate and in the baseline profile. */
function throughH264(image, folder) {
  const { bit_rate, max_fps } = configSchema.parse({}).capture.scrcpy;
  const rate = `-b:v ${bit_rate} -maxrate ${bit_rate} -bufsize ${bit_rate}`;
  const encode = `-frames:v 1 -c:v libx264 -profile:v baseline -preset veryfast ${rate} -pix_fmt yuv420p -f h264 -`;
  const video = execFileSync(
    ffmpeg,
    ['-v', 'error', '-r', max_fps, '-i', image, ...encode.split(' ')],
    { maxBuffer: 1e8 },
  );
  execFileSync(ffmpeg, ['-v', 'error', '-i', '-', join(folder, basename(image))], { input: video });
}

describe.skipIf(!hasCorpus)('on screens of real games', { timeout: 240_000 }, () => {
  it.runIf(playsVariants)('has no false hit, and at most one miss', async () => {
    const wrong = await wrongIn(inCorpus('screens', 'cases.json'));
    expect(wrong.filter(({ hit }) => hit)).toEqual([]);
    expect(wrong.slice(1)).toEqual([]);
  });

  it.runIf(ffmpeg && playsVariants)(
    'has no false hit after H.264, and at most three misses',
    async () => {
      const folder = scratchFolder();
      const cases = JSON.parse(readFileSync(inCorpus('screens', 'cases.json'), 'utf8'));
      for (const image of new Set(cases.map((each) => each.image)))
        throughH264(inCorpus('screens', image), folder);
      cpSync(inCorpus('screens', 'templates'), join(folder, 'templates'), { recursive: true });
      const moved = cases.map((each) => ({ ...each, image: basename(each.image) }));
      writeFileSync(join(folder, 'cases.json'), JSON.stringify(moved));

      const wrong = await wrongIn(join(folder, 'cases.json'));
      expect(wrong.filter(({ hit }) => hit)).toEqual([]);
      expect(wrong.slice(3)).toEqual([]);
    },
  );
});
