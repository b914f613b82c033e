import { parse as parseCsv } from 'csv-parse/sync';
import { marked } from 'marked';
import { parse as parseHtml, type DefaultTreeAdapterTypes } from 'parse5';
import { SaxesParser } from 'saxes';
import type { Waiver } from '../../lib/model/waiver';
import { managedCluster } from './fixtures';

export interface Element {
  name: string;
  attributes: Record<string, string>;
  /** With that of its descendants. */
  text: string;
  /** Without. */
  ownText: string;
}

export function csvRows(csv: string) {
  return parseCsv<Record<string, string>>(csv, { columns: true });
}

/** Throws unless it is well-formed. */
export function xmlElements(xml: string) {
  const elements: Element[] = [];
  const open: Element[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes: { ...attributes }, text: '', ownText: '' };
    elements.push(element);
    open.push(element);
  });
  parser.on('text', (text) => {
    for (const element of open) element.text += text;
    if (open.length > 0) open.at(-1)!.ownText += text;
  });
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return elements;
}

/** In document order, so the first holds all the text. */
export function htmlElements(html: string) {
  const elements: Element[] = [];
  function visit(node: DefaultTreeAdapterTypes.ChildNode, parent?: Element): string {
    if ('value' in node && parent) parent.ownText += `${node.value} `;
    if (!('tagName' in node)) return 'value' in node ? node.value : '';
    const attributes = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
    const element = { name: node.tagName, attributes, text: '', ownText: '' };
    elements.push(element);
    return (element.text = node.childNodes.map((child) => visit(child, element)).join(''));
  }
  for (const node of parseHtml(html).childNodes) visit(node);
  return elements;
}

export function markdownElements(markdown: string) {
  return htmlElements(marked.parse(markdown, { gfm: true, async: false }));
}

export function textsOf(elements: Element[], name: string) {
  return elements.filter((element) => element.name === name).map(({ text }) => text);
}

/** Its one blocker for v2.20.0 is `version-removed`. */
export function oldCluster(name = 'aks', metadata = {}) {
  return managedCluster('v1api20231001', {}, name, metadata);
}

export function fromChart(chart: string) {
  return { labels: { 'helm.sh/chart': chart } };
}

/** One of each state, beside `oldCluster()`. */
export const WAIVERS: Waiver[] = [
  { rule: 'version-removed', name: 'aks', reason: 'Moves next sprint', expires: '2999-01-31' },
  { rule: 'version-removed', reason: 'Was due long ago', expires: '2001-02-28' },
  { rule: 'kind-removed', reason: 'Left from MariaDB', expires: '2999-03-31' },
];
