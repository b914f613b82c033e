'use client';

import { LogIn } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSessionEnd, type SessionEnd } from '@/components/hooks/session-end';
import { Placeholder } from '@/components/ui/placeholder';

const WORDS: Record<SessionEnd, { title: string; action: string }> = {
  'signed-out': { title: 'You are signed out.', action: 'Sign in' },
  expired: { title: 'Your sign-in has ended.', action: 'Sign in again' },
  replaced: { title: 'Another user has signed in in this browser.', action: 'Continue as that user' },
};

/** Once the session has ended, it drops all below it: the page, the answers that were kept, and the stream. */
export function SessionGuard({ children }: { children: ReactNode }): ReactNode {
  const end = useSessionEnd();
  if (!end) return children;
  return (
    <main className="flex h-dvh">
      <h1 className="sr-only">aso-ready</h1>
      <Placeholder Icon={LogIn} title={WORDS[end].title}>
        <button type="button" className="control" onClick={() => window.location.reload()}>
          {WORDS[end].action}
        </button>
      </Placeholder>
    </main>
  );
}
