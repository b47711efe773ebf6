import { installedPath } from '../../core/base/installation.ts';
import type { Backend } from '../../core/commands/connection/backend.ts';
import { fileResponse, textResponse } from './file-response.ts';

const RUN_FILE = /^\/runs(\/\d{8}(?:\/[^/]+){3,})$/;

const WORKBENCH_POLICY = [
  "default-src 'self'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** A run's files may come from anyone, so they get an origin of their own and no network. */
const RUN_POLICY = [
  'sandbox allow-scripts allow-downloads',
  "default-src 'none'",
  "script-src 'unsafe-inline'",
  "style-src 'unsafe-inline'",
  "img-src 'self' data:",
  "media-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The built page and the files of runs, for both hosts. The caller has checked who is asking. */
export async function serveSite(request: Request, backend: Backend): Promise<Response> {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return textResponse(405, 'Files can only be read.');
  }
  const { pathname } = new URL(request.url);
  if (pathname === '/favicon.ico') return new Response(null, { status: 204 });

  const runFile = RUN_FILE.exec(pathname)?.[1];
  const pageFile = pathname === '/' ? '/index.html' : pathname;
  const response = runFile
    ? await fileResponse(request, backend.workspace.findingsFolder, runFile)
    : await fileResponse(request, installedPath('dist', 'renderer'), pageFile);

  // The name of a built asset holds the hash of its content.
  const isConstant = response.ok && pathname.startsWith('/assets/');
  const { headers } = response;
  headers.set('Cache-Control', isConstant ? 'private, max-age=31536000, immutable' : 'no-store');
  headers.set('Content-Security-Policy', runFile ? RUN_POLICY : WORKBENCH_POLICY);
  headers.set('X-Content-Type-Options', 'nosniff');
  headers.set('Referrer-Policy', 'no-referrer');
  return response;
}
