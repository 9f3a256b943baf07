import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type ResourceRef,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { inTurns } from '../../inTurns';
import type { Registry } from '../../registry/Registry';
import type { Diagnoses } from '../diagnosis/Diagnoses';
import { compareText } from './compareText';
import { type Row, toRow } from './toRow';

/** A row for each resource. A change costs the work for that resource alone. */
export class FleetRows {
  private readonly rows = new Map<string, Row>();
  private readonly outdated = new Map<string, ResourceRef>();
  private readonly added: Row[] = [];
  private ordered: Row[] = [];
  private removed = new Set<Row>();
  private working?: Promise<void>;

  constructor(
    private readonly registry: Registry,
    private readonly fleet: FleetIndex,
    private readonly diagnoses: Diagnoses,
    private readonly logger: LoggerService,
  ) {
    fleet.subscribe(refs => {
      refs.forEach(ref => this.outdated.set(formatResourceRef(ref), ref));
      this.working ??= this.work();
    });
  }

  /** In the order of their names, with every change up to now. Rows change in place, so use them at once. */
  async all(): Promise<readonly Row[]> {
    await this.working;
    this.reorder();
    return this.ordered;
  }

  private async work(): Promise<void> {
    // The other listeners come first, as they may drop what they remember of a resource.
    await yieldTurn();
    while (this.outdated.size) {
      await inTurns(this.outdated, ([key, ref]) => {
        this.outdated.delete(key);
        try {
          this.update(key, ref);
        } catch (error) {
          this.logger.error(`Cannot describe ${key}`, error as Error);
        }
      });
    }
    // Nobody may ever ask, and what is gone must not pile up.
    if (this.removed.size > this.rows.size) {
      this.reorder();
    }
    this.working = undefined;
  }

  private update(key: string, ref: ResourceRef): void {
    const entry = this.fleet.get(ref);
    const row =
      entry && toRow(entry, this.registry.resolve(ref), this.diagnoses);
    const old = this.rows.get(key);
    if (row && old) {
      Object.assign(old, row);
    } else if (row) {
      this.rows.set(key, row);
      this.added.push(row);
    } else if (old) {
      this.rows.delete(key);
      this.removed.add(old);
    }
  }

  /** Quick, as all but the added rows are in order already. */
  private reorder(): void {
    if (this.added.length || this.removed.size) {
      this.ordered = this.ordered
        .concat(this.added.splice(0))
        .filter(row => !this.removed.has(row))
        .sort(
          ({ entry: { ref: a } }, { entry: { ref: b } }) =>
            compareText(a.name, b.name) ||
            compareText(formatResourceRef(a), formatResourceRef(b)),
        );
      this.removed = new Set();
    }
  }
}
