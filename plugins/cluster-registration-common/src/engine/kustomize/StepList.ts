import isEqual from 'lodash/isEqual';
import { changedFields } from '../manifest/fields';
import { idOf } from './selectors';
import type { Build, BuildStep } from './types';

function run({ apply, file }: BuildStep, build: Build): void {
  const before = build.manifest;
  try {
    apply(build);
  } catch (error) {
    build.failure = { file, reason: (error as Error).message };
  }
  if (build.manifest !== before) {
    for (const { path } of changedFields(before, build.manifest)) {
      build.written.push({ path, file });
    }
    const id = idOf(build.manifest);
    if (!isEqual(id, build.ids.at(-1))) {
      build.ids.push(id);
    }
  }
}

/** Finds steps by name, so that a patch for each cluster does not make the fleet's cost quadratic. */
export class StepList {
  private readonly byName = new Map<string | undefined, number[]>();

  constructor(private readonly steps: BuildStep[]) {
    steps.forEach(({ name }, at) => {
      const named = this.byName.get(name) ?? [];
      this.byName.set(name, named);
      named.push(at);
    });
  }

  apply(build: Build, from: number = 0): void {
    const known = build.ids.length;
    const due = [...new Set([undefined, ...build.ids.map(id => id.name)])]
      .flatMap(name => this.byName.get(name) ?? [])
      .filter(at => at >= from)
      .sort((a, b) => a - b);
    for (const at of due) {
      if (build.failure || build.deletedBy) {
        return;
      }
      run(this.steps[at], build);
      if (build.ids.length > known) {
        this.apply(build, at + 1);
        return;
      }
    }
  }
}
