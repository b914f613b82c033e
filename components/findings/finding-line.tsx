import { useEffect, useRef, type ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { Disclosure } from '@/components/ui/disclosure';
import { FindingDetails } from '@/components/ui/finding-details';
import { Prose } from '@/components/ui/prose';
import { SeverityBadge } from '@/components/ui/severity';
import type { Finding } from '@/lib/view/shared';
import { ruleTitle } from '@/lib/view/titles';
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
  // A link from another page leads to the one that is open.
  const isLinked = useRef(open === id);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!isLinked.current) return;
    button.current?.scrollIntoView();
    if (document.activeElement === document.body) button.current?.focus();
  }, []);
  const summary = (
    <span className="flex min-w-0 flex-1 items-start gap-x-2 max-sm:flex-wrap max-sm:justify-between">
      <span title={mark.rule} className="flex w-48 shrink-0 max-lg:w-auto">
        <SeverityBadge severity={mark.severity} isWaived={mark.isWaived} canShrink>
          <span className="sr-only">{mark.severity}: </span>
          <span className="truncate">{ruleTitle(mark.rule)}</span>
        </SeverityBadge>
      </span>
      <span
        className={`min-w-0 flex-1 wrap-anywhere max-sm:order-last max-sm:basis-full ${open === id ? 'font-medium' : 'max-sm:line-clamp-2 sm:truncate'}`}
      >
        <Prose text={message} />
      </span>
      {aside}
    </span>
  );
  return (
    <Disclosure
      ref={button}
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
