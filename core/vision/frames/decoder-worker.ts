import { serveJobs } from '../../base/worker-server.ts';
import { H264Decoder } from './h264-decoder.ts';

const decoder = new H264Decoder();

const jobs = {
  push: ({ kind, data }: { kind: 'config' | 'key' | 'delta'; data: Uint8Array }) =>
    decoder.push(kind, data),
  picture: () => decoder.picture(),
};
export type DecoderJobs = typeof jobs;

serveJobs(jobs);
