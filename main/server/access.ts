import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { PlayproofError } from '../../core/base/errors.ts';

/** With any port, since a tunnel to a lab machine may use another. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;

const COOKIE_PREFIX = 'playproof-';

/** New at each launch, unless the user wants an address that outlasts a restart. */
export function launchToken(env = process.env): string {
  const token = env.PLAYPROOF_TOKEN || randomBytes(24).toString('base64url');
  if (/^[\w-]{16,200}$/.test(token)) return token;
  const message = 'PLAYPROOF_TOKEN must be 16 to 200 letters, digits, - or _. Correct or unset it.';
  throw new PlayproofError('bad-argument', message);
}

/** False for another site's page, also one whose name has been pointed at this machine. */
export function isLocal({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

/** As `isLocal`, but a sandboxed page, whose origin is "null", passes too. */
export function isLocalOrSandboxed(request: IncomingMessage): boolean {
  const { host = '', origin } = request.headers;
  return origin === 'null' ? LOOPBACK_HOST.test(host) : isLocal(request);
}

export function isToken(offered: string, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(offered), digest(token));
}

export function holdsToken(request: IncomingMessage, token: string): boolean {
  const prefix = `${cookieName(request)}=`;
  const cookies = request.headers.cookie?.split(/;\s*/) ?? [];
  return cookies.some(
    (each) => each.startsWith(prefix) && isToken(each.slice(prefix.length), token),
  );
}

/** Tabs share it, so opening a restarted server's new address lets the old tabs back in too. */
export function tokenCookie(request: IncomingMessage, token: string): string {
  return `${cookieName(request)}=${token}; Path=/; HttpOnly; SameSite=Lax`;
}

/** Cookies know nothing of ports, and two workbenches may be open at once. */
function cookieName({ headers: { host = '' } }: IncomingMessage): string {
  return `${COOKIE_PREFIX}${/:(\d+)$/.exec(host)?.[1] ?? 80}`;
}

/** What a client that is no browser sends. */
export function cookieFor(port: number, token: string): string {
  return `${COOKIE_PREFIX}${port}=${token}`;
}
