import { useMemo, useRef, type ReactNode } from 'react';
import { FindingCard } from '@/components/panel/finding-card';
import { Section } from '@/components/panel/section';
import { CodeBlock } from '@/components/ui/code-block';
import { Prose } from '@/components/ui/prose';
import { TallyBadges } from '@/components/ui/tally';
import { Unlisted } from '@/components/ui/unlisted';
import { verdictStyle } from '@/components/ui/verdict-styles';
import { linesOf, type ManifestCheck, type ManifestVerdict } from '@/lib/view/manifest';
import { count } from '@/lib/view/shared';
import { reasonTitle } from '@/lib/view/titles';
import { Excerpt } from './excerpt';

function VerdictLine({
  of: { verdict, counts },
  before,
}: {
  of: ManifestVerdict;
  before?: string;
}): ReactNode {
  const { Icon, colour, word } = verdictStyle(verdict, false);
  return (
    <span className="flex flex-wrap items-center gap-x-3">
      {before}
      <span className={`flex items-center gap-1.5 font-semibold ${colour}`}>
        <Icon aria-hidden size={16} />
        {word}
      </span>
      <TallyBadges counts={counts} />
    </span>
  );
}

/** The command's text, whose lines keep their indent where they wrap. */
function Indented({ text }: { text: string }): ReactNode {
  return (
    <div>
      {linesOf(text).map((line, index) => (
        <p
          key={index}
          className="min-h-2"
          style={{ paddingLeft: `${line.length - line.trimStart().length}ch` }}
        >
          <Prose text={line.trim()} />
        </p>
      ))}
    </div>
  );
}

interface Props {
  result: ManifestCheck;
  /** As it was checked. */
  text: string;
  isOutdated: boolean;
  onGoTo: (line: number) => void;
}

export function ManifestResult({ result, text, isOutdated, onGoTo }: Props): ReactNode {
  const { installed, target, counts, findings, gaps, notices, fixed, fixSummary } = result;
  const lines = useMemo(() => linesOf(text), [text]);
  const fixSection = useRef<HTMLDivElement>(null);
  function goToFix(): void {
    fixSection.current?.focus();
    fixSection.current?.scrollIntoView();
  }
  return (
    <div className="divide-y wrap-anywhere">
      <div role="status" className="px-4 py-3">
        <h2 className="text-base">
          {isOutdated ? 'The YAML or a release has changed. Check again.' : <VerdictLine of={result} />}
        </h2>
        <p className="text-muted">
          {counts.resources > 0 ? count(counts.resources, 'resource') : 'No ASO resource'}, checked for ASO{' '}
          {installed && `${installed} to `}
          {target}. {notices.join(' ')}
        </p>
        {fixed && (
          <button type="button" className="link" onClick={goToFix}>
            Go to the fixed YAML
          </button>
        )}
      </div>
      {gaps.total > 0 && (
        <Section title="Not checked">
          {gaps.items.map(({ reason, subject, message }, index) => (
            <p key={index}>
              <span className="font-medium text-warning">
                {subject}: {reasonTitle(reason)}.
              </span>{' '}
              {message}
            </p>
          ))}
          <Unlisted of={gaps} />
        </Section>
      )}
      {findings.total > 0 && (
        <Section title="Findings">
          <ul className="space-y-2">
            {findings.items.map((finding) => {
              const { id, about, location, isFixed } = finding;
              return (
                <FindingCard key={id} finding={finding}>
                  <p className="flex flex-wrap items-center gap-x-2">
                    {location && (
                      <button type="button" className="link" onClick={() => onGoTo(location.line)}>
                        Line {location.line}
                      </button>
                    )}
                    {about && `${about.kind} ${about.namespace ? `${about.namespace}/` : ''}${about.name}`}
                    {isFixed && (
                      <span className="tag ml-auto bg-ready/10 text-ready">Fixed in the YAML below</span>
                    )}
                  </p>
                  {location && <Excerpt lines={lines} line={location.line} />}
                </FindingCard>
              );
            })}
          </ul>
          <Unlisted of={findings} />
        </Section>
      )}
      {(fixed !== null || counts.blocker > 0) && (
        <div ref={fixSection} tabIndex={-1} className="outline-none">
          <Section title={fixed ? 'Fixed YAML' : 'No fix could be made for you'}>
            {fixed && (
              <p>
                <VerdictLine of={fixed} before="With these changes:" />
              </p>
            )}
            <Indented text={fixSummary} />
            {fixed && <CodeBlock what="the fixed YAML" code={fixed.yaml} isYaml />}
          </Section>
        </div>
      )}
    </div>
  );
}
