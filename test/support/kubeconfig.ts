import { dump } from 'js-yaml';
import { scratchFile } from './scratch';

export function kubeconfigText(cluster: object, user: object, name = 'test') {
  return dump({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  });
}

export function kubeconfigFile(cluster: object, user: object = {}, name = 'test') {
  return scratchFile(kubeconfigText(cluster, user, name), 'config');
}
