import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { Disclosure } from '@/components/ui/disclosure';
import { FindingDetails } from '@/components/ui/finding-details';
import { Prose } from '@/components/ui/prose';
import { SeverityBadge } from '@/components/ui/severity';
import type { Finding } from '@/lib/view/shared';
import type { FindingSummary } from '@/lib/view/types';

interface Props {
  /** Names it in the address while it is open. */
  id: string;
  mark: Omit<FindingSummary, 'path'>;
  message: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function FindingLine({ id, mark, message, aside, children }: Props): ReactNode {
  const [{ open }, updateView] = useViewState();
  const summary = (
    <>
      <span className="flex w-48 shrink-0 max-lg:w-auto">
        <SeverityBadge severity={mark.severity} isWaived={mark.isWaived}>
          <span className="sr-only">{mark.severity}: </span>
          {mark.rule}
        </SeverityBadge>
      </span>
      <span className={`min-w-0 flex-1 ${open === id ? 'font-medium wrap-anywhere' : 'truncate'}`}>
        <Prose text={message} />
      </span>
      {aside}
    </>
  );
  return (
    <Disclosure
      summary={summary}
      isOpen={open === id}
      onToggle={() => updateView({ open: open === id ? '' : id }, 'replace')}
    >
      {children}
    </Disclosure>
  );
}

/** A finding on the operator, a CRD or a reference in a file, which has no row in the tree. */
export function InstallationLine({
  finding,
  showsSource,
}: {
  finding: Finding;
  showsSource: boolean;
}): ReactNode {
  const { id, rule, source, release, message, waiver, location } = finding;
  const place = location && `${location.file}:${location.line}`;
  const prefixes = [showsSource && source, place, rule === 'operator-change' && release].filter(Boolean);
  return (
    <FindingLine
      id={id}
      mark={{ ...finding, isWaived: waiver !== null }}
      message={[...prefixes, message].join(': ')}
    >
      <FindingDetails finding={finding} />
    </FindingLine>
  );
}
