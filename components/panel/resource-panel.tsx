import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '@/lib/shared/words';
import type { TreeNode } from '@/lib/view/tree';
import { DeletionReach } from './deletion-reach';
import { FindingCard } from './finding-card';
import { MaskedYaml } from './masked-yaml';
import { ResourceFacts } from './resource-facts';

const STAND_IN_TEXTS = {
  external: 'An Azure resource that no object read here manages. The resources under it name it by ARM ID.',
  missing: 'The resources under it name this owner, but their namespace has no such object.',
  unreadable: 'The resources under it name this owner, but its kind could not be listed. It may well exist.',
};

const NOT_IN_MANIFESTS =
  'The resources under it name this owner, but these files do not declare it in their namespace.';

interface Props {
  node: TreeNode;
  inManifests: boolean;
  onSelect: (id: string) => void;
}

export function ResourcePanel({ node, inManifests, onSelect }: Props): ReactNode {
  const { resource, standsFor, findings, below } = node;
  return (
    <aside
      aria-label="Resource details"
      className="z-20 flex w-[30rem] max-w-full shrink-0 flex-col border-l bg-page max-lg:absolute max-lg:inset-y-0 max-lg:right-0 max-lg:shadow-xl"
    >
      <div className="flex items-start gap-2 border-b px-4 py-3">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <p className="text-xs text-muted">{[node.kind, resource?.group].filter(Boolean).join(' · ')}</p>
          <h2 className="text-base font-semibold">{node.name}</h2>
        </div>
        <button
          type="button"
          aria-label="Close"
          className="rounded p-1 text-muted hover:bg-raised"
          onClick={() => onSelect('')}
        >
          <X aria-hidden size={16} />
        </button>
      </div>
      <div className="space-y-5 overflow-y-auto p-4">
        {standsFor && (
          <p>{standsFor === 'missing' && inManifests ? NOT_IN_MANIFESTS : STAND_IN_TEXTS[standsFor]}</p>
        )}
        <section aria-label="Findings" className="space-y-2">
          <ul className="space-y-2">
            {findings.map((finding) => (
              <FindingCard key={finding.id} finding={finding} />
            ))}
          </ul>
          {resource && findings.length === 0 && <p className="text-muted">No finding on this resource.</p>}
          {below.blocker + below.warning > 0 && (
            <p className="text-muted">
              Under it: {count(below.blocker, 'blocker')} and {count(below.warning, 'warning')}.
            </p>
          )}
        </section>
        {resource && <ResourceFacts resource={resource} parent={node.parent} onSelect={onSelect} />}
        {resource && <DeletionReach key={resource.id} id={resource.id} />}
        {resource && <MaskedYaml id={resource.id} />}
      </div>
    </aside>
  );
}
