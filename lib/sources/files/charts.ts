import { remember } from '../../model/util/collections';
import type { Document, Found } from './found';

const YAML_FILE = /\.(ya?ml|tpl)$/;
const CHART_FILE = /(^|[/\\])(templates[/\\]|values[^/\\]*$)/;
/** What `helm template` puts above each document, or what only a chart's template says. */
const CHART_TEXT = /^# Source: \S+\/templates\/|\.(Values|Release|Chart)\.|\{\{-? *(include|template) /m;

// One document can hold thousands of objects.
const readsLikeChart = remember(({ text }: Document) => CHART_TEXT.test(text));

/** Whether the object may be a chart's: in its templates or values, or as Helm prints it. */
export function mayBeInChart({ form, place }: Found, file: string): boolean {
  if (YAML_FILE.test(file) && (form === 'partial' || CHART_FILE.test(file))) return true;
  return place !== null && readsLikeChart(place.document);
}
