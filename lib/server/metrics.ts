import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { EXIT_CODES } from '../model/report';
import { once } from '../model/util/collections';
import { weightedFindings } from '../view/tally';
import type { Revision } from './revision';

const processMetrics = once(() => {
  const register = new Registry();
  collectDefaultMetrics({ register });
  return register;
});

/** No label names a resource or a namespace, since this port has no sign-in. */
export async function metricsOf(current: Revision, streams: number): Promise<Response> {
  const registry = Registry.merge([processMetrics()]);
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `aso_ready_${name}`, help, labelNames, registers: [registry] });
  const verdicts = gauge('verdict', '1 for the current verdict', 'source', 'verdict');
  const findings = gauge('findings', 'Findings for the target', 'source', 'rule', 'severity', 'waived');
  const gaps = gauge('gaps', 'What could not be read or checked', 'source', 'reason');
  const resources = gauge('resources', 'Resources that were read', 'source');
  const ages = gauge('data_age_seconds', 'Since the data was last known to be current', 'source');
  gauge('event_streams', 'Open event streams').set(streams);

  const checked = current.checkedFor();
  for (const {
    source: { name: source, verdict: actual, read, readAt },
    gaps: own,
  } of checked.sources) {
    const summaries = weightedFindings(checked, source);

    for (const verdict of Object.keys(EXIT_CODES))
      verdicts.set({ source, verdict }, Number(verdict === actual));
    for (const [{ rule, severity, isWaived }, weight] of summaries)
      findings.inc({ source, rule, severity, waived: String(isWaived) }, weight);
    for (const { reason } of own) gaps.inc({ source, reason });
    resources.set({ source }, read.resources);
    const freshness = current.freshnessOf(source);
    const checkedAt = 'since' in freshness ? freshness.since : freshness.state === 'fixed' ? readAt : null;
    ages.set({ source }, checkedAt === null ? 0 : Math.max(0, Date.now() - Date.parse(checkedAt)) / 1000);
  }
  return new Response(await registry.metrics(), { headers: { 'Content-Type': registry.contentType } });
}
