import { Download } from 'lucide-react';
import type { ReactNode } from 'react';

export function Downloads({
  label,
  links,
}: {
  label: string;
  links: { title: string; href: string }[];
}): ReactNode {
  return (
    <div role="group" aria-label={label} className="ml-auto flex flex-wrap items-center gap-2">
      <span className="flex items-center gap-1.5 whitespace-nowrap text-muted">
        <Download aria-hidden size={13} />
        {label}
      </span>
      <div className="flex flex-wrap divide-x overflow-hidden rounded-md border">
        {links.map(({ title, href }) => (
          <a
            key={title}
            href={href}
            download
            className="flex h-7.5 items-center px-1.5 sm:px-2.5 hover:bg-raised"
          >
            {title}
          </a>
        ))}
      </div>
    </div>
  );
}
