/** A set grows while it is iterated, so this visits each member once, and a cycle ends. */
export function closure<Member>(
  start: Iterable<Member>,
  next: (member: Member, found: Set<Member>) => Member[],
): Set<Member> {
  const found = new Set(start);
  for (const member of found) for (const other of next(member, found)) found.add(other);
  return found;
}
