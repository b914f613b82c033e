import { gunzipSync } from 'node:zlib';
import { Parser } from 'tar/parse';
import { UserError } from '../../model/util/user-error';

const FILE_TYPES = ['File', 'OldFile', 'ContiguousFile'];

/** The files of a .tar.gz, by their names as written. Links are left out. */
export function readTar(archive: Buffer, megabytes: number): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  try {
    const bytes = gunzipSync(archive, { maxOutputLength: megabytes * 2 ** 20 });
    // The parser would unpack a second layer, and with no limit.
    if (bytes[0] === 0x1f) throw new RangeError();
    new Parser({
      strict: true,
      zstd: false,
      filter: (_, entry) => 'type' in entry && FILE_TYPES.includes(entry.type),
      onReadEntry(entry) {
        const chunks: Buffer[] = [];
        entry.on('end', () => files.set(entry.path, Buffer.concat(chunks)));
        entry.on('data', (chunk: Buffer) => chunks.push(chunk));
      },
    })
      .on('error', (error: Error) => {
        throw error;
      })
      .end(bytes);
  } catch {
    throw new UserError(`it is no .tar.gz, or unpacks to more than ${megabytes} MB`);
  }
  return files;
}
