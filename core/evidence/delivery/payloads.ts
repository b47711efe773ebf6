import { createHmac } from 'node:crypto';
import type { Config } from '../../model/config.ts';
import { type Finding, worstFirst } from '../../model/finding.ts';
import type { RunReport } from '../../model/run-result.ts';
import type { Notifier } from './notifiers.ts';

const FINDINGS_NAMED = 3;
const MAX_MESSAGE_LENGTH = 160;

const LABELS = {
  en: {
    title: 'Playproof run report',
    task: 'Task: ',
    device: 'Device: ',
    status: 'Status: ',
    findings: 'Findings: ',
    error: 'Error: ',
    report: 'Report: ',
    export: 'Export: ',
  },
  zh: {
    title: 'Playproof 运行报告',
    task: '任务：',
    device: '设备：',
    status: '状态：',
    findings: '发现：',
    error: '错误：',
    report: '报告：',
    export: '导出：',
  },
};

export interface SealedRun {
  report: RunReport;
  reportPath: string | null;
  exportPath: string | null;
}

export interface Payload {
  body: string;
  headers?: Record<string, string>;
}

export function payloadFor(notifier: Notifier, run: SealedRun, locale: Config['locale']): Payload {
  switch (notifier.type) {
    case 'webhook':
      return webhookPayload(run, notifier.secret);
    case 'feishu':
      return feishuPayload(chatText(run, locale), notifier.secret);
    case 'slack':
      return slackPayload(chatText(run, locale));
  }
}

function webhookPayload({ report, reportPath, exportPath }: SealedRun, secret: string): Payload {
  const { task, device, status, error, counts } = report;
  const body = JSON.stringify({
    task,
    device,
    status,
    error,
    counts,
    findings: mostSevere(report).map(({ type, severity, message }) => ({
      type,
      severity,
      message,
    })),
    report_path: reportPath,
    export_path: exportPath ?? undefined,
  });
  if (!secret) return { body };
  const signature = createHmac('sha256', secret).update(body).digest('hex');
  return { body, headers: { 'X-Signature-256': `sha256=${signature}` } };
}

function feishuPayload(plain: string, secret: string): Payload {
  // Feishu reads tags such as <at> and [text](url) in plain text, and documents no escape.
  const text = plain.replaceAll('<', '＜').replaceAll('](', '] (');
  const timestamp = String(Math.floor(Date.now() / 1000));
  const sign = createHmac('sha256', `${timestamp}\n${secret}`).digest('base64');
  const signed = secret ? { timestamp, sign } : {};
  return { body: JSON.stringify({ msg_type: 'text', content: { text }, ...signed }) };
}

function slackPayload(plain: string): Payload {
  const text = plain.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const asItIs = { mrkdwn: false, parse: 'none', unfurl_links: false, unfurl_media: false };
  return { body: JSON.stringify({ text, ...asItIs }) };
}

function chatText({ report, reportPath, exportPath }: SealedRun, locale: Config['locale']): string {
  const labels = LABELS[locale];
  const counts = Object.entries(report.counts).map(([severity, count]) => `${severity} ${count}`);
  const lines = [
    labels.title,
    labels.task + oneLine(report.task),
    labels.device + oneLine(report.device),
    labels.status + report.status,
    labels.findings + report.findings.length + (counts.length > 0 ? ` (${counts.join(', ')})` : ''),
    report.error && labels.error + oneLine(report.error),
    ...mostSevere(report).map(
      ({ severity, type, message }, index) =>
        `${index + 1}. [${severity}] ${type}: ${oneLine(message)}`,
    ),
    reportPath && labels.report + reportPath,
    exportPath && labels.export + exportPath,
  ];
  return lines.filter(Boolean).join('\n');
}

function mostSevere({ findings }: RunReport): Finding[] {
  return findings.toSorted(worstFirst).slice(0, FINDINGS_NAMED);
}

function oneLine(text: string): string {
  const characters = Array.from(text.replace(/[\s\p{Cc}]+/gu, ' ').trim());
  if (characters.length <= MAX_MESSAGE_LENGTH) return characters.join('');
  return `${characters.slice(0, MAX_MESSAGE_LENGTH - 1).join('')}…`;
}
