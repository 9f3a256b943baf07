import {
  BUILT_IN_PROFILES,
  ENVIRONMENT_LABEL,
  type LiveResource,
  type Profile,
  type SourceDocument,
  isOfKind,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import memoize from 'lodash/memoize';
import { failure } from '../CliError';
import { readDocuments, refuseMisread } from './readDocuments';

/** The built-in profiles select by a label's presence, or by one value of it. */
function isRelated({ value }: SourceDocument, profile: Profile): boolean {
  const labels = (value as Partial<LiveResource>).metadata?.labels ?? {};
  const hasLabel = (selector: string): boolean => {
    const [key, wanted = labels[key]] = selector.split('=');
    return labels[key] !== undefined && labels[key] === wanted;
  };
  return (profile.related ?? []).some(
    ({ type, labelSelector }) =>
      isOfKind(value, type) && (!labelSelector || hasLabel(labelSelector)),
  );
}

/** Reads `--environment`, and gives each profile the shared resources that it looks at. */
export function readEnvironment(
  path: string | undefined,
): (profile: Profile) => LiveResource[] | undefined {
  if (path === undefined) {
    return () => undefined;
  }
  const documents = readDocuments(path).filter(document =>
    BUILT_IN_PROFILES.some(profile => isRelated(document, profile)),
  );
  refuseMisread(documents);
  if (documents.length === 0) {
    throw failure(
      `${path} holds no EnvironmentConfig with the label ${ENVIRONMENT_LABEL}, by which a manifest selects one.`,
    );
  }
  return memoize((profile: Profile) =>
    documents
      .filter(document => isRelated(document, profile))
      .map(({ value }) => value as LiveResource),
  );
}
