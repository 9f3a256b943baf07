import {
  type SecretMetadata,
  secretMetadataIn,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { failure } from '../CliError';
import { readDocuments } from '../files/readDocuments';

/** Reads `--secret`. Whatever data a file holds goes no further. */
export function readSecrets(paths: string[] = []): SecretMetadata[] {
  return paths.flatMap(path => {
    const secrets = readDocuments(path).flatMap(({ value }) =>
      secretMetadataIn(value),
    );
    if (secrets.length === 0) {
      throw failure(`${path} holds no Secret’s metadata.`);
    }
    return secrets;
  });
}
