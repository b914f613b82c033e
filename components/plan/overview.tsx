import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from '@/components/ui/prose';
import { OVERVIEW_COLUMNS } from '@/lib/view/shared';
import type { Timeline } from '@/lib/view/types';

// On a phone each row is a card, whose cells say what they are.
const LABELLED =
  'max-sm:empty:hidden max-sm:before:caption max-sm:before:mr-2 max-sm:before:content-[attr(data-label)]';

export function Overview({ overview }: Pick<Timeline['sources'][number], 'overview'>): ReactNode {
  const { summary, rows, otherReleases, dangers } = overview;
  return (
    <>
      <p>{summary}</p>
      {rows.length > 0 && (
        <div className="rounded-lg border">
          <table className="w-full text-left wrap-break-word">
            <thead className="max-sm:hidden">
              <tr>
                {Object.values(OVERVIEW_COLUMNS).map((title) => (
                  <th key={title} scope="col" className="caption px-3 py-1.5">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ release, work, who, wayBack }) => (
                <tr
                  key={release}
                  className="align-top *:px-3 max-sm:grid max-sm:py-1.5 max-sm:not-first:border-t sm:border-t sm:*:py-1.5"
                >
                  <th scope="row" className="font-medium sm:w-1/5">
                    {release}
                  </th>
                  <td className="wrap-anywhere">
                    <Prose text={work} />
                  </td>
                  <td data-label={OVERVIEW_COLUMNS.who} className={`sm:w-1/5 ${LABELLED}`}>
                    {who}
                  </td>
                  <td data-label={OVERVIEW_COLUMNS.wayBack} className={`sm:w-1/8 ${LABELLED}`}>
                    {wayBack}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {otherReleases && <p>{otherReleases}</p>}
      {dangers.length > 0 && (
        <div className="space-y-1 rounded-lg border border-blocker/40 px-3 py-2">
          <h3 className="flex items-center gap-1.5 font-semibold text-blocker">
            <TriangleAlert aria-hidden size={14} />
            What could destroy data
          </h3>
          <ul className="list-disc space-y-0.5 pl-5">
            {dangers.map((danger) => (
              <li key={danger}>{danger}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}
