import type { Metadata } from 'next';
import { Suspense, type ReactNode } from 'react';
import { QueryProvider } from '@/components/query-provider';
import { SessionGuard } from '@/components/session-guard';
import { Shell } from '@/components/shell';
import { addressOf } from '@/lib/view/address';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'aso-ready', template: '%s · aso-ready' },
  description: 'What an Azure Service Operator upgrade breaks, resource by resource',
  icons: addressOf('/icon.svg'),
};

// Each response has its own nonce for the Content-Security-Policy.
export const dynamic = 'force-dynamic';

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body className="bg-page font-sans text-[13px] text-ink antialiased">
        <SessionGuard>
          <QueryProvider>
            <Suspense>
              <Shell>{children}</Shell>
            </Suspense>
          </QueryProvider>
        </SessionGuard>
      </body>
    </html>
  );
}
