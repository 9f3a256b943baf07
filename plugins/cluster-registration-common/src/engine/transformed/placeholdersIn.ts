import type { JsonObject, JsonValue } from '@backstage/types';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import { isEncrypted } from '../manifest/encrypted';
import { objectOf, own } from '../manifest/json';
import type { UnknownField } from './types';

/** With the value `disabled`, as a label or an annotation, Flux leaves a resource's text alone. */
export const FLUX_SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';

type Syntax = { cause: string; isIn(text: string): boolean };

const between = (text: string, open: string, close: string): boolean =>
  text.includes(open) && text.lastIndexOf(close) > text.indexOf(open);

export const FLUX: Syntax = {
  cause: 'Flux substitutes variables in this',
  // It turns $$ into $, which is also how `$${a}` escapes a variable.
  isIn: text => /\$[{$]/.test(text),
};

const VAULT_CAUSE = 'The Argo CD Vault plugin fills this in';
const VAULT_PATH: Syntax = {
  cause: VAULT_CAUSE,
  isIn: text => between(text, '<path:', '>') && text.includes('#'),
};
const VAULT_KEY: Syntax = {
  cause: VAULT_CAUSE,
  isIn: text => between(text, '<', '>'),
};
const SOPS: Syntax = {
  cause: 'SOPS decrypts this',
  isIn: text => text.startsWith('ENC[AES256_GCM,'),
};
export const HELM: Syntax = {
  cause: 'Helm renders this as a template',
  isIn: text => text.includes('{{'),
};

function syntaxesOf(document: JsonObject, inChart: boolean): Syntax[] {
  const { labels, annotations } = objectOf(document.metadata);
  const annotated = (key: string): JsonValue | undefined =>
    own(objectOf(annotations), key);
  const noFlux = [labels, annotations].some(
    each => own(objectOf(each), FLUX_SUBSTITUTE) === 'disabled',
  );
  const vault =
    annotated('avp.kubernetes.io/path') === undefined ? VAULT_PATH : VAULT_KEY;
  return [
    ...(isEncrypted(document) ? [SOPS] : []),
    ...(inChart ? [HELM] : []),
    ...(noFlux ? [] : [FLUX]),
    ...(annotated('avp.kubernetes.io/ignore') === 'true' ? [] : [vault]),
  ];
}

/** A key that holds a placeholder makes its whole map unknown. */
export function findSyntax(
  value: JsonValue | undefined,
  syntaxes: Syntax[],
  segments: PathSegments = [],
): UnknownField[] {
  const isParent = typeof value === 'object' && value !== null;
  const texts = isParent ? Object.keys(value) : [String(value)];
  const syntax = syntaxes.find(({ isIn }) => texts.some(isIn));
  if (syntax) {
    return [{ path: formatPath(segments), cause: syntax.cause }];
  }
  return Object.entries(isParent ? value : {}).flatMap(([key, child]) =>
    findSyntax(child, syntaxes, [
      ...segments,
      Array.isArray(value) ? Number(key) : key,
    ]),
  );
}

/**
 * The fields that a tool would fill in before it applies a document.
 *
 * @param inChart - whether its file is among a Helm chart's templates
 */
export function placeholdersIn(
  document: JsonObject,
  inChart: boolean = false,
): UnknownField[] {
  const { sops, ...rest } = document;
  return findSyntax(rest, syntaxesOf(document, inChart));
}
