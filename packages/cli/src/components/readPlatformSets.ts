import {
  type Finding,
  type LiveResource,
  type PlatformSet,
  readApplicationSet,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { basename, dirname, resolve } from 'node:path';
import { readApplicationSets } from '../files/readApplicationSets';
import { readChildren } from './readChildren';

export type PlatformFiles = {
  sets: PlatformSet[];
  /** A warning for each file or document that had to be left out. */
  skipped: Finding[];
  /** Puts a finding at the set of that name. */
  locate(name: string, finding: Finding): Finding;
};

export function readPlatformSets(paths: string[]): PlatformFiles {
  const { sets: documents, skipped } = readApplicationSets(paths);
  const locators = new Map<string, (finding: Finding) => Finding>();
  const sets = documents.map(({ file, name, value, locate }) => {
    locators.set(name, locators.get(name) ?? locate);
    return {
      ...readApplicationSet(value as unknown as LiveResource),
      folder: basename(dirname(resolve(file))),
      children: readChildren(file, value.spec),
    };
  });
  return {
    sets,
    skipped,
    locate(name, finding) {
      const { file, line } =
        locators.get(name)?.({ ...finding, path: 'spec.generators' }) ?? {};
      return { ...finding, file, line };
    },
  };
}
