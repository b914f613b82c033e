import type { Catalogue } from '../../catalogue/catalogue';
import { nearestApi } from '../../catalogue/spelling';
import type { GapReason } from '../../model/inventory';
import { once, uniqueBy } from '../../model/util/collections';
import { asText, type JsonObject } from '../../model/util/json';
import { lineFinder } from '../../model/util/lines';
import { didYouMean } from '../../model/util/nearest';
import { isVariable } from '../../model/util/variables';
import { YamlError } from '../../model/yaml/error';
import { budgetFor, type Budget } from '../../model/yaml/limits';
import { parseDocument, type Parsed } from '../../model/yaml/parse';
import { splitDocuments, type Chunk } from '../../model/yaml/split';
import { columnOf, type Node } from '../../model/yaml/syntax';
import type { OperatorReader, Readers } from '../operator';
import { mentionsApi } from './api-names';
import { emptyContent, foundOnLine, type Content, type Document, type Found } from './found';
import { isWhole, literalsIn } from './literals';
import { isReport, isSnapshot } from './outputs';
import { couldHoldResources } from './recognise';
import { matchesOfName, namesInActions } from './references';
import { assignRepeatedKeys } from './repeated-keys';
import { hasActions, hasHelmActions, outlineOf, withoutComments } from './templates';
import { walkDocument, type Surroundings } from './walk';

const MAX_STRING_DEPTH = 5;
/** Parsing and checking in turns of one document would keep neither's code in the processor's cache. */
const OBJECTS_AT_ONCE = 50;

const UNRENDERED =
  'It is a template that has not been rendered, so its fields were not checked. Name the folder of its chart, or exclude it and pipe in what it renders.';
const UNREAD_TEXT =
  'A string holds an ASO object as a template or amid other text, so its fields were not checked. Check the cluster, which has the result.';
const AFTER_THE_END =
  'An ASO object stands behind a ... line, where kubectl stops reading. Write --- instead.';
const OVERRIDDEN =
  'A repeated key overrides an ASO object, so kubectl never applies it. Put --- between objects, or keep one of the keys.';

/** A text to read: the file, or a string in it. */
type Text = Omit<Document, 'root' | 'start'> & { indent: number; depth: number; around: Surroundings };

interface Scan {
  file: string;
  operators: Readers;
  /** The main operator's. Text that does not parse is searched for its APIs alone. */
  catalogue: Catalogue;
  content: Content;
  budget: Budget;
  couldHoldResources: () => boolean;
  take?: (found: Found) => void;
}

function addGap({ file, content }: Scan, reason: GapReason, line: number, message: string): void {
  content.gaps.push({ reason, subject: `${file}:${line}`, message });
}

function malformedMessage({ apiVersion, kind }: JsonObject, catalogue: Catalogue): string {
  const cause =
    isVariable(apiVersion) || isVariable(kind)
      ? 'its apiVersion or kind is a variable. Substitute it first.'
      : `its apiVersion is missing or misspelt.${didYouMean(nearestApi(asText(apiVersion) ?? '', asText(kind) ?? '', catalogue))}`;
  return `The document was not read: it looks like an ASO resource, but ${cause}`;
}

/** The literal apiVersion and kind pairs of a text that does not parse. */
function literalObjects({ text: whole, offset, lineAt, around }: Text, operator: OperatorReader): Found[] {
  const { catalogue } = operator;
  const text = withoutComments(whole);
  return literalsIn(text, catalogue).flatMap(({ beside, ...name }) => {
    if (!beside?.isObject || !isWhole(text, name, catalogue)) return [];
    const apiVersion = `${name.group}/${name.version}`;
    return beside.kinds.map((kind) => ({
      ...foundOnLine({ apiVersion, kind, metadata: beside.metadata }, lineAt(name.offset), operator),
      host: around.host,
      isPatch: around.isPatch,
      apiVersionOffset: () => (offset === null ? null : offset + name.offset),
    }));
  });
}

function scanUnparsed(source: Text, { message, position, isPastLimit }: YamlError, scan: Scan): void {
  const { text, depth, lineAt } = source;
  const isTemplate = !isPastLimit && hasActions(text);
  if (depth === 0 && !isPastLimit && !scan.couldHoldResources()) {
    scan.content.isUnparsed = true;
  } else if (isPastLimit || (depth === 0 && !isTemplate)) {
    addGap(scan, 'parse-error', lineAt(position), `The document was not read: ${message}.`);
  } else if (depth === 0 || mentionsApi(text, scan.catalogue)) {
    const objects = literalObjects(source, scan.operators[0]);
    for (const found of objects) scan.content.objects.push(found);
    const line = objects[0]?.lineOf([]) ?? lineAt(Math.max(0, text.indexOf('{{')));
    if (depth === 0) addGap(scan, 'unrendered-template', line, UNRENDERED);
    else addGap(scan, 'embedded-object', line, UNREAD_TEXT);
  }
}

/** A literal block is read where it stands, so that lines and offsets are the file's own. */
function textOfString(value: string, node: Node | undefined, line: number, outer: Text): Text {
  if (node?.style !== 'literal')
    return { ...outer, text: value, offset: null, lineAt: () => line, indent: 0 };
  const text = outer.text.slice(node.start, node.end);
  return { ...partOf(outer, text, node.start), indent: columnOf(text, text.search(/\S/)) };
}

function partOf(outer: Text, text: string, start: number): Text {
  const offset = outer.offset === null ? null : outer.offset + start;
  const { indent, depth, around } = outer;
  return { text, offset, lineAt: (inner) => outer.lineAt(start + inner), indent, depth, around };
}

/** kubectl drops these without a word, though their author means them to be applied. */
function scanDropped({ text, lineAt }: Text, { end, repeatedKeys }: Parsed, known: number, scan: Scan): void {
  if (mentionsApi(text.slice(end).replace(/#.*/g, ''), scan.catalogue))
    addGap(scan, 'parse-error', lineAt(end), AFTER_THE_END);
  if (repeatedKeys.length === 0) return;
  for (const { start, lost } of assignRepeatedKeys(repeatedKeys, mainObjectsSince(known, scan)))
    if (mentionsApi(text.slice(lost.start, lost.end), scan.catalogue))
      addGap(scan, 'parse-error', lineAt(start), OVERRIDDEN);
}

/** Another operator's objects may hold templates of their own. */
function mainObjectsSince(known: number, { content, operators }: Scan): Found[] {
  return content.objects.slice(known).filter(({ operator }) => operator === operators[0]);
}

function scanParsed(source: Text, parsed: Parsed, scan: Scan): void {
  const { value, root, start, end } = parsed;
  const { content, operators } = scan;
  const known = content.objects.length;
  if (source.depth === 0 && isSnapshot(value)) return;
  const holdsProse = source.depth === 0 && isReport(value);
  walkDocument(value, source.around, {
    document: { root, start, text: source.text.slice(0, end), offset: source.offset, lineAt: source.lineAt },
    operators,
    content,
    onMalformed: (line, object) =>
      addGap(scan, 'parse-error', line, malformedMessage(object, scan.catalogue)),
    onText(text, node, line, around) {
      if (holdsProse) return;
      if (source.depth >= MAX_STRING_DEPTH) addGap(scan, 'embedded-object', line, UNREAD_TEXT);
      else scanText({ ...textOfString(text, node, line, source), depth: source.depth + 1, around }, scan);
    },
  });
  scanDropped(source, parsed, known, scan);
}

/** Placeholders can break the syntax, as in `[${A}]`. A file with Go actions is Helm's to render, and is not guessed at. */
function parseAroundPlaceholders(chunk: Chunk, depth: number, budget: Budget): Parsed | YamlError {
  const { text } = chunk;
  const parsed = parseDocument(chunk, budget);
  if (!(parsed instanceof YamlError) || parsed.isPastLimit || (depth === 0 && hasActions(text)))
    return parsed;
  const outline = outlineOf(text);
  return outline === null || outline === text ? parsed : parseDocument(chunk, budget, outline);
}

function scanText(whole: Text, scan: Scan): void {
  const { content } = scan;
  for (const chunk of splitDocuments(whole.text, whole.indent)) {
    // The document that used up the budget has the gap.
    if (scan.budget.values < 0) return;
    const { text, offset } = chunk;
    const source = partOf(whole, text, offset);
    const parsed = parseAroundPlaceholders(chunk, whole.depth, scan.budget);
    const known = content.objects.length;
    if (parsed instanceof YamlError) scanUnparsed(source, parsed, scan);
    else scanParsed(source, parsed, scan);
    if (whole.depth > 0) continue;

    if (parsed instanceof YamlError || parsed.value !== null) content.documents += 1;
    // A template parses where all its actions stand in quotes.
    const own = mainObjectsSince(known, scan).find(({ form }) => form === 'whole');
    if (own && hasHelmActions(text)) addGap(scan, 'unrendered-template', own.lineOf([]), UNRENDERED);
    if (scan.take && content.objects.length >= OBJECTS_AT_ONCE) content.objects.splice(0).forEach(scan.take);
  }
}

/**
 * All that the operators have in the text of one file. `take` gets the objects in place of the result, a few at
 * a time, so that the documents of a large stream are not all held at once.
 */
export function scanFile(text: string, file: string, operators: Readers, take?: Scan['take']): Content {
  const [{ catalogue }] = operators;
  const content = emptyContent();
  const lineAt = lineFinder(text);
  for (const name of namesInActions(text, catalogue)) {
    const line = lineAt(name.offset);
    for (const match of matchesOfName(name, catalogue)) content.references.push({ ...match, line });
  }
  const around = { host: null, isPatch: false, isEmbedded: false };
  const couldHold = once(() => couldHoldResources(text, operators));
  scanText(
    { text, offset: 0, lineAt, indent: 0, depth: 0, around },
    { file, operators, catalogue, content, budget: budgetFor(text), couldHoldResources: couldHold, take },
  );
  if (take) content.objects.splice(0).forEach(take);
  // One gap serves for a whole template.
  content.gaps = uniqueBy(content.gaps, (gap) => (gap.reason === 'unrendered-template' ? gap.reason : gap));
  return content;
}
