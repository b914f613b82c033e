import { Suspense, type ReactNode } from 'react';
import { Dashboard } from '@/components/dashboard';

export default function Page(): ReactNode {
  return (
    <Suspense>
      <Dashboard />
    </Suspense>
  );
}
