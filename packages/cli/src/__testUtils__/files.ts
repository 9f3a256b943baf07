import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const CHECKOUT = join(__dirname, '../../../..');

/** Gives each test an empty folder. `write` returns the file's full path. */
export function useFolder() {
  const folder = {
    path: '',
    write(name, content) {
      const file = join(folder.path, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      return file;
    },
  };
  beforeEach(() => {
    folder.path = mkdtempSync(join(tmpdir(), 'clusterreg-'));
  });
  afterEach(() => rmSync(folder.path, { recursive: true }));
  return folder;
}

/** A valid registration. Its name is on line 4, its pool on 10, and `more` starts on 11. */
export const registration = (name = 'edge', more = '') => `\
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: ${name}
  namespace: team-a
  annotations:
    backstage.io/owner: group:default/a
spec:
  network:
    key: "10.31.103"
${more}`;
