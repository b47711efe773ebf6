import type { LogEntry } from '../../device/logcat/log-line.ts';
import type { Config } from '../../model/config.ts';

type Rules = Config['findings']['logcat_evidence'];

/** System tags that warn all day long about graphics, codecs, audio, heat and the network. */
const NOISE_TAGS = `
  SurfaceFlinger BufferQueue* BLASTBufferQueue Gralloc* gralloc* OpenGLRenderer HWUI hwcomposer
  libEGL Adreno* mali* SDM Codec2* CCodec* C2* ACodec MediaCodec* OMX* GraphicBufferSource
  AudioFlinger AudioTrack* AudioPolicy* audio_hw* ThermalEngine thermal* Thermal* PowerHAL*
  WifiHAL Wifi* wpa_supplicant netd NetworkMonitor* ConnectivityService resolv libc binder:* chatty
`
  .trim()
  .split(/\s+/);

const INCIDENT = /FATAL EXCEPTION|Fatal signal|ANR in/;
const QUOTAS_ARE_PER = 300;

/**
 * Cuts a log down to `budget` lines, in their order. The most telling are taken first: incidents
 * and the game's own tags, then warnings, then the noisy tags' warnings, then the rest.
 * `pinned` are the lines of the finding itself.
 */
export function pickLogLines(
  entries: LogEntry[],
  budget: number,
  rules: Rules,
  pinned: string[] = [],
): string[] {
  const isBusiness = tagMatcher(rules.business_tags);
  const isNoise = tagMatcher([...(rules.noise_tags ?? NOISE_TAGS), ...rules.extra_noise_tags]);
  const quota = (perBudget: number): ((key: string) => boolean) =>
    counter(
      perBudget > 0 ? Math.max(1, Math.floor((perBudget * budget) / QUOTAS_ARE_PER)) : Infinity,
    );
  const [mayRepeat, hasTagRoom, hasNoiseRoom] = [
    quota(rules.repeat_quota),
    quota(rules.tag_quota),
    quota(rules.noise_tag_quota),
  ];
  const isWarning = ({ level }: LogEntry): boolean => 'WEFA'.includes(level);
  const isNew = ({ tag, message }: LogEntry): boolean => mayRepeat(`${tag}: ${message}`);
  const own = new Set(pinned);

  const tiers: ((entry: LogEntry) => boolean)[] = [
    ({ line }) => own.has(line),
    ({ tag, message }) =>
      INCIDENT.test(message) ||
      isBusiness(tag) ||
      rules.business_tags.some((each) => each !== '' && message.startsWith(each)),
    (entry) => isWarning(entry) && !isNoise(entry.tag) && isNew(entry) && hasTagRoom(entry.tag),
    (entry) => isWarning(entry) && isNoise(entry.tag) && isNew(entry) && hasNoiseRoom(entry.tag),
    (entry) => !isWarning(entry),
    () => true,
  ];
  const taken = new Set<LogEntry>();
  const newestFirst = entries.toReversed();
  for (const belongs of tiers) {
    for (const entry of newestFirst) {
      if (taken.size === budget) break;
      if (!taken.has(entry) && belongs(entry)) taken.add(entry);
    }
  }
  return entries.filter((entry) => taken.has(entry)).map(({ line }) => line);
}

/** A trailing `*` matches any ending. */
function tagMatcher(patterns: string[]): (tag: string) => boolean {
  const prefixes = patterns.filter((each) => each.endsWith('*')).map((each) => each.slice(0, -1));
  return (tag) => patterns.includes(tag) || prefixes.some((prefix) => tag.startsWith(prefix));
}

/** Says yes `limit` times for each key. */
function counter(limit: number): (key: string) => boolean {
  const counts = new Map<string, number>();
  return (key) => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count <= limit;
  };
}
