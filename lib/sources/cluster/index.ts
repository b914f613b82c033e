import { setMaxListeners } from 'node:events';
import path from 'node:path';
import { withInstalledSchemas } from '../../catalogue/installed-release';
import { createInventory } from '../../model/create-inventory';
import type { Gap, Inventory } from '../../model/inventory';
import { maskText } from '../../model/masking/mask-text';
import { UserError } from '../../model/util/user-error';
import type { Readers, Discovery } from '../operator';
import { asApiError, type ApiError } from './api-error';
import { createCapacity, type Capacity } from './capacity';
import { createClient } from './client';
import type { Connection } from './connection';
import { listCrds } from './crds';
import { discoverKinds, listApiGroups, type ApiGroup } from './discovery';
import { installedSchemasOf, schemasRevision } from './installed-schemas';
import type { ClusterKind, Crd } from './kinds';
import { forgetOtherKinds, kindReader, readAhead, type Scan } from './objects';

interface FoundKinds {
  /** Each operator picks its own among these. */
  kinds: ClusterKind[];
  /** Every project's; null when they could not be listed. */
  everyCrd: Crd[] | null;
  gaps: Gap[];
}

async function findKinds(scan: Scan, groups: ApiGroup[], namespaces: string[] | null): Promise<FoundKinds> {
  const { client, operators } = scan;
  const { rows, error } = await listCrds(client, operators[0], readAhead(scan, namespaces));
  if (!error) return { kinds: rows, everyCrd: rows, gaps: [] };
  const { kinds, gaps } = await discoverKinds(client, groups, operators);
  const message = `The CRDs could not be listed: ${error.message}. Kinds were matched from API discovery instead, and stored versions were not checked.`;
  const subject = 'customresourcedefinitions.apiextensions.k8s.io';
  return { kinds, everyCrd: null, gaps: [{ reason: 'crds-unreadable', subject, message }, ...gaps] };
}

/** The dashboard does this at each change, so a long list is not copied for nothing. */
function joinLists<Item>(first: Item[] = [], second: Item[] = []): Item[] {
  if (first.length === 0) return second;
  return second.length === 0 ? first : first.concat(second);
}

function joinParts(whole: Partial<Inventory>, part: Partial<Inventory>): Partial<Inventory> {
  return {
    ...whole,
    ...part,
    installations: { ...whole.installations, ...part.installations },
    resources: joinLists(whole.resources, part.resources),
    unread: [...(whole.unread ?? []), ...(part.unread ?? [])],
    gaps: [...(whole.gaps ?? []), ...(part.gaps ?? [])],
  };
}

async function scanCluster(
  scan: Scan,
  groups: ApiGroup[],
  namespaces: string[] | null,
): Promise<Partial<Inventory>> {
  const { client, operators } = scan;
  const [main] = operators;
  const { kinds, everyCrd, gaps } = await findKinds(scan, groups, namespaces);
  const schemas = installedSchemasOf(everyCrd ?? [], main);
  const claims = operators.map((operator) => {
    const catalogue = withInstalledSchemas(operator.catalogue, operator === main ? schemas : undefined);
    return { operator, catalogue, own: kinds.filter((kind) => operator.hasKind(kind, catalogue)) };
  });
  const claimed = claims.flatMap(({ own }) => own);
  // Discovery leaves out a group that fails to answer.
  if (everyCrd) forgetOtherKinds(scan, claimed, namespaces);
  const readKinds = kindReader(scan, namespaces, claimed.length);
  const revised = (kind: ClusterKind): ClusterKind =>
    schemas ? { ...kind, revision: `${kind.revision}/${schemasRevision(schemas)}` } : kind;
  const parts = await Promise.all(
    claims.map(({ operator, catalogue, own }) => {
      const readObjects: Discovery['readObjects'] = () =>
        readKinds({ operator, catalogue }, own.map(revised));
      const { teamLabel } = operator;
      return operator.discover({
        client,
        catalogue,
        namespaces,
        teamLabel,
        kinds: own,
        everyCrd,
        readObjects,
      });
    }),
  );
  const whole = parts.reduce(joinParts, {
    gaps,
    ...(main.teamLabel && { teams: { label: main.teamLabel, namespaces: {} } }),
  });
  const installation = whole.installations?.[main.name];
  return schemas && installation
    ? joinParts(whole, { installations: { [main.name]: { ...installation, schemas } } })
    : whole;
}

export interface ClusterRequest {
  namespaces: string[] | null;
  kubeconfig?: string;
  timeoutSeconds?: number;
  /** Shared by the clusters of a fleet. */
  capacity?: Capacity;
}

export function unreachableError(
  { name, server }: Connection,
  { message }: Pick<ApiError, 'message'>,
): UserError {
  return new UserError(`Cannot read the cluster ${name} at ${maskText(server)}: ${message}`);
}

export async function scanInventory(
  scan: Scan,
  groups: ApiGroup[],
  connection: Connection,
  { namespaces, kubeconfig }: ClusterRequest,
): Promise<Inventory> {
  const { name, server } = connection;
  const content = await scanCluster(scan, groups, namespaces);
  const access = {
    kubeconfig: kubeconfig === undefined ? null : path.resolve(kubeconfig),
    context: connection.isInCluster ? null : name,
  };
  const reader = { server: maskText(server), user: connection.user, subject: scan.client.subject() };
  return createInventory({ name, type: 'cluster', namespaces, access, reader, ...content });
}

/** Throws a UserError when the cluster cannot be reached at all; any later failure is a gap. */
export async function readCluster(
  connection: Connection,
  request: ClusterRequest,
  operators: Readers,
): Promise<Inventory> {
  const { timeoutSeconds, capacity = createCapacity() } = request;
  const signal = timeoutSeconds === undefined ? undefined : AbortSignal.timeout(timeoutSeconds * 1000);
  const http = createClient(connection);
  const ending = new AbortController();
  const untilEnd = signal ? AbortSignal.any([ending.signal, signal]) : ending.signal;
  // Each request that waits to be sent again listens to it.
  setMaxListeners(0, untilEnd);
  const client = http.sending({ signal: untilEnd });
  try {
    const groups = await listApiGroups(client).catch((error: unknown) => {
      throw unreachableError(connection, asApiError(error));
    });
    const inventory = await scanInventory(
      { client, operators, source: connection.name, capacity, begun: new Map() },
      groups,
      connection,
      request,
    );
    signal?.throwIfAborted();
    return inventory;
  } catch (error) {
    if (!signal?.aborted) throw error;
    throw unreachableError(connection, { message: `it was not read within ${timeoutSeconds} s (--timeout)` });
  } finally {
    // A list that was begun for nothing would be sent again when its connection is closed.
    ending.abort();
    http.close();
  }
}
