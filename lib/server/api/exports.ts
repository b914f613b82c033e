import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Work } from '../../model/util/work';
import { REPORT_FORMATS, type ReportFormat } from '../../output';
import { CHUNK_LENGTH, chunksOf, type Pieces } from '../../output/pieces';
import type { Revision } from '../revision';
import { inNextSlice } from '../slices';
import { longWork } from './long-work';
import type { Call, ScopedCall } from './route';

/** An output at a tenth of its size. That is all that a slow client holds, and not what it was written from. */
interface Packed {
  chunks: Buffer[];
  bytes: number;
}

function* pack(pieces: Pieces): Work<Packed> {
  const packed: Packed = { chunks: [], bytes: 0 };
  for (const chunk of chunksOf(pieces)) {
    if (chunk) {
      const bytes = Buffer.from(chunk);
      // A copy, since zlib's result is part of a larger buffer.
      packed.chunks.push(Buffer.from(deflateRawSync(bytes, { level: constants.Z_BEST_SPEED })));
      packed.bytes += bytes.length;
    }
    yield;
  }
  return packed;
}

function unpacking({ chunks }: Packed): ReadableStream<Uint8Array> {
  const rest = chunks.values();
  return new ReadableStream({
    async pull(controller) {
      const { value } = rest.next();
      if (!value) return controller.close();
      controller.enqueue(await inNextSlice(() => inflateRawSync(value, { chunkSize: 2 * CHUNK_LENGTH })));
    },
  });
}

/** Without a format it is JSON for a program, and no file. `question` must hold all that `write` depends on. */
export async function download(
  call: ScopedCall,
  { name, format, question }: { name: string; format: ReportFormat | undefined; question: object },
  write: (current: Revision) => Pieces,
): Promise<Response> {
  const packed = await longWork(call, ['download', name, format, question], (current) =>
    pack(write(current)),
  );
  const { extension, mediaType } = REPORT_FORMATS[format ?? 'json'];
  return new Response(unpacking(packed), {
    headers: {
      'Content-Length': String(packed.bytes),
      'Content-Type': format ? `${mediaType}; charset=utf-8` : mediaType,
      ...(format && { 'Content-Disposition': `attachment; filename="aso-ready-${name}.${extension}"` }),
    },
  });
}

export function logExport(
  what: string,
  { target, source, output = 'json' }: Partial<Record<'target' | 'source' | 'output', string>>,
  { viewer, services }: Call,
): void {
  services.log('export', { user: viewer?.name ?? null, what, format: output, target, source });
}
