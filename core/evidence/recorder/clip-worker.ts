import { serveJobs } from '../../base/worker-server.ts';
import { muxMp4 } from './mp4.ts';

const jobs = { mux: muxMp4 };
export type ClipJobs = typeof jobs;

serveJobs(jobs);
