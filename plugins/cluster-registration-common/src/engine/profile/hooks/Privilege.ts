export type SecretPrivilege = {
  /** Whatever else it holds, such as a key, tells one use of the Secret from another. */
  secret: { namespace: string; name: string };
  /** Set if the Secret's name says for which namespace it is. `owner` is set if it names the resource's owner too. */
  boundTo?: { namespace: string; owner?: string };
  /** Whether it goes by the resource's name alone, which says nothing about who supplied it. */
  namedAfterResource: boolean;
  /** The Secret that applies if the field is left out, and needs no grant. */
  fallback?: string;
};

/** Something that a manifest uses, by its own values or by inherited ones, and that not every team may. */
export type Privilege = {
  path: string;
  /** The environments that give this value unasked. The default one offers it to every team. */
  offeredBy?: string[];
} & (
  | SecretPrivilege
  /** `inheritedFrom` names an environment. */
  | { label: { key: string; value: string }; inheritedFrom?: string }
  | { environment: string }
  | { providerConfig: string }
  /** An environment whose values are not known. `chosen` is false if the request merely leaves it to apply. */
  | { unreadEnvironment: string; chosen: boolean }
  /** Completes "the team may not …". */
  | { power: string }
);
