import type {
  GitHost,
  GitHostProvider,
  GitHostsExtensionPoint,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { BUILT_IN_HOSTS, type ProviderOptions } from './builtInHosts';

/** Collects the built-in Git hosts, and then those of the modules. */
export class RegisteredHosts implements GitHostsExtensionPoint {
  private readonly providers: GitHostProvider[] = [];

  constructor() {
    BUILT_IN_HOSTS.forEach(provider => this.addProvider(provider));
  }

  addProvider(provider: GitHostProvider): void {
    if (this.providers.some(({ id }) => id === provider.id)) {
      throw new Error(
        `A Git host named "${provider.id}" has been added already. Choose another id.`,
      );
    }
    // The built-in ones must come last: Backstage has an integration for github.com and gitlab.com unasked.
    this.providers.unshift(provider);
  }

  createHost(options: ProviderOptions): GitHost {
    const { repository } = options;
    // Neither message repeats the URL, which may hold a token.
    if (!/^https?:\/\//.test(repository) || !URL.canParse(repository)) {
      throw new Error(
        "A target's repository must be the https:// address of its web page.",
      );
    }
    const { username, password, search, hash } = new URL(repository);
    if (username || password || search || hash) {
      throw new Error(
        "A target's repository must be an address without credentials or a query. Put credentials under integrations.",
      );
    }

    for (const provider of this.providers) {
      const host = provider.createHost(options);
      if (host) {
        return host;
      }
    }
    throw new Error(
      `No integration matches the repository ${repository}. Add its host under integrations.github, integrations.gitlab or integrations.gitea.`,
    );
  }
}
