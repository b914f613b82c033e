import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from '@/components/ui/prose';
import { OVERVIEW_COLUMNS } from '@/lib/view/shared';
import type { Timeline } from '@/lib/view/types';

export function Overview({ overview }: Pick<Timeline['sources'][number], 'overview'>): ReactNode {
  const { summary, rows, otherReleases, dangers } = overview;
  return (
    <>
      <p>{summary}</p>
      {rows.length > 0 && (
        <div className="rounded-lg border">
          <table className="w-full text-left wrap-break-word">
            <thead>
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
                <tr key={release} className="border-t align-top *:px-3 *:py-1.5">
                  <th scope="row" className="w-1/5 font-medium">
                    {release}
                  </th>
                  <td className="wrap-anywhere">
                    <Prose text={work} />
                  </td>
                  <td className="w-1/5">{who}</td>
                  <td className="w-1/8">{wayBack}</td>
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
