import { STARS } from '../../model/secrets.ts';

/** Each keeps its first group. Every open-ended repeat follows a fixed start, so the cost is linear. */
const SECRETS = [
  // A link, but for its host: a webhook's secret is its path.
  /(:\/\/)[^\s/@]{1,200}(?=@)/g,
  /(:\/\/[^\s/?#"']{1,300}[/?#])[^\s"']+/g,
  /\b((?:Bearer|Basic) )[\w.~+/=-]{8,}/g,
  /((?:token|secret|passw(?:or)?d|pwd|api[_-]?key|cookie|session[_-]?id)\w{0,20}\\?["']? ?[:=] ?)(?:\\?"[^"]*"?|'[^']*'?|\S+)/gi,
  // A JSON Web Token.
  /\b(eyJ)[\w.-]{20,}/g,
];

/** A line without what looks like a secret, and without the user's name in the paths of this computer. */
export function scrub(line: string, homeFolder: string): string {
  const homeless = homeFolder.length > 1 ? line.replaceAll(homeFolder, '~') : line;
  return SECRETS.reduce((text, secret) => text.replace(secret, `$1${STARS}`), homeless);
}
