import type { Health } from '../../model/resource';
import { asList, asObject, asText, type JsonObject } from '../../model/util/json';

function stateOf({ status, severity }: JsonObject): Health['state'] {
  if (status === 'True') return 'ready';
  if (status === undefined) return 'unknown';
  if (severity === 'Error') return 'error';
  return severity === 'Info' || status === 'Unknown' ? 'progressing' : 'warning';
}

export function healthOf(object: JsonObject): Health {
  const conditions = asList(asObject(object.status).conditions).map(asObject);
  const ready = conditions.find(({ type }) => type === 'Ready') ?? {};
  return { state: stateOf(ready), reason: asText(ready.reason), message: asText(ready.message) };
}
