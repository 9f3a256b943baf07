import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { maxSatisfying, minSatisfying, minVersion } from 'semver';
import { registryUrl, runInApp } from './runInApp';
import type { StockApp } from './StockApp';

type Ranges = Record<string, string>;
type Manifest = { dependencies?: Ranges; devDependencies?: Ranges };
type Info = Manifest & { name: string; version: string; versions: string[] };

const MANIFESTS = ['.', 'packages/app', 'packages/backend'];

/** Patches of a release, without which its stock app no longer builds. */
const PATCHES: Record<string, string> = { '@backstage/ui@0.13.1': '0.13.3' };

const backstageIn = (ranges: Ranges = {}) =>
  Object.entries(ranges).filter(([name]) => name.startsWith('@backstage/'));

async function lookUp(app: StockApp, specs: string[]): Promise<Info[]> {
  if (specs.length === 0) {
    return [];
  }
  const lines = await runInApp(
    app,
    `yarn npm info --json --fields version,versions,dependencies ${specs.join(' ')}`,
  );
  return lines
    .trim()
    .split('\n')
    .map(line => JSON.parse(line));
}

/** The template's own ranges of Backstage's packages, after moving them on where the newest are wanted. */
async function templateRanges(app: StockApp): Promise<[string, string][]> {
  const found = [];
  for (const folder of MANIFESTS) {
    const file = join(app.folder, folder, 'package.json');
    const manifest: Manifest = JSON.parse(readFileSync(file, 'utf8'));
    for (const ranges of [manifest.dependencies, manifest.devDependencies]) {
      const names = backstageIn(ranges).map(([name]) => name);
      if (ranges && app.release === 'newest') {
        for (const { name, version } of await lookUp(app, names)) {
          ranges[name] = `^${version}`;
        }
        writeFileSync(file, JSON.stringify(manifest, null, 2));
      }
      found.push(...backstageIn(ranges));
    }
  }
  return found;
}

/** The nearest to a version that a mirror does not hold: the one before, or else the one after. */
function standIn(versions: string[], range: string): string | null {
  const wanted = minVersion(range);
  return (
    maxSatisfying(versions, `<${wanted}`) ??
    minSatisfying(versions, `>${wanted}`)
  );
}

function lockEntry(name: string, range: string, version: string): string {
  const file = `${name.split('/')[1]}-${version}.tgz`;
  const url = `${registryUrl().replace(/\/$/, '')}/${name}/-/${file}`;
  return `"${name}@${range}":\n  version "${version}"\n  resolved "${url}"\n`;
}

/**
 * Seeds yarn.lock with one copy of each package of the app's own release, as an
 * app made then would have. A range alone lets in every later release, but
 * Backstage's packages always ask for each other from their own release up.
 */
export async function pinRelease(app: StockApp): Promise<void> {
  const chosen = new Map<string, string>();
  const entries = new Set<string>();
  // What a stand-in asks for is of another release, so it is heard last.
  const standIns: string[] = [];

  let wanted = await templateRanges(app);
  while (wanted.length > 0) {
    const fresh = new Map(wanted.filter(([name]) => !chosen.has(name)));
    const next = [];
    for (const { name, versions } of await lookUp(app, [...fresh.keys()])) {
      const range = fresh.get(name)!;
      const floor = minVersion(range)!.version;
      const lowest = PATCHES[`${name}@${floor}`] ?? floor;
      const version = versions.includes(lowest)
        ? lowest
        : (standIn(versions, range) ?? lowest);
      chosen.set(name, version);
      if (version === lowest) {
        next.push(`${name}@${version}`);
      } else {
        console.warn(`The registry lacks ${name}@${lowest}: using ${version}.`);
        standIns.push(`${name}@${version}`);
      }
    }
    for (const [name, range] of wanted) {
      entries.add(lockEntry(name, range, chosen.get(name)!));
    }
    const infos = await lookUp(app, next);
    wanted = infos.flatMap(info => backstageIn(info.dependencies));
    if (wanted.length === 0) {
      const last = await lookUp(app, standIns.splice(0));
      wanted = last.flatMap(info => backstageIn(info.dependencies));
    }
  }

  // Yarn takes the versions from a lockfile of this old format, and works out the rest.
  writeFileSync(
    join(app.folder, 'yarn.lock'),
    ['# yarn lockfile v1\n', ...entries].join('\n'),
  );
}
