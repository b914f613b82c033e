const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');
const ITEM_DEPTH = 2;
const ITEMS_BEGIN = /"items"\s*:\s*\[$/;

interface Splitter {
  write: (chunk: Buffer) => void;
  /** The text, with a 0 in place of each item. */
  end: () => string;
}

/**
 * Cuts the items out of a list's JSON as its bytes arrive. A whole page may take hundreds of megabytes, and even a
 * usual one would live long enough to burden the garbage collector. Parsing the parts shows whether it is JSON at all.
 */
export function splitItems(onItem: (text: string) => void): Splitter {
  let rest = '';
  let pending: Buffer[] = [];
  let depth = 0;
  let isInString = false;
  let isInItems = false;
  /** 1 where a chunk has ended in a backslash. */
  let skipped = 0;

  function take(chunk: Buffer, start: number, end: number): string {
    if (pending.length === 0) return chunk.toString('utf8', start, end);
    const whole = Buffer.concat([...pending, chunk.subarray(start, end)]);
    pending = [];
    return whole.toString();
  }

  /** The place of the next comma or bracket that may begin or end an item, or else the chunk's length. */
  function nextCut(chunk: Buffer, from: number): number {
    let index = from;
    while (index < chunk.length) {
      if (isInString) {
        while (index < chunk.length && chunk[index] !== QUOTE) index += chunk[index] === BACKSLASH ? 2 : 1;
        if (index >= chunk.length) break;
        isInString = false;
      } else {
        const byte = chunk[index];
        if (byte === QUOTE) isInString = true;
        else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
          if (++depth === ITEM_DEPTH) return index;
        } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
          if (depth-- === ITEM_DEPTH && isInItems) return index;
        } else if (byte === COMMA && depth === ITEM_DEPTH && isInItems) return index;
      }
      index += 1;
    }
    skipped = index - chunk.length;
    return chunk.length;
  }

  function write(chunk: Buffer): void {
    let start = 0;
    for (let cut = nextCut(chunk, skipped); cut < chunk.length; cut = nextCut(chunk, start)) {
      const text = take(chunk, start, cut);
      const mark = chunk.toString('latin1', cut, cut + 1);
      const isItem = isInItems && text.trim() !== '';
      if (isItem) onItem(text);
      const part = `${isItem ? 0 : text}${mark}`;
      isInItems = isInItems ? mark === ',' : ITEMS_BEGIN.test(part);
      rest += part;
      start = cut + 1;
    }
    pending.push(chunk.subarray(start));
  }

  return { write, end: () => rest + Buffer.concat(pending).toString() };
}
