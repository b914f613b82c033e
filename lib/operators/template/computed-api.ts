import { definesTemplates, printsUnseenText } from '../../sources/files/manifests/templates';

// In a block, a list item, a flow mapping or JSON.
const COMPUTED_VALUE = /(?<![\w.$-])apiVersion["']?:[ \t]*["']?[\w./-]*\{\{(?!-? *(end|else)\b)/;
const DOCUMENT_START = /(?=^---)/m;
// What a named template prints is in the text too.
const PRINTS_NOTHING_UNSEEN = /\{\{-?\s*template\b[^{}]*\}\}/g;

function isPrintedWhole(document: string): boolean {
  if (/apiVersion["']?:/.test(document) || definesTemplates(document)) return false;
  return printsUnseenText(document.replace(PRINTS_NOTHING_UNSEEN, ''));
}

/** The offset of the first apiVersion that is not written out, or -1. Only `isManifest` text has to have one. */
export function findComputedApi(text: string, isManifest: boolean): number {
  const value = text.search(COMPUTED_VALUE);
  if (value >= 0 || !isManifest) return value;
  let offset = 0;
  for (const document of text.split(DOCUMENT_START)) {
    if (isPrintedWhole(document)) return offset + document.indexOf('{{');
    offset += document.length;
  }
  return -1;
}
