import { sharedEstate } from '@/lib/server/shared-estate';

export async function GET(_: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const detail = sharedEstate().resource((await params).id);
  return detail ? Response.json(detail) : Response.json({ error: 'id: no such resource' }, { status: 404 });
}
