export interface Viewer {
  name: string;
  groups: string[];
  /** The object id in Microsoft Entra ID, by which AKS's Azure RBAC knows a user. */
  oid?: string;
  /** The same in every copy of a sign-in's cookie; none for `proxy`. */
  sessionId?: string;
  /** Entra left the groups out of the token. */
  hasGroupOverage: boolean;
  /** When the sign-in ends, in ms since the epoch; null for `proxy`. */
  expiresAt: number | null;
}

export interface Gate {
  mode: 'proxy' | 'oidc';
  /** Null for anything but a valid identity. It never throws on bad input. */
  identify: (request: Request) => Promise<Viewer | null>;
  /** The answer to a page request without identity: a redirect into sign-in that comes back to that page, or a 401. */
  challenge: (request: Request) => Promise<Response>;
  /** Answers the paths under /auth/ (sign-in, callback, sign-out, signed-out); 404 for others. */
  handle: (request: Request) => Promise<Response>;
}
