type Action = 'Observe' | 'Create' | 'Update' | 'Delete';

// The combinations that crossplane-runtime accepts, sorted. It refuses all others.
const SUPPORTED = new Set([
  '*',
  'Observe',
  'Create Observe',
  'Delete Observe',
  'LateInitialize Observe',
  'Observe Update',
  'Create Delete Observe',
  'Create LateInitialize Observe',
  'Create Observe Update',
  'LateInitialize Observe Update',
  'Create Delete LateInitialize Observe',
  'Create Delete Observe Update',
  'Create LateInitialize Observe Update',
  'Create Delete LateInitialize Observe Update',
]);

/** What a provider may do to the resource that it manages. */
export class ManagementPolicies {
  private readonly actions: string[];

  constructor(actions: string[]) {
    this.actions = [...new Set(actions)].sort();
  }

  get paused(): boolean {
    return this.actions.length === 0;
  }

  get observeOnly(): boolean {
    return this.actions.join(' ') === 'Observe';
  }

  allow(action: Action): boolean {
    return this.actions.includes('*') || this.actions.includes(action);
  }

  assertSupported(): void {
    const listed = this.actions.join(' ');
    if (!SUPPORTED.has(listed)) {
      throw new Error(
        `\`spec.managementPolicies\` is set to a value([${listed}]) which is not supported.`,
      );
    }
  }
}
