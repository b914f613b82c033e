import { sharedEstate } from '@/lib/server/shared-estate';

export async function GET(request: Request): Promise<Response> {
  const query = new URL(request.url).searchParams;
  const refresh = query.get('refresh') ?? 'false';
  if (refresh !== 'true' && refresh !== 'false') {
    return Response.json({ error: 'refresh: use true or false' }, { status: 400 });
  }
  const result = await sharedEstate().report({ target: query.get('target'), refresh: refresh === 'true' });
  return Response.json(result, { status: 'error' in result ? 400 : 200 });
}
