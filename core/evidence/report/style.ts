import { markup } from './markup.ts';

export const REPORT_STYLE = markup`
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #1a1d24; --faint: #5c6472; --line: #dfe2e8;
  --good: #15753b; --mixed: #8f5a00; --bad: #bd2130; --info: #2b5cb8;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #14161b; --card: #1d2027; --ink: #e8eaef; --faint: #9da5b4; --line: #323743;
    --good: #5ed18a; --mixed: #f0b552; --bad: #ff8189; --info: #8db4ff;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 960px; margin: 0 auto; padding: 24px 16px 48px; overflow-wrap: anywhere; }
h1, h3, p, dd { margin: 0; }
h1 { font-size: 24px; line-height: 1.3; color: var(--tone); }
h2 { margin: 32px 0 12px; font-size: 18px; }
h3 { font-size: 16px; }

.good { --tone: var(--good); }
.mixed, .warning { --tone: var(--mixed); }
.bad, .error, .critical { --tone: var(--bad); }
.info { --tone: var(--info); }
.faint, dt, th, summary { color: var(--faint); }

.card { margin-bottom: 12px; padding: 16px 20px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
header.card, .finding { border-left: 5px solid var(--tone); }
header, .story { display: grid; gap: 10px; align-content: start; min-width: 0; }
dl { display: flex; flex-wrap: wrap; gap: 8px 32px; margin: 4px 0 0; }
dt { font-size: 13px; }

.finding { display: flex; flex-wrap: wrap; gap: 20px; break-inside: avoid; }
.story { flex: 1 1 320px; }
.severity { margin-right: 8px; padding: 1px 9px; border: 1px solid; border-radius: 99px; color: var(--tone); font-size: 13px; }
.frame { align-self: start; max-width: 100%; cursor: zoom-in; }
.frame img { display: block; max-width: min(100%, 400px); max-height: 380px; border-radius: 8px; }
.frame input { position: absolute; opacity: 0; }
.frame:has(:focus-visible) { outline: 2px solid var(--info); }
.frame:has(:checked) { flex-basis: 100%; cursor: zoom-out; }
.frame :checked + img { max-width: 100%; max-height: none; }
summary { cursor: pointer; }
details { min-width: 0; }
pre { margin: 8px 0 0; padding: 10px; overflow-x: auto; background: var(--page); border-radius: 6px; font-size: 12px; }

.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; overflow-wrap: normal; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 16px 6px 0; text-align: left; vertical-align: top; }
th { font-size: 13px; font-weight: 500; }
td { border-top: 1px solid var(--line); }
`;
