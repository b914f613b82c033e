import { printable } from '../../model/util/words';

export const DEFAULT_COLUMNS = 100;

const STYLES = { bold: '1', dim: '2', red: '1;31', green: '1;32', yellow: '33' };

export type Style = keyof typeof STYLES;

/** Stands for a space at which no line may break. */
const GLUE = '\0';

/** For what must be copied in one piece. */
export function whole(text: string): string {
  return printable(text).replaceAll(' ', GLUE);
}

/** `lead` goes before the first line, and the others hang under the text. */
export interface Paragraph {
  lead?: string;
  text: string;
  style?: Style;
}

export const BLANK: Paragraph = { text: '' };

export interface Screen {
  columns: number;
  hasColor: boolean;
}

/** Breaks only between words: one that is longer than the line runs over. */
function wrap({ lead = '', text }: Paragraph, columns: number): string[] {
  const words = text
    .replace(/`[^`]*`/g, (code) => code.replaceAll(' ', GLUE))
    .split(' ')
    .map((word) => printable(word.replaceAll(GLUE, ' ')));
  const lines: string[] = [];
  let line = `${lead}${words[0]}`;
  for (const word of words.slice(1)) {
    if (line.length + 1 + word.length <= columns) line += ` ${word}`;
    else {
      lines.push(line);
      line = `${' '.repeat(lead.length)}${word}`;
    }
  }
  return [...lines, line].map((each) => each.trimEnd());
}

export function render(paragraphs: Paragraph[], { columns, hasColor }: Screen): string {
  const lines = paragraphs.flatMap((paragraph) => {
    const code = hasColor && paragraph.style && STYLES[paragraph.style];
    return wrap(paragraph, columns).map((line) => (code ? `\x1b[${code}m${line}\x1b[0m` : line));
  });
  return `${lines.join('\n')}\n`;
}

/** Puts a blank line between those that are not empty. A dim line sets them apart as well. */
export function spaced(blocks: Paragraph[][]): Paragraph[] {
  const filled = blocks.filter(({ length }) => length > 0);
  return filled.flatMap((block, index) => {
    const isApart =
      index === 0 || (filled[index - 1]?.at(-1)?.style === 'dim' && block[0]?.lead !== undefined);
    return isApart ? block : [BLANK, ...block];
  });
}
