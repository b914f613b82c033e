import type { ReactNode } from 'react';
import { useSummary } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { refilter, type ViewState } from '@/lib/view/state';

type Answer = Pick<ViewState, 'where' | 'group' | 'columns'>;

const QUESTIONS: Record<string, Answer> = {
  'What would be deleted in Azure with its namespace?': {
    where: 'onNamespaceDelete=deleted,unknown',
    group: 'namespace',
    columns: 'name,kind,reconcilePolicy,onNamespaceDelete,alsoDeletedWith,resourceGroup',
  },
  'Who uses the global credential?': {
    where: 'credential=global',
    group: 'team',
    columns: 'name,kind,namespace,credential,subscription,managedBy',
  },
  'What runs on a preview API?': {
    where: 'stability=preview',
    group: '',
    columns: 'name,kind,namespace,apiVersion,newestApiVersion,removedIn',
  },
};

const NO_QUESTION: Answer = { where: '', group: '', columns: '' };

export function Questions(): ReactNode {
  const [{ where }, updateView] = useViewState();
  // Without it, the same resource in two environments would be two equal rows.
  const hasSources = (useSummary().data?.sources.length ?? 0) > 1;
  const placed = (answer: Answer): Answer =>
    hasSources ? { ...answer, columns: answer.columns.replace('kind', 'kind,environment') } : answer;
  return (
    <div role="group" aria-label="Questions" className="flex flex-wrap gap-x-4">
      {Object.entries(QUESTIONS).map(([question, answer]) => (
        <button
          key={question}
          type="button"
          aria-pressed={where === answer.where}
          className="link leading-6 aria-pressed:font-semibold"
          onClick={() => updateView(refilter(where === answer.where ? NO_QUESTION : placed(answer)))}
        >
          {question}
        </button>
      ))}
    </div>
  );
}
