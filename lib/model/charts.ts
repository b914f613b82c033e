import type { ManagedBy } from './resource';

/** The label reads `name-1.2.3`, and every version of a chart is mended in the same templates. */
export function splitChartVersion(producer: ManagedBy): { unversioned: ManagedBy; chartVersion?: string } {
  const cut = producer.kind === 'Helm chart' ? producer.name.search(/(?<=.)-v?\d+\.\d/) : -1;
  if (cut < 0) return { unversioned: producer };
  return {
    unversioned: { ...producer, name: producer.name.slice(0, cut) },
    chartVersion: producer.name.slice(cut + 1),
  };
}
