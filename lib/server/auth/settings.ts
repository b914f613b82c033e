export const SECRET_HEADER = 'X-Aso-Ready-Secret';

export interface Naming {
  userPrefix: string;
  groupsPrefix: string;
  /** Spelt as in `Viewer.groups`, with the prefix. */
  auditorGroups: string[];
}

export interface ProxySettings extends Naming {
  mode: 'proxy';
  publicUrl: string | null;
  secret: string;
  userHeader: string;
  groupsHeader: string;
  oidHeader: string | null;
}

export interface OidcSettings extends Naming {
  mode: 'oidc';
  /** Without a final slash. */
  publicUrl: string;
  issuer: string;
  clientId: string;
  /** Null for a public client. */
  clientSecret: string | null;
  scopes: string;
  userClaim: string;
  groupsClaim: string;
  cookieKey: Uint8Array;
  sessionHours: number;
}

/** Holds secrets: never log it. */
export type AuthSettings = ProxySettings | OidcSettings;
