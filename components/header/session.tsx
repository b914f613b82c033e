import { LockOpen, LogOut, UserRound, UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { announceSignOut } from '@/components/hooks/session-end';
import { useSession } from '@/components/hooks/use-session';
import { Banner } from '@/components/ui/banner';
import { addressOf } from '@/lib/view/address';

export function SignedInAs(): ReactNode {
  const { session } = useSession();
  if (!session?.viewer) return null;
  const { name } = session.viewer;
  return (
    <>
      <p title={name} className="flex min-w-0 items-center gap-1.5 border-l pl-3 text-muted">
        <UserRound aria-hidden size={14} className="shrink-0" />
        <span className="max-w-48 truncate">{name}</span>
      </p>
      {session.auth === 'oidc' && (
        <form method="post" action={addressOf('/auth/sign-out')} onSubmit={announceSignOut}>
          <button type="submit" className="control">
            <LogOut aria-hidden size={13} />
            <span className="max-lg:sr-only">Sign out</span>
          </button>
        </form>
      )}
    </>
  );
}

export function SessionBanner(): ReactNode {
  const { session } = useSession();
  if (session?.auth === 'none')
    return (
      <Banner Icon={LockOpen} title="There is no sign-in">
        Whoever can reach this address sees everything here.
      </Banner>
    );
  return (
    session?.viewer?.hasGroupOverage && (
      <Banner Icon={UsersRound} title="Your groups are unknown">
        You are in so many that Microsoft Entra ID left them out of your token, so you see only what is
        granted to your own name. Whoever runs this dashboard can have it send just the groups assigned to the
        application.
      </Banner>
    )
  );
}
