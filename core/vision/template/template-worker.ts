import { serveJobs } from '../../base/worker-server.ts';
import type { Cutout } from '../picture.ts';
import { readGrey, readRgb, standardDeviation } from '../pixels.ts';
import { type Imaging, loadImaging } from './opencv.ts';
import { searchTemplate, type TemplateQuery } from './template-search.ts';

let loading: Promise<Imaging> | undefined;
const imaging = (): Promise<Imaging> => (loading ??= loadImaging());

const jobs = {
  load: () => imaging().then(() => true),
  search: async (query: TemplateQuery) => searchTemplate(await imaging(), query),
  rgb: ({ picture, window }: Cutout) => readRgb(picture, window),
  deviation: ({ picture, window }: Cutout) => standardDeviation(readGrey(picture, window)),
};
export type TemplateJobs = typeof jobs;

serveJobs(jobs);
