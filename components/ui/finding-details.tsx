import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { adviceOf, describeNote, type Finding } from '@/lib/view/shared';
import type { Snippet } from '@/lib/view/types';
import { CodeBlock } from './code-block';
import { Prose } from './prose';
import { Upstream } from './upstream';

function Detail({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt className="caption">{label}</dt>
      <dd className="space-y-1.5">{children}</dd>
    </div>
  );
}

interface Props {
  finding: Finding;
  /** False where it stands for like findings, whose evidence differs. */
  showsEvidence?: boolean;
  snippet?: Snippet | null;
}

function BeforeAndAfter({ snippet, release }: { snippet: Snippet; release: string | null }): ReactNode {
  const sides = [
    ['Now', snippet.before, 'border-l-blocker'],
    [release ? `For ${release}` : 'Fixed', snippet.after, 'border-l-ready'],
  ];
  return sides.map(([label = '', yaml, edge]) => (
    <Detail key={label} label={label}>
      <pre
        className={`rounded-r-md border-l-2 bg-raised px-2.5 py-1.5 font-mono text-xs whitespace-pre-wrap ${edge}`}
      >
        {yaml}
      </pre>
    </Detail>
  ));
}

export function FindingDetails({ finding, showsEvidence = true, snippet }: Props): ReactNode {
  const { waiver, note, evidence, commands, fixIn } = finding;
  const [, updateView] = useViewState();
  return (
    <dl className="space-y-2">
      {waiver && <Detail label={`Waived until ${waiver.expires}`}>{waiver.reason}</Detail>}
      {note && (note.link || describeNote(finding)) && (
        <Detail label="Note">
          <Prose text={describeNote(finding)} /> {note.link && <Upstream href={note.link} />}
        </Detail>
      )}
      {showsEvidence && <Detail label="Evidence">{evidence}</Detail>}
      {snippet && <BeforeAndAfter snippet={snippet} release={finding.release} />}
      <Detail label="Fix">
        <p>
          <Prose text={adviceOf(finding)} />
        </p>
        {fixIn && (
          <button type="button" className="link" onClick={() => updateView({ selected: fixIn })}>
            Open the template, where the fix belongs
          </button>
        )}
        {commands.map((command) => (
          <CodeBlock key={command} what="the command" code={command} />
        ))}
      </Detail>
    </dl>
  );
}
