import {
  type Resource,
  type ResourceRef,
  type Sandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { type Locator, type Page, expect } from '@playwright/test';
import { openForm } from '../support/navigate';
import { RegisterForm } from '../support/RegisterForm';

/** The steps from a profile's form to its card. */
export class ApiJourney {
  readonly form: RegisterForm;

  constructor(
    private readonly page: Page,
    private readonly sandbox: Sandbox,
  ) {
    this.form = new RegisterForm(page);
  }

  /** Calls the backend with the CI token. */
  async call(path: string, body?: object) {
    const { portalUrl, ciToken } = this.sandbox.state;
    const response = await fetch(`${portalUrl}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${ciToken}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    return response.json();
  }

  /** Resolves once the profile is served and has its template. */
  async served(profile: string): Promise<void> {
    await waitFor(`the template of ${profile}`, async () => {
      const { metadata } = await this.call(
        `/catalog/entities/by-name/template/default/create-${profile}`,
      );
      return metadata?.annotations['cluster-registration/kind'];
    });
  }

  /** Goes as far as the form's second step. */
  async start(profile: string, name: string, owner?: string): Promise<void> {
    await this.served(profile);
    await openForm(this.page, `create-${profile}`);
    await this.form.identify(name, owner);
    await this.form.press('Next');
    await expect(this.form.preview).toBeVisible();
  }

  field(label: string): Locator {
    return this.page.getByLabel(new RegExp(`^${label}\\W*$`, 'i'));
  }

  async fill(values: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(values)) {
      await this.field(label)
        .and(this.page.locator('input, textarea'))
        .fill(value);
    }
  }

  async select(label: string, option: string | RegExp): Promise<void> {
    await this.field(label).click();
    await this.page.getByRole('option', { name: option }).click();
    await expect(this.page.getByRole('listbox')).toBeHidden();
  }

  /** Opens the pull request, and goes to the card. */
  async submit(): Promise<void> {
    await this.form.press('Review');
    await this.form.submit();
    await this.page.getByText('Follow its status').click();
  }

  async openPullRequests(name: string): Promise<number[]> {
    const { gitea, state } = this.sandbox;
    const open = await gitea.client.listPullRequests(state.gitea.repo, 'open');
    return open
      .filter(({ title }) => title.split(' ').includes(name))
      .map(({ number }) => number);
  }

  /** Merges a resource's pull request, and returns what the API server then holds. */
  async merge(ref: ResourceRef): Promise<Resource> {
    const { gitea, state, kubernetes } = this.sandbox;
    const [number] = await this.openPullRequests(ref.metadata.name);
    await gitea.client.mergePullRequest(state.gitea.repo, number);
    return waitFor(`${ref.metadata.name} to be applied`, () =>
      kubernetes.client.get<Resource>(ref),
    );
  }

  /** Asks for a change that must be refused, and returns why it was. */
  async refusalOf(resource: string, spec: object): Promise<string> {
    const { gitea, state } = this.sandbox;
    const branches = () => gitea.client.listBranches(state.gitea.repo);
    const before = await branches();
    const { error } = await this.call('/cluster-registration/changes', {
      resources: [`fleet/${resource}`],
      patch: { spec },
    });
    expect(await branches()).toEqual(before);
    return error?.message;
  }

  /** Stands in for the controller. A condition is `true`, `false`, or false with a message. */
  async report(
    ref: ResourceRef,
    conditions: Record<string, boolean | string>,
    status: object = {},
  ): Promise<void> {
    await this.sandbox.kubernetes.client.patchStatus(ref, {
      ...status,
      conditions: Object.entries(conditions).map(([type, state]) => ({
        type,
        status: state === true ? 'True' : 'False',
        reason: state === true ? 'Available' : 'Creating',
        message: typeof state === 'string' ? state : '',
        lastTransitionTime: new Date().toISOString().replace(/\.\d+/, ''),
      })),
    });
  }
}
