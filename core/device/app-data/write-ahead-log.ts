// SQLite's write-ahead log, as https://www.sqlite.org/fileformat2.html#walformat describes it.

export const WAL_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
/** With its last bit set, checksums read words as big-endian. */
const MAGIC = 0x37_7f_06_82;
/** Where a database says that it has a log: 2 if so, and 1 if not. */
const FORMAT_VERSIONS = { at: 18, end: 20 };

type Checksum = [number, number];

interface Page {
  number: number;
  bytes: Buffer;
}

/**
 * A database that needs no other file, with every transaction that its log has committed.
 * An app's newest rows are usually there alone, and SQLite in memory cannot open a log.
 */
export function withLogApplied(database: Buffer, wal: Buffer): Buffer {
  const { pages, pageCount } = committedPages(wal);
  const pageSize = pages[0]?.bytes.length;
  // Each page of a database is in one of the two files, whatever a damaged log claims.
  const size = pageSize
    ? Math.min(pageCount * pageSize, database.length + wal.length)
    : database.length;
  const whole = Buffer.alloc(size);
  database.copy(whole);
  for (const { number, bytes } of pages) {
    const offset = (number - 1) * bytes.length;
    if (offset < size) bytes.copy(whole, offset);
  }
  if (size >= FORMAT_VERSIONS.end) whole.fill(1, FORMAT_VERSIONS.at, FORMAT_VERSIONS.end);
  return whole;
}

/** A log is reused from its start, so it ends at the first frame that is not of its present life. */
function committedPages(wal: Buffer): { pages: Page[]; pageCount: number } {
  const none = { pages: [], pageCount: 0 };
  if (wal.length < WAL_HEADER_BYTES || (wal.readUInt32BE(0) & ~1) !== MAGIC) return none;
  const isBigEndian = wal.readUInt32BE(0) !== MAGIC;
  const pageSize = wal.readUInt32BE(8);
  const salts = wal.subarray(16, 24);
  let sum = checksum([0, 0], wal.subarray(0, 24), isBigEndian);
  if (pageSize % 512 !== 0 || !isStoredAt(wal, 24, sum)) return none;

  const pages: Page[] = [];
  let committed = { length: 0, pageCount: 0 };
  const frameSize = FRAME_HEADER_BYTES + pageSize;
  for (let at = WAL_HEADER_BYTES; at + frameSize <= wal.length; at += frameSize) {
    const frame = wal.subarray(at, at + frameSize);
    const page = { number: frame.readUInt32BE(0), bytes: frame.subarray(FRAME_HEADER_BYTES) };
    sum = checksum(checksum(sum, frame.subarray(0, 8), isBigEndian), page.bytes, isBigEndian);
    const isCurrent = frame.subarray(8, 16).equals(salts) && isStoredAt(frame, 16, sum);
    if (!isCurrent || page.number === 0) break;
    pages.push(page);
    // Only the last frame of a transaction states the database's size.
    const pageCount = frame.readUInt32BE(4);
    if (pageCount > 0) committed = { length: pages.length, pageCount };
  }
  return { pages: pages.slice(0, committed.length), pageCount: committed.pageCount };
}

function checksum([first, second]: Checksum, bytes: Buffer, isBigEndian: boolean): Checksum {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < bytes.length; at += 8) {
    first = (first + words.getUint32(at, !isBigEndian) + second) >>> 0;
    second = (second + words.getUint32(at + 4, !isBigEndian) + first) >>> 0;
  }
  return [first, second];
}

function isStoredAt(bytes: Buffer, at: number, [first, second]: Checksum): boolean {
  return bytes.readUInt32BE(at) === first && bytes.readUInt32BE(at + 4) === second;
}
