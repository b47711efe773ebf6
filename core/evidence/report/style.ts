import { markup } from './markup.ts';

const BASE = markup`
:root {
  color-scheme: light;
  --page: #f3f4f7; --card: #fff; --sunken: #f6f7f9; --line: #dde0e7;
  --ink: #1b1e26; --faint: #585f6e; --accent: #5546d8;
  --good: #14733a; --mixed: #8f5400; --bad: #bd2130; --info: #2458b3;
  --good-soft: #e4f5ea; --mixed-soft: #fdf1dc; --bad-soft: #fde9eb; --info-soft: #e6eefc;
  --mono: ui-monospace, 'Cascadia Mono', Menlo, Consolas, monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --page: #121419; --card: #1a1d24; --sunken: #14171c; --line: #30353f;
    --ink: #e8eaef; --faint: #9da5b4; --accent: #a49bff;
    --good: #5ed18a; --mixed: #f0b552; --bad: #ff8189; --info: #8db4ff;
    --good-soft: #16301f; --mixed-soft: #352a14; --bad-soft: #3a1c20; --info-soft: #1c2942;
  }
}
.good { --tone: var(--good); --soft: var(--good-soft); }
.mixed, .warning { --tone: var(--mixed); --soft: var(--mixed-soft); }
.bad, .error, .critical { --tone: var(--bad); --soft: var(--bad-soft); }
.info { --tone: var(--info); --soft: var(--info-soft); }

* { box-sizing: border-box; }
[hidden], .on-paper, p:empty { display: none !important; }
body {
  margin: 0; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, -apple-system, 'Segoe UI', sans-serif; -webkit-text-size-adjust: 100%;
}
main { max-width: 1080px; margin: 0 auto; padding: 28px 20px 40px; overflow-wrap: anywhere; }
h1, h3, h4, p, dl, dd, ol, figure, pre { margin: 0; }
h1 { color: var(--tone); font-size: 28px; line-height: 1.2; letter-spacing: -0.01em; }
h2 { margin: 32px 2px 10px; font-size: 18px; }
h3 { font-size: 18px; }
h4, dt, th { color: var(--faint); font-size: 13px; font-weight: 600; }
h4 { margin-bottom: 6px; }
b { font-weight: 600; }
a { color: var(--accent); text-underline-offset: 2px; }
small, .faint, figcaption { color: var(--faint); font-size: 13px; }
code, pre, textarea { font: 12.5px/1.55 var(--mono); }
footer { margin-top: 28px; text-align: center; }
:focus-visible, .shot:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
button {
  padding: 6px 12px; border: 1px solid var(--line); border-radius: 7px; background: var(--card);
  color: var(--ink); font: inherit; font-size: 13px; font-weight: 500; cursor: pointer;
}
button:hover { border-color: var(--accent); color: var(--accent); }
textarea { grid-column: 1 / -1; width: 100%; height: 160px; }
summary { cursor: pointer; font-size: 14px; }
summary:hover { color: var(--accent); }
summary small { margin-left: 4px; }

.card {
  display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; padding: 20px 24px;
  border: 1px solid var(--line); border-radius: 12px; background: var(--card);
}
.card + .card:not(.chart) { margin-top: 14px; }
.severity {
  padding: 2px 9px; border-radius: 99px; background: var(--soft); color: var(--tone);
  font-size: 12px; font-weight: 600; text-align: center; text-transform: capitalize; white-space: nowrap;
}
.critical > .severity, .critical > * > .severity, .critical > .heading .severity {
  background: var(--tone); color: var(--card);
}
.shot { position: relative; display: block; overflow: hidden; border-radius: 7px; outline: 1px solid var(--line); }
.shot > img, .shot > span { display: block; width: 100%; height: auto; }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; overflow-wrap: normal; }
th, td { padding: 6px 16px 6px 0; text-align: left; vertical-align: top; }
td { border-top: 1px solid var(--line); font-variant-numeric: tabular-nums; }
`;

const SUMMARY = markup`
.verdict, .index { gap: 0; padding: 0; overflow: hidden; }
.banner, .heading { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 4px 16px; align-items: center; }
.banner > *, .heading > * { grid-column: 1 / -1; }
.banner > :first-child, .heading > :first-child { grid-column: 1; }
.banner > button, .heading > button { grid-area: 1 / 2; }
.banner { gap: 8px 16px; padding: 18px 24px 22px; background: var(--soft); }
.brand { color: var(--faint); font-size: 13px; }
.brand b { margin-right: 6px; color: var(--ink); }
.facts { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 14px 28px; padding: 16px 24px 18px; }
.facts dt { font-weight: 400; }
.facts small { display: block; }
.index a {
  display: flex; gap: 12px; align-items: baseline; padding: 10px 24px;
  color: inherit; text-decoration: none; white-space: nowrap; outline-offset: -2px;
}
.index a + a { border-top: 1px solid var(--line); }
.index a:hover { background: var(--sunken); }
.index .severity { flex: none; width: 76px; }
.gist { flex: 1; overflow: hidden; color: var(--faint); text-overflow: ellipsis; }
`;

const FINDINGS = markup`
article { scroll-margin-top: 14px; }
.finding { gap: 16px; }
.finding:target { border-color: var(--tone); }
h3 .severity { margin-right: 4px; vertical-align: 2px; }
.message { font-size: 16px; }
.body { display: flex; flex-wrap: wrap; gap: 18px 28px; align-items: flex-start; }
.story { display: grid; grid-template-columns: minmax(0, 1fr); flex: 1 1 320px; gap: 16px; min-width: 0; }
.body:not(:has(.media, .story > *)), .folds:not(:has(*)) { display: none; }
.note, .absent { padding: 8px 12px; border-radius: 7px; background: var(--sunken); font-size: 14px; }

.media { display: flex; flex-wrap: wrap; gap: 12px; max-width: min(100%, 452px); }
.media figure { width: 220px; }
.media.wide figure { width: 452px; max-width: 100%; }
.media .video:has(video[hidden]) { flex-basis: 100%; width: 0; }
video { display: block; width: 100%; max-height: 490px; border-radius: 7px; background: #000; }
figcaption { margin-top: 6px; }
.frame label { cursor: zoom-in; }
.frame input { position: absolute; opacity: 0; }
.media:has(:checked) { flex-basis: 100%; max-width: 100%; }
.media .frame:has(:checked) { width: 576px; max-width: 100%; }
.media.wide .frame:has(:checked) { width: 100%; }
.frame label:has(:checked) { cursor: zoom-out; }
.found { --mark: #ff2d55; }
.searched { --mark: #19b5fe; --stroke: dashed; }
.nearest { --mark: #ffb300; }
.before { --mark: #b388ff; --stroke: dashed; }
.mark { position: absolute; border: 2px var(--stroke, solid) var(--mark); border-radius: 3px; box-shadow: 0 0 0 1px #000a; }
.mark.found, .mark.nearest { box-sizing: content-box; margin: -4px; padding: 2px; }
.key { display: block; padding-left: 18px; text-indent: -18px; }
.key::before {
  content: ''; display: inline-block; width: 8px; height: 7px; margin-right: 6px;
  border: 2px var(--stroke, solid) var(--mark); border-radius: 2px;
}
.tap {
  position: absolute; width: 16px; height: 16px; margin: -8px; border: 2px solid #fff;
  border-radius: 50%; background: #ff2d5599; box-shadow: 0 0 0 1.5px #ff2d55;
}

.incident, .notices { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 4px 14px; align-items: baseline; }
.reproduce { display: flex; gap: 16px; align-items: flex-start; }
.reproduce > div { flex: 1; min-width: 0; }
.reproduce ol { padding-left: 2.2em; font-size: 14px; }
.reproduce li { padding: 1px 0; }
.reproduce li::marker, .reproduce summary { color: var(--faint); }
.reproduce figure { flex: none; width: 96px; text-align: center; }
.reproduce figure.wide { width: min(170px, 36%); }
.history { display: flex; flex-wrap: wrap; gap: 8px; }
.history .tall { width: 72px; }
.history .wide { width: 128px; }

pre { max-height: 420px; padding: 10px 12px; overflow: auto; border-radius: 7px; background: var(--sunken); }
pre span { display: block; padding-left: 2ch; text-indent: -2ch; white-space: pre-wrap; }
.stack i { display: inline-block; font-style: normal; text-indent: 0; }
.stack span:first-child { font-weight: 700; }
.V, .D { color: var(--faint); }
.W { color: var(--mixed); }
.E, .F, .A { color: var(--bad); }
.folds > details { border-top: 1px solid var(--line); }
.folds > details > summary { padding: 8px 0; }
.folds > details[open] { padding-bottom: 10px; }
.folds > details:last-of-type:not([open]) { margin-bottom: -12px; }
.files { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 6px 16px; padding-top: 12px; border-top: 1px solid var(--line); }
.files > :nth-child(n + 3) { flex-basis: 100%; }
.file { margin-right: 10px; font-size: 13px; white-space: nowrap; }
.brief { padding: 6px 0; font-size: 14px; }
.brief .file { margin: 0 0 0 8px; }
.briefs { gap: 2px; }
`;

const RUN = markup`
.filmstrip { display: grid; grid-template-columns: repeat(auto-fill, minmax(88px, 1fr)); gap: 16px 12px; padding: 0; list-style: none; }
.filmstrip.wide { grid-template-columns: repeat(auto-fill, minmax(136px, 1fr)); }
.filmstrip li { font-size: 12.5px; line-height: 1.3; }
.filmstrip .shot { margin-bottom: 6px; }
.blank { aspect-ratio: 9 / 16; background: var(--sunken); }
.wide .blank { aspect-ratio: 16 / 9; }
.filmstrip small { display: block; margin-top: 2px; font-size: 12px; }
.flagged .shot { outline: 3px solid var(--tone); }
.flag {
  display: block; margin-top: 4px; padding: 2px 5px; border-radius: 5px; background: var(--soft);
  color: var(--tone); font-size: 11.5px; font-weight: 600; text-decoration: none;
}

.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(290px, 100%), 1fr)); gap: 14px; }
.chart { gap: 6px; align-content: start; padding: 14px 16px 10px; }
.chart figcaption { display: flex; justify-content: space-between; gap: 12px; margin: 0; font-size: 14px; }
.chart figcaption b { color: var(--ink); }
.unmeasured { border-style: dashed; background: none; }
svg { display: block; width: 100%; fill: none; font-size: 10.5px; }
svg text { fill: var(--faint); }
.grid { stroke: var(--line); }
.line { stroke: var(--accent); stroke-width: 1.6; stroke-linejoin: round; }
.area { fill: var(--accent); opacity: 0.1; }
.last { fill: var(--accent); }
.budget path { stroke: var(--mixed); stroke-dasharray: 5 3; }
.budget text { fill: var(--mixed); stroke: var(--card); stroke-width: 3; paint-order: stroke; }
.event path { stroke: var(--tone); opacity: 0.55; }
.event rect { fill: var(--tone); }
.event text { fill: var(--card); font-size: 9px; font-weight: 700; }
.notices { font-size: 14px; }
`;

const PHONE = markup`
@media screen and (max-width: 640px) {
  main { padding: 10px 10px 28px; }
  h1 { font-size: 22px; }
  .card:not(.verdict, .index), .banner, .facts { padding: 14px; }
  .banner > :first-child, .heading > :first-child { grid-column: 1 / -1; }
  .banner > button, .heading > button { grid-area: auto; justify-self: start; margin-top: 4px; }
  .facts { display: grid; grid-template-columns: 1fr 1fr; gap: 12px 16px; }
  .facts > :first-child { grid-column: 1 / -1; }
  .index a { flex-wrap: wrap; gap: 2px 10px; padding: 10px 14px; }
  .index b { flex: 1; width: 0; white-space: normal; }
  .gist { flex-basis: 100%; order: 1; font-size: 14px; }
  .media { flex: 1 1 100%; justify-content: center; max-width: 100%; }
  .media.tall figure:not(:only-child, :has(:checked, video[hidden])) { width: calc(50% - 6px); }
  .reproduce figure { width: 76px; }
  .filmstrip { grid-template-columns: repeat(auto-fill, minmax(68px, 1fr)); gap: 14px 9px; }
  pre { font-size: 11.5px; }
}
`;

const PAPER = markup`
@page { margin: 14mm; }
@media print {
  * { print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  body { background: none; font-size: 13px; }
  main { max-width: none; padding: 0; }
  button, textarea, video, .absent, .file, .reproduce summary, .folds > details, #steps .folds { display: none !important; }
  .on-paper { display: block !important; }
  .reproduce details::details-content { content-visibility: visible; }
  .files { padding: 0; border: 0; }
  .facts { gap: 10px 14px; }
  .flag { padding: 2px; font-size: 9.5px; }
  h2 { margin-top: 20px; break-after: avoid; }
  .card, .brief, .filmstrip li, tr, #vitals { break-inside: avoid; }
  .briefs, #steps .card { break-inside: auto; }
  .card:not(.verdict, .index) { gap: 10px; padding: 12px 16px; }
  .message, .reproduce ol, .note { font-size: 13px; }
  .body { flex-wrap: nowrap; gap: 18px; }
  .story { gap: 10px; }
  .media { flex: none; width: 170px; gap: 0; }
  .media.wide { width: 280px; }
  .media figure, .media .video:has(video[hidden]) { width: 100%; }
  .reproduce figure { width: 76px; }
  .history .tall { width: 56px; }
  .history .wide { width: 80px; }
  pre, code { max-height: none; font-size: 10px; }
  .filmstrip { grid-template-columns: repeat(8, 1fr); gap: 12px 9px; }
  .charts { grid-template-columns: repeat(3, 1fr); gap: 10px; }
  .chart figcaption { font-size: 12px; }
  a { color: inherit; text-decoration: none; }
}
`;

/** What a suite's index shares with a report. */
export const SHARED_STYLE = markup`${[BASE, SUMMARY, PHONE, PAPER]}`;
export const REPORT_STYLE = markup`${[BASE, SUMMARY, FINDINGS, RUN, PHONE, PAPER]}`;
