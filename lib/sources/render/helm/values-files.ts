import { mergeWith } from 'es-toolkit/object';
import { asObject, isObject, type JsonObject } from '../../../model/util/json';
import type { Build } from '../build';
import { orThrow, parseFile } from '../located';
import type { SourceFile } from '../repository';
import type { Chart } from './chart';

/** Flux's `valuesFiles` take the place of the chart's own values. Maps merge, and all else replaces. */
export function withValuesFiles(chart: Chart, files: SourceFile[], build: Build): Chart {
  const [last] = files.slice(-1);
  if (!last) return chart;
  for (const file of files) build.files.add(file);
  const documents = files.flatMap((file) => orThrow(parseFile(file)));
  const merged = documents.reduce<JsonObject>(
    (all, { value }) =>
      mergeWith(all, structuredClone(asObject(value)), (low: unknown, high: unknown) =>
        isObject(low) && isObject(high) ? undefined : high,
      ),
    {},
  );
  const values = { ...last, bytes: Buffer.from(JSON.stringify(merged)) };
  return {
    ...chart,
    files: new Map([...chart.files, ['values.yaml', values]]),
    defaults: documents.toReversed(),
  };
}
