/** Signs in whoever the header `User` names. */
export async function userInHeader({ headers }: Request) {
  return { name: headers.get('User')!, groups: [], hasGroupOverage: false, expiresAt: null };
}
