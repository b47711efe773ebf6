import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { Readable } from 'node:stream';
import { isInside } from '../../core/base/confine.ts';

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.json', 'application/json'],
  ['.jsonl', 'text/plain; charset=utf-8'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.log', 'text/plain; charset=utf-8'],
  ['.xml', 'text/plain; charset=utf-8'],
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.svg', 'image/svg+xml'],
  ['.mp4', 'video/mp4'],
  ['.ttf', 'font/ttf'],
  ['.woff2', 'font/woff2'],
]);

export function textResponse(status: number, text: string): Response {
  const headers = { 'Content-Type': 'text/plain; charset=utf-8' };
  return new Response(`${text}\n`, { status, headers });
}

/** Answers with the file at a URL's path under `root`, or the part of it that a video asks for. */
export async function fileResponse(
  request: Request,
  root: string,
  urlPath: string,
): Promise<Response> {
  const file = await locate(root, urlPath);
  if (!file) return textResponse(404, 'There is no such file. It may have been moved or deleted.');

  const { path, size } = file;
  const range = parseRange(request.headers.get('Range'), size);
  if (range && range.start > range.end) {
    return new Response(null, { status: 416, headers: { 'Content-Range': `bytes */${size}` } });
  }

  const { start, end } = range ?? { start: 0, end: size - 1 };
  const headers = {
    'Content-Type': TYPES.get(extname(path)) ?? 'application/octet-stream',
    'Content-Length': String(end - start + 1),
    'Accept-Ranges': 'bytes',
    ...(range && { 'Content-Range': `bytes ${start}-${end}/${size}` }),
  };
  const hasBody = request.method === 'GET' && size > 0;
  const body = hasBody ? Readable.toWeb(createReadStream(path, { start, end })) : null;
  return new Response(body, { status: range ? 206 : 200, headers });
}

/** Links are resolved first, since a project from somebody else may hold one that leads out. */
async function locate(
  root: string,
  urlPath: string,
): Promise<{ path: string; size: number } | undefined> {
  try {
    const path = await realpath(join(root, decodeURIComponent(urlPath)));
    if (!isInside(await realpath(root), path)) return undefined;
    const stats = await stat(path);
    return stats.isFile() ? { path, size: stats.size } : undefined;
  } catch {
    return undefined;
  }
}

/** Any other kind of range may be ignored, and is. */
function parseRange(
  header: string | null,
  size: number,
): { start: number; end: number } | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? [];
  if (first) return { start: Number(first), end: Math.min(Number(last || Infinity), size - 1) };
  return last ? { start: Math.max(0, size - Number(last)), end: size - 1 } : undefined;
}
