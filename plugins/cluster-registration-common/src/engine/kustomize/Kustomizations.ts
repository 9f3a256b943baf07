import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import xor from 'lodash/xor';
import { listOf } from '../manifest/json';
import { readValues } from '../manifest/readYaml';
import { opaqueStep } from './fieldSteps';
import { isKustomization } from './kustomization';
import { KUSTOMIZATION_NAMES, resolveEntry } from './paths';
import { type Kustomization, readKustomization } from './readKustomization';
import { idOf } from './selectors';
import { StepList } from './StepList';
import { stepsOf } from './stepsOf';
import type { Build } from './types';

/** A kustomization that includes something, and the first of its components that comes after that. */
type Includer = { path: string; nextComponent: number };

type Layer = { steps: StepList; loaded: Set<string> };

// Overlays of overlays multiply.
const MAX_BUILDS = 100;

/**
 * The kustomizations of a repository, and what they make of one resource. The
 * portal cannot run Kustomize, which needs a checkout and may run plugins, so a
 * property test holds this against the real program.
 */
export class Kustomizations {
  private readonly all = new Map<string, Kustomization>();
  private readonly includers = new Map<string, Includer[]>();
  private readonly layers = new Map<string, Layer>();
  private readonly documents = new Map<string, JsonValue[] | undefined>();
  private readonly chains = new Map<string, StepList[][]>();

  /**
   * @param texts - every kustomization and Chart.yaml, and as many of the files that they load as are known
   * @param earlier - spares reading again what has not changed
   */
  constructor(
    readonly texts: ReadonlyMap<string, string>,
    earlier?: Kustomizations,
  ) {
    for (const [path, text] of texts) {
      const same = earlier?.texts.get(path) === text;
      if (isKustomization(path)) {
        this.all.set(
          path,
          same ? earlier.all.get(path)! : readKustomization(path, text),
        );
      } else if (same && earlier.documents.has(path)) {
        this.documents.set(path, earlier.documents.get(path));
      }
    }
    const include = (included: string, includer: Includer): void =>
      void this.includers.set(included, [
        ...(this.includers.get(included) ?? []),
        includer,
      ]);
    for (const [path, { entries }] of this.all) {
      const includer = { path, nextComponent: 0 };
      for (const entry of entries) {
        include(this.inFolder(entry) ?? entry, includer);
      }
      this.componentsOf(path).forEach(({ found }, at) => {
        if (found) {
          include(found, { path, nextComponent: at + 1 });
        }
      });
    }
  }

  /** With some files changed, added or, where the text is undefined, deleted. */
  with(changed: Iterable<[string, string | undefined]>): Kustomizations {
    const texts = new Map(this.texts);
    for (const [path, text] of changed) {
      if (text === undefined) {
        texts.delete(path);
      } else {
        texts.set(path, text);
      }
    }
    return new Kustomizations(texts, this);
  }

  /** Whether a file is among the templates of a Helm chart. */
  isInChart(path: string): boolean {
    return [...path.matchAll(/(?<=^|\/)templates\//g)].some(({ index }) =>
      this.texts.has(`${path.slice(0, index)}Chart.yaml`),
    );
  }

  get(path: string): Kustomization | undefined {
    return this.all.get(path);
  }

  /** The kustomizations that list a file as a resource. */
  listing(path: string): string[] {
    return (this.includers.get(path) ?? []).map(includer => includer.path);
  }

  /** The patches and other files that bear on the resources in these folders, each with the kustomizations that load it. */
  loadedFor(folders: string[]): Map<string, string[]> {
    const isInside = (path: string): boolean =>
      folders.some(folder => path.startsWith(folder));
    const relevant = new Set<string>();
    for (const [path, { entries }] of this.all) {
      if (isInside(path) || entries.some(isInside)) {
        relevant.add(path);
      }
    }
    // A set visits what is added to it on the way.
    for (const path of relevant) {
      this.listing(path).forEach(each => relevant.add(each));
    }
    const loaded = new Map<string, string[]>();
    for (const path of relevant) {
      this.componentsOf(path).forEach(
        ({ found }) => found && relevant.add(found),
      );
      for (const file of this.layerOf(path).loaded) {
        loaded.set(file, [...(loaded.get(file) ?? []), path]);
      }
    }
    return loaded;
  }

  /**
   * One build for each way in which the file is included, and none if no kustomization lists it.
   *
   * @param listedIn - for a file that is still to be listed
   */
  build(path: string, manifest: JsonObject, listedIn: string[] = []): Build[] {
    return [...new Set([...this.listing(path), ...listedIn])]
      .flatMap(each => this.chainsOf(each))
      .map(chain => {
        const build: Build = {
          manifest,
          ids: [idOf(manifest)],
          written: [],
          unknown: [],
          read: [],
          neededBy: [],
          patches: [],
          opaque: [],
        };
        chain.forEach(steps => steps.apply(build));
        return build;
      });
  }

  /** The files whose builds may differ from those in `earlier`. Nothing means that any may. */
  changedSince(earlier: Kustomizations): string[] | undefined {
    const changed: string[][] = [];
    for (const path of new Set([
      ...earlier.texts.keys(),
      ...this.texts.keys(),
    ])) {
      if (this.texts.get(path) === earlier.texts.get(path)) {
        continue;
      }
      const [old, next] = [earlier.all.get(path), this.all.get(path)];
      if (
        !old ||
        !next ||
        !isEqual(old.settings, next.settings) ||
        !isEqual(old.unreadable, next.unreadable)
      ) {
        return undefined;
      }
      changed.push(xor(old.entries, next.entries));
    }
    const files = changed.flat();
    return files.some(path => this.inFolder(path)) ? undefined : files;
  }

  private inFolder(folder: string): string | undefined {
    // Nearly every entry is a file, and there may be ten thousand.
    return folder.endsWith('.yaml')
      ? undefined
      : KUSTOMIZATION_NAMES.map(name =>
          folder ? `${folder}/${name}` : name,
        ).find(path => this.all.has(path));
  }

  private componentsOf(path: string): { entry: string; found?: string }[] {
    return listOf(this.all.get(path)?.settings.components)
      .map(String)
      .map(entry => ({
        entry,
        found: this.inFolder(resolveEntry(path, entry)),
      }));
  }

  private layerOf(path: string): Layer {
    let layer = this.layers.get(path);
    if (!layer) {
      const { settings = {}, unreadable } = this.all.get(path) ?? {};
      const loaded = new Set(unreadable?.patches);
      const steps = stepsOf(path, settings, file => {
        loaded.add(file);
        const text = this.texts.get(file);
        if (text !== undefined && !this.documents.has(file)) {
          this.documents.set(file, readValues(text));
        }
        return this.documents.get(file);
      });
      if (unreadable) {
        steps.push(opaqueStep('the invalid YAML', path));
      }
      layer = { steps: new StepList(steps), loaded };
      this.layers.set(path, layer);
    }
    return layer;
  }

  /** A kustomization's components from one on, and then its own steps. */
  private stepsFrom(
    { path, nextComponent }: Includer,
    seen: Set<string>,
  ): StepList[] {
    seen.add(path);
    const components = this.componentsOf(path)
      .slice(nextComponent)
      .flatMap(({ entry, found }) =>
        found && !seen.has(found)
          ? this.stepsFrom({ path: found, nextComponent: 0 }, seen)
          : [new StepList([opaqueStep(`the component ${entry}`, path)])],
      );
    return [...components, this.layerOf(path).steps];
  }

  private chainsOf(path: string, nextComponent: number = 0): StepList[][] {
    const key = `${nextComponent} ${path}`;
    let chains = this.chains.get(key);
    if (!chains) {
      // Ends a circle, which Kustomize refuses.
      this.chains.set(key, []);
      const own = this.stepsFrom({ path, nextComponent }, new Set());
      const above = (this.includers.get(path) ?? [])
        .flatMap(each => this.chainsOf(each.path, each.nextComponent))
        .slice(0, MAX_BUILDS);
      chains =
        above.length > 0 ? above.map(chain => [...own, ...chain]) : [own];
      this.chains.set(key, chains);
    }
    return chains;
  }
}
