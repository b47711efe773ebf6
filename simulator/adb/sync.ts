import { posix } from 'node:path';
import type { Duplex } from 'node:stream';
import type { Storage } from '../phone/storage.ts';
import { finish, readBytes, untilEnded } from './read-bytes.ts';

const MAX_PATH_BYTES = 1024;
const MAX_CHUNK_BYTES = 64 * 1024;
const MAX_FILE_BYTES = 256 * 1024 * 1024;
const FILE_MODE = 0o100644;
const FOLDER_MODE = 0o040771;

/** Ends the session with a FAIL message, as adbd does. */
class SyncFailure extends Error {}

/** The `sync:` service: push, pull, stat and list. */
export async function serveSync(stream: Duplex, storage: Storage): Promise<void> {
  try {
    await untilEnded(async () => {
      for (;;) {
        const { id, value: length } = await readHeader(stream);
        if (id === 'QUIT') return;
        if (length > MAX_PATH_BYTES) throw new SyncFailure('path too long');
        await serveRequest(id, (await readBytes(stream, length)).toString(), stream, storage);
      }
    });
  } catch (error) {
    if (!(error instanceof SyncFailure)) throw error;
    stream.write(message('FAIL', [], Buffer.from(error.message)));
  }
  finish(stream);
}

async function serveRequest(
  id: string,
  path: string,
  stream: Duplex,
  storage: Storage,
): Promise<void> {
  switch (id) {
    case 'STAT':
      stream.write(message('STAT', stat(path, storage)));
      return;
    case 'LIST':
      for (const name of storage.list(path) ?? []) {
        stream.write(message('DENT', stat(posix.join(path, name), storage), Buffer.from(name)));
      }
      stream.write(message('DONE', [0, 0, 0, 0]));
      return;
    case 'SEND':
      return receiveFile(path.replace(/,\d+$/, ''), stream, storage);
    case 'RECV':
      return sendFile(path, stream, storage);
    default:
      throw new SyncFailure('unknown command');
  }
}

function stat(path: string, storage: Storage): [mode: number, size: number, modified: number] {
  const file = storage.read(path);
  if (file) return [FILE_MODE, file.content.length, file.modified];
  return storage.list(path) ? [FOLDER_MODE, 4096, 0] : [0, 0, 0];
}

async function receiveFile(path: string, stream: Duplex, storage: Storage): Promise<void> {
  const chunks: Buffer[] = [];
  let total = 0;
  let header = await readHeader(stream);
  while (header.id === 'DATA') {
    total += header.value;
    if (header.value > MAX_CHUNK_BYTES) throw new SyncFailure('oversize data message');
    if (total > MAX_FILE_BYTES) throw new SyncFailure('write failed: No space left on device');
    chunks.push(await readBytes(stream, header.value));
    header = await readHeader(stream);
  }
  if (header.id !== 'DONE') throw new SyncFailure('invalid data message');
  if (!storage.write(path, Buffer.concat(chunks), header.value)) {
    throw new SyncFailure("couldn't create file: Read-only file system");
  }
  stream.write(message('OKAY', [0]));
}

function sendFile(path: string, stream: Duplex, storage: Storage): void {
  const content = storage.read(path)?.content;
  if (!content) throw new SyncFailure('open failed: No such file or directory');
  for (let offset = 0; offset < content.length; offset += MAX_CHUNK_BYTES) {
    stream.write(message('DATA', [], content.subarray(offset, offset + MAX_CHUNK_BYTES)));
  }
  stream.write(message('DONE', [0]));
}

async function readHeader(stream: Duplex): Promise<{ id: string; value: number }> {
  const header = await readBytes(stream, 8);
  return { id: header.toString('latin1', 0, 4), value: header.readUInt32LE(4) };
}

/** An id, its numbers, and a payload preceded by its length. */
function message(id: string, fields: number[], payload?: Buffer): Buffer {
  const numbers = payload ? [...fields, payload.length] : fields;
  const header = Buffer.alloc(4 + 4 * numbers.length);
  header.write(id, 'latin1');
  numbers.forEach((number, index) => header.writeUInt32LE(number, 4 + 4 * index));
  return payload ? Buffer.concat([header, payload]) : header;
}
