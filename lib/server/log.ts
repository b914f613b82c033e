import { printable } from '../model/util/words';

/** Fields never hold a secret, a token, a cookie, a query or an object's content. */
export type Log = (event: string, fields?: Record<string, string | number | null | undefined>) => void;

export const LOG_FORMATS = ['text', 'json'] as const;

export function createLog(format: (typeof LOG_FORMATS)[number], write: (line: string) => void): Log {
  return (event, fields = {}) => {
    const time = new Date().toISOString();
    const pairs = Object.entries(fields).flatMap(([name, value]) =>
      value == null ? [] : `${name}=${JSON.stringify(value)}`,
    );
    write(
      `${format === 'json' ? JSON.stringify({ time, event, ...fields }) : printable([time, event, ...pairs].join(' '))}\n`,
    );
  };
}

/** Its class and where it was thrown. The message could quote what was being read. */
export function describeFault(error: unknown): Record<string, string> {
  if (!(error instanceof Error)) return { error: typeof error };
  const frames = error.stack
    ?.slice(error.stack.indexOf(error.message) + error.message.length)
    .match(/^ +at .*$/gm);
  return { error: error.name, stack: (frames ?? []).map((frame) => frame.trim()).join('\n') };
}
