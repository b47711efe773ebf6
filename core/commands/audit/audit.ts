import { AsyncLocalStorage } from 'node:async_hooks';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { localIsoTime } from '../../base/clock.ts';
import { messageOf } from '../../base/errors.ts';
import type { DeviceCall } from '../../device/adb/adb-server.ts';
import type { Caller } from '../command.ts';
import { abridge, abridgeArguments, concealRequest } from './abridge.ts';
import { AuditFile } from './audit-file.ts';

const AUDIT_VERSION = 1;

/** A long call is written in instalments, so a process that is killed loses at most this much. */
const INSTALMENT_MS = 1000;

export interface Ending {
  outcome: 'ok' | 'refused' | 'failed' | 'planned' | 'cancelled';
  code?: string;
  error?: string;
}

interface Opening {
  caller: Caller['via'];
  /** Only over HTTP. */
  hasToken?: boolean;
  command: string;
  arguments: unknown;
}

const current = new AsyncLocalStorage<CallRecord>();
/** Process ids come round again. */
const PROCESS_MARK = randomBytes(4).toString('hex');
let lastNumber = 0;

/** Stars these values out of the record of the call that is under way. */
export function keepFromAudit(secrets: string[]): void {
  current.getStore()?.secrets.push(...secrets);
}

/** For a value that was kept from it only until it proved harmless. */
export function showInAudit(value: string): void {
  const secrets = current.getStore()?.secrets ?? [];
  if (secrets.includes(value)) secrets.splice(secrets.indexOf(value), 1);
}

/** One call's lines. What it has started may go on sending long after it has answered. */
class CallRecord {
  readonly secrets: string[] = [];
  readonly #id = `${PROCESS_MARK}-${++lastNumber}`;
  readonly #startedAt = performance.now();
  #sent: DeviceCall[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly audit: Audit,
    private opening: Opening | undefined,
  ) {
    if (opening) this.#writeSoon();
  }

  add(sent: DeviceCall): void {
    this.#sent.push(sent);
    this.#writeSoon();
  }

  write(ending?: Ending): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.audit.unwritten.delete(this);
    const { opening, secrets } = this;
    const sent = this.#sent.map((each) => ({
      ...each,
      request: concealRequest(each.request, secrets),
    }));
    this.#sent = [];
    this.opening = undefined;

    this.audit.append({
      schema_version: AUDIT_VERSION,
      time: localIsoTime(new Date()),
      call: this.#id,
      caller: opening?.caller,
      has_token: opening?.hasToken,
      command: abridge(opening?.command, []),
      arguments: abridgeArguments(opening?.arguments, secrets),
      outcome: ending?.outcome,
      code: ending?.code,
      error: abridge(ending?.error, secrets),
      ms: ending && Math.round(performance.now() - this.#startedAt),
      sent,
    });
  }

  #writeSoon(): void {
    this.audit.unwritten.add(this);
    this.#timer ??= setTimeout(() => this.write(), INSTALMENT_MS).unref();
  }
}

/** Writes down every call, and all that it sends to a device. */
export class Audit {
  readonly unwritten = new Set<CallRecord>();
  /** Why the last line could not be written. */
  fault: string | undefined;
  readonly folder: string;
  readonly #file: AuditFile;

  constructor(outFolder: string) {
    this.folder = join(outFolder, 'logs');
    this.#file = new AuditFile(this.folder);
  }

  async record<T>(
    opening: Opening,
    work: () => Promise<T>,
    endingOf: (error: unknown) => Ending,
  ): Promise<T> {
    const record = new CallRecord(this, opening);
    try {
      const output = await current.run(record, work);
      record.write({ outcome: 'ok' });
      return output;
    } catch (error) {
      record.write(endingOf(error));
      throw error;
    }
  }

  /** It belongs to the call from which the sending code descends. */
  noteSent(sent: DeviceCall): void {
    (current.getStore() ?? new CallRecord(this, undefined)).add(sent);
  }

  append(line: object): void {
    try {
      this.#file.append(JSON.stringify(line));
      this.fault = undefined;
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  close(): void {
    for (const record of this.unwritten) record.write();
    this.#file.close();
  }
}
