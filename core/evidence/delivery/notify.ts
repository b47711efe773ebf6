import { unescape } from 'node:querystring';
import { z } from 'zod';
import { systemCode } from '../../base/errors.ts';
import { parseJsonLine } from '../../base/json-line.ts';
import type { Config } from '../../model/config.ts';
import type { Notice } from '../../model/run-event.ts';
import { type Notifier, readNotifiers, wants } from './notifiers.ts';
import { type Payload, payloadFor, type SealedRun } from './payloads.ts';

const feishuReplySchema = z.object({ code: z.number() });

const FEISHU_REMEDIES: Record<number, string> = {
  19021: 'Check "secret" and the clock of this computer',
  19022: "Allow this computer's IP address in the bot's settings",
  19024: 'Add "Playproof" to the keywords of the bot',
};

/** What is wrong with the entries of `findings.notifiers`. `notify` skips the invalid ones. */
export function notifierProblems(config: Config): string[] {
  return readNotifiers(config).flatMap(({ problems }) => problems);
}

/** Posts once to each notifier that wants the run. Never throws: each failure is a notice. */
export async function notify(config: Config, run: SealedRun): Promise<Notice[]> {
  const posts = readNotifiers(config).map(async ({ place, notifier }): Promise<Notice[]> => {
    if (!notifier || !wants(notifier, run.report)) return [];
    const failure = await post(notifier, payloadFor(notifier, run, config.locale));
    if (failure === undefined) return [];
    const target = `${place} (${notifier.type}, ${notifier.url.host})`;
    return [{ code: 'notify-failed', message: `Could not notify ${target}: ${failure}.` }];
  });
  return (await Promise.all(posts)).flat();
}

/** Returns what went wrong, in our own words: those of an error or a reply may quote the URL. */
async function post(notifier: Notifier, { body, headers }: Payload): Promise<string | undefined> {
  const { url, timeout_s } = notifier;
  const signal = AbortSignal.timeout(Math.ceil(timeout_s * 1000));
  try {
    const response = await fetch(url.origin + url.pathname + url.search, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json; charset=utf-8', ...login(url), ...headers },
      body,
      redirect: 'manual',
      signal,
    });
    if (response.ok && notifier.type === 'feishu') return feishuRefusal(await response.text());
    await response.body?.cancel();
    if (response.ok) return undefined;
    const remedy =
      response.status < 400 ? ', a redirect. Put the final address in "url"' : '. Check "url"';
    return `it answered HTTP ${response.status}${remedy}`;
  } catch (error) {
    if (signal.aborted)
      return `it did not answer in ${timeout_s} s. Check it, or raise "timeout_s"`;
    const code = error instanceof Error ? systemCode(error.cause) : undefined;
    return `it cannot be reached${code ? ` (${code})` : ''}. Check "url" and the network`;
  }
}

/** `fetch` refuses credentials inside a URL. */
function login({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const credentials = Buffer.from(`${unescape(username)}:${unescape(password)}`);
  return { Authorization: `Basic ${credentials.toString('base64')}` };
}

/** Only a reply with a code is a refusal. */
function feishuRefusal(reply: string): string | undefined {
  const code = parseJsonLine(feishuReplySchema, reply)?.code;
  if (!code) return undefined;
  return `it refused with code ${code}. ${FEISHU_REMEDIES[code] ?? "Check the bot's settings"}`;
}
