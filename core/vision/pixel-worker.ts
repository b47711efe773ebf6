import { serveJobs } from '../base/worker-server.ts';
import { findColor } from './color/find-color.ts';
import { matchFeatures } from './feature/match-features.ts';
import { loadOrb } from './feature/orb.ts';
import type { Cutout } from './picture.ts';
import { readGrey, readRgb, standardDeviation } from './pixels.ts';
import { blanknessOf } from './scene/blankness.ts';
import { sketchOf } from './scene/sketch.ts';
import { searchTemplate } from './template/template-search.ts';

interface Area {
  cutout: Cutout;
}

const jobs = {
  load: ({ orb }: { orb: boolean }) => (orb ? loadOrb().then(() => undefined) : undefined),
  search: searchTemplate,
  features: matchFeatures,
  color: findColor,
  sketch: ({ cutout }: Area) => sketchOf(cutout),
  blankness: ({ cutout }: Area) => blanknessOf(readGrey(cutout.picture, cutout.window)),
  deviation: ({ cutout }: Area) => standardDeviation(readGrey(cutout.picture, cutout.window)),
  rgb: ({ cutout }: Area) => readRgb(cutout.picture, cutout.window),
};
export type PixelJobs = typeof jobs;

serveJobs(jobs);
