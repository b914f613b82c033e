import type { Catalogue } from '../../../catalogue/catalogue';
import { splitApiVersion } from '../../../model/group-kind';
import { maskObject } from '../../../model/masking/mask-object';
import { MASK } from '../../../model/masking/mask-text';
import { asList, asObject, asText } from '../../../model/util/json';
import { entriesOf, scalarsIn, type Node, type Span } from '../../../model/yaml/syntax';
import { patternsOf } from '../../../sources/files/api-names';
import { nodeAt, type Found } from '../../../sources/files/found';
import { mappingsOf } from './mappings';
import type { Version } from './rewrite';
import { selectorsIn } from './selectors';

const HIDDEN = 0;
/** Punctuation and comments. */
const BETWEEN = 1;
const SHOWN = 2;

const API_VERSION_KEY = /["']?apiVersion["']?: +["']?$/;
// A password that begins with ! or & and has no quotes reads as a tag or an anchor.
const PROPERTY = /[!&]\S+/g;
const MAX_KEY_LENGTH = 40;
const SAYS_NOTHING = /^[\s"'{},-]*$/;
const SELECTOR_KEY = /^["']?(?:target|select|source)["']?:/;
const BARE_STRUCTURE =
  /^\s*(---|kind: \w+|(- )?(metadata|spec|patches|target|select|fieldPaths|values|data):|(- )?patch: \|-?)\s*$/;
/** A key and what it is set to, in YAML, JSON or a file of variables. */
const SETTING = /(?<![\w.-])["']?[\w.-]{1,40}["']?(?:: +|=)["']?([\w./-]+)["']?(?=[\s,}]|$)/g;

/** The scalars that masking leaves as they are. What has an anchor may be a secret where it is used. */
function publicSpans(node: Node, plain: unknown, masked: unknown): Span[] {
  if (node.hasAnchor) return [];
  if (node.type === 'scalar') return plain === masked ? [node] : [];
  if (node.type === 'sequence')
    return node.children.flatMap((child, index) =>
      publicSpans(child, asList(plain)[index], asList(masked)[index]),
    );
  return entriesOf(node)
    .filter(({ name }) => Object.hasOwn(asObject(masked), name))
    .flatMap(({ name, key, value }) => [
      key,
      ...publicSpans(value, asObject(plain)[name], asObject(masked)[name]),
    ]);
}

function publicSpansOf({ value, place }: Found, catalogue: Catalogue): Span[] {
  const node = place && nodeAt(place.document, place.path);
  if (!place || !node || place.document.offset === null) return [];
  const { offset } = place.document;
  const kind = catalogue.kind({
    ...splitApiVersion(asText(value.apiVersion) ?? ''),
    kind: asText(value.kind) ?? '',
  });
  return publicSpans(node, value, maskObject(value, kind)).map(({ start, end }) => ({
    start: offset + start,
    end: offset + end,
  }));
}

/** For each character, whether it may be printed. Nothing may unless it is known to be harmless. */
function paint({ text, objects }: Version, catalogue: Catalogue): Uint8Array {
  const visibility = new Uint8Array(text.length).fill(HIDDEN);
  const documents = [...new Set(objects.flatMap(({ place }) => place?.document ?? []))];
  // A document inside a string begins after the one around it, and is painted over it.
  documents.sort((left, right) => (left.offset ?? 0) - (right.offset ?? 0));
  for (const { offset, text: own, root } of documents) {
    const top = root();
    if (offset === null || !top) continue;
    visibility.fill(BETWEEN, offset, offset + own.length);
    for (const { start, end } of scalarsIn(top)) visibility.fill(HIDDEN, offset + start, offset + end);
  }
  for (const found of objects) {
    for (const { start, end } of publicSpansOf(found, catalogue)) visibility.fill(SHOWN, start, end);
    const start = found.apiVersionOffset();
    if (start === null) continue;
    const key = API_VERSION_KEY.exec(text.slice(Math.max(0, start - MAX_KEY_LENGTH), start))?.[0] ?? '';
    visibility.fill(SHOWN, start - key.length, start + String(found.value.apiVersion).length);
  }
  const { ownVersion, ownGroup } = patternsOf(catalogue);
  for (const { 0: setting, 1: value = '', index } of text.matchAll(SETTING)) {
    const [group = '', ...rest] = value.split('/');
    if (ownVersion.test(value) && (rest.length === 0 || (rest.length === 1 && ownGroup.test(group))))
      visibility.fill(SHOWN, index, index + setting.length);
  }
  for (const { version, start: key, spans } of /\bversion["']?:/.test(text)
    ? selectorsIn(mappingsOf(text))
    : []) {
    if (!ownVersion.test(version)) continue;
    visibility.fill(
      SHOWN,
      key,
      key + (SELECTOR_KEY.exec(text.slice(key, key + MAX_KEY_LENGTH))?.[0].length ?? 0),
    );
    for (const { start, end } of spans) visibility.fill(SHOWN, start, end);
  }
  return visibility;
}

export interface Redactor {
  /** A changed line, with a mask for whatever could be secret. */
  masked: (span: Span) => string;
  /** Whether a line may stand in a diff as context. A comment may not: nothing says what it holds. */
  isHarmless: (span: Span) => boolean;
}

export function redactorOf(version: Version, catalogue: Catalogue): Redactor {
  const { text } = version;
  const visibility = paint(version, catalogue);

  function masked({ start, end }: Span): string {
    let line = '';
    for (let from = start, to = start; from < end; from = to) {
      while (to < end && visibility[to] === visibility[from]) to += 1;
      const run = text.slice(from, to);
      if (visibility[from] === BETWEEN) line += run.replace(PROPERTY, MASK).replace(/#[^\r\n]*/, `# ${MASK}`);
      else
        line +=
          visibility[from] === SHOWN || SAYS_NOTHING.test(run) ? run : run.replace(/\S(?:[^]*\S)?/, MASK);
    }
    return line;
  }

  function isHarmless(span: Span): boolean {
    const line = text.slice(span.start, span.end);
    return BARE_STRUCTURE.test(line) || (masked(span) === line && !line.includes('#'));
  }
  return { masked, isHarmless };
}
