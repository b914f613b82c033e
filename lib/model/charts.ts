import type { ManagedBy } from './resource';

/** The label reads `name-1.2.3`, and every version of a chart is mended in the same templates. */
export function splitChartVersion(managedBy: ManagedBy): { unversioned: ManagedBy; chartVersion?: string } {
  const cut = managedBy.kind === 'Helm chart' ? managedBy.name.search(/(?<=.)-v?\d+\.\d/) : -1;
  if (cut < 0) return { unversioned: managedBy };
  return {
    unversioned: { ...managedBy, name: managedBy.name.slice(0, cut) },
    chartVersion: managedBy.name.slice(cut + 1),
  };
}
