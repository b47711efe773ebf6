import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { findProgram } from './programs.ts';

const ffprobe = findProgram('ffprobe');
const ffmpeg = findProgram('ffmpeg');

export const canReadVideo = Boolean(ffprobe && ffmpeg);

const SKETCH_SIDE = 12;
const SKETCH_BYTES = SKETCH_SIDE * SKETCH_SIDE * 3;

/** What ffprobe makes of a video. It throws where a picture does not decode. */
export function probe(file: string): { width: number; height: number; seconds: number } {
  const entries = 'stream=width,height,nb_frames,nb_read_frames:format=duration';
  const { streams, format } = ask(file, '-count_frames', '-show_entries', entries) as {
    streams: [{ width: number; height: number; nb_frames: string; nb_read_frames: string }];
    format: { duration: string };
  };
  const [{ width, height, nb_frames, nb_read_frames }] = streams;
  expect(nb_read_frames).toBe(nb_frames);
  return { width, height, seconds: Number(format.duration) };
}

/** How far an image is, of 255, from the nearest picture that a video shows between two seconds. */
export function leastDistance(
  image: string,
  video: string,
  { from, to }: { from: number; to: number },
): number {
  const { packets } = ask(video, '-show_entries', 'packet=pts_time') as {
    packets: { pts_time: string }[];
  };
  const starts = packets.map(({ pts_time }) => Number(pts_time)).filter((start) => start <= to);
  const wanted = sketches(image, 1);
  const pictures = sketches(video, starts.length);

  const distances = starts.map((_, place) => {
    const hasGone = (starts[place + 1] ?? Infinity) <= from;
    return hasGone ? Infinity : distance(wanted, pictures.subarray(place * SKETCH_BYTES));
  });
  return Math.min(...distances);
}

function distance(sketch: Buffer, other: Buffer): number {
  const sum = sketch.reduce((total, level, at) => total + Math.abs(level - other.readUInt8(at)), 0);
  return sum / sketch.length;
}

/** A file's first pictures, tiny and in RGB, one after another. */
function sketches(file: string, count: number): Buffer {
  // Numbering them afresh keeps ffmpeg from dropping or repeating any to hold a frame rate.
  const filter = `scale=${SKETCH_SIDE}:${SKETCH_SIDE}:flags=area,setpts=N/TB`;
  const output = ['-r', '1', '-frames:v', String(count), '-pix_fmt', 'rgb24', '-f', 'rawvideo'];
  return execFileSync(ffmpeg ?? '', ['-v', 'error', '-i', file, '-vf', filter, ...output, '-']);
}

function ask(file: string, ...question: string[]): unknown {
  const answer = execFileSync(ffprobe ?? '', ['-v', 'error', ...question, '-of', 'json', file]);
  return JSON.parse(answer.toString());
}
