import {
  ENVIRONMENT_LABEL,
  type LiveResource,
  isJsonObject,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { CliError, EXIT } from '../CliError';
import { readDocuments } from './parseSources';

/** Reads `--environment`: EnvironmentConfigs as they stand in Git, or as kubectl lists them. */
export function readEnvironment(path: string): LiveResource[] {
  const configs = readDocuments(path)
    .flatMap(({ value }) =>
      Array.isArray(value.items) ? value.items : [value],
    )
    .filter(isJsonObject)
    .filter(({ kind }) => kind === 'EnvironmentConfig') as LiveResource[];
  const labelled = configs.filter(
    config => config.metadata?.labels?.[ENVIRONMENT_LABEL],
  );
  if (labelled.length === 0) {
    throw new CliError(
      EXIT.failed,
      `${path} holds no EnvironmentConfig with the label ${ENVIRONMENT_LABEL}, by which a registration selects one.`,
    );
  }
  return labelled;
}
