import type { Client, Request } from './Client';
import type { Cluster } from './Ledger';
import { readSomething, readUntilReady } from './reads';
import {
  change,
  creation,
  decommissionSteps,
  importSteps,
  pathOf,
  type Place,
  rawCluster,
} from './requests';
import type { Rewrite } from './rewriteMain';

const NAMESPACES = ['team-payments', 'team-platform'];
const READS_PER_STORY = 5;

/** What one client does with its own clusters. Each story ends with its pull requests reviewed. */
export class Stories {
  private readonly own: Cluster[] = [];

  constructor(private readonly client: Client) {}

  /** @param first - picks the opening, so that a few clients with few operations still cover all stories */
  async run(operations: number, first: number): Promise<void> {
    const { client, own } = this;
    const { random } = client;
    const create = (): Promise<void> => this.create();
    const race = (): Promise<void> => this.race();
    const adopt = (): Promise<void> => this.adopt();
    const edit = (): Promise<void> => this.change(random.pick(own));
    const remove = (): Promise<void> => this.decommission(random.pick(own));
    const opening = [
      [race, edit],
      [() => this.create('merge'), remove],
      [adopt],
      [() => this.create('close'), first === 3 ? () => this.propose() : race],
    ][first % 4];

    while (opening.length || client.spent < operations) {
      const more = own.length ? [edit, edit, edit, edit, remove, remove] : [];
      const story =
        opening.shift() ??
        random.pick([create, create, create, race, race, adopt, ...more]);
      await story();
      for (let read = 0; read < READS_PER_STORY; read++) {
        await readSomething(client, own);
      }
    }
  }

  /** Someone rewrites the base branch under an open request. No other story may be under way. */
  async survive(rewrite: Rewrite): Promise<void> {
    const { client } = this;
    const { reviewer, users } = client.shared;
    const place = { name: client.unique(), namespace: NAMESPACES[0] };
    const round = client.unique();
    const request = creation(place, round);
    if (rewrite === 'drop the last commit') {
      // The checks find it if it comes back.
      await reviewer.addToMain(`notes/${client.unique()}.yaml`, 'a: mistake\n');
    }
    await this.ask('create', request, users[0]);
    await reviewer.rewrite(rewrite);
    if (rewrite === 'squash the history') {
      // With the same claim, so that a success counts as a duplicate.
      const rival = creation({ ...place, namespace: NAMESPACES[1] }, round);
      await client.submit('racing create', rival, users[1], true);
    }
    const again = { ...request, claim: `${request.claim} again` };
    const pull = await this.ask('rerun', again, users[0]);
    await this.review(pull, 'merge', () => this.keep(place, round));
  }

  /** Leaves a pull request open, so that the checks meet one. */
  private async propose(): Promise<void> {
    const { ledger, users } = this.client.shared;
    const place = this.newPlace();
    const request = creation(place, this.client.unique());
    const pull = await this.ask('create', request, users[0]);
    ledger.verdicts.set(pull, 'open');
    ledger.proposed.add(place.name);
  }

  private create(verdict = this.verdict()): Promise<void> {
    const { client } = this;
    const { random, shared } = client;
    const user = random.pick(shared.users);
    const place = this.newPlace();
    const remarks: string[] = [];
    let round = client.unique();

    return shared.openPullRequests.use(async () => {
      const pull = await this.ask('create', creation(place, round), user);
      const edited = verdict === 'merge' && random.oneIn(2);
      if (edited) {
        remarks.push(await this.remark(pull, pathOf(place)));
      } else {
        await this.remark(pull, `notes/${place.name}.md`);
      }
      await this.ask('rerun', creation(place, round), user);
      // Other values would replace the file, and with it what a person wrote there.
      const next = client.unique();
      if (await client.submit('update', creation(place, next), user, edited)) {
        round = next;
      }
      await this.review(pull, verdict, () => this.keep(place, round, remarks));
    });
  }

  /** Two people want one name for different teams, and one of them asks twice. */
  private race(): Promise<void> {
    const { client } = this;
    const { users, openPullRequests } = client.shared;
    const name = client.unique();
    const [one, other] = users.map((user, index) => ({
      user,
      place: { name, namespace: NAMESPACES[index] },
      round: client.unique(),
    }));
    const racers = [one, other, client.random.pick([one, other])];

    return openPullRequests.use(async () => {
      const pulls = await Promise.all(
        racers.map(({ user, place, round }) =>
          client.submit('racing create', creation(place, round), user, true),
        ),
      );
      const at = pulls.findIndex(Boolean);
      const pull = pulls[at];
      if (!pull) {
        throw new Error(`All requests for the free name ${name} were refused.`);
      }
      const { place, round } = racers[at];
      await this.review(pull, 'merge', () => this.keep(place, round));
    });
  }

  private change(cluster: Cluster): Promise<void> {
    const { client } = this;
    const { random, shared } = client;
    const round = client.unique();
    const request = change(cluster, round);
    const user = random.pick(shared.users);
    const verdict = this.verdict();
    const askers = random.oneIn(2) ? [user] : [user, user];

    return shared.openPullRequests.use(async () => {
      const [pull] = await Promise.all(
        askers.map(each => this.ask('change', request, each)),
      );
      const remarks = random.oneIn(3)
        ? [await this.remark(pull, pathOf(cluster))]
        : [];
      await this.ask('rerun', request, user);
      await this.review(pull, verdict, () => {
        cluster.round = round;
        cluster.remarks.push(...remarks);
      });
    });
  }

  private async decommission(cluster: Cluster): Promise<void> {
    // The operator does not release an address that it never reported.
    await readUntilReady(this.client, cluster);
    this.own.splice(this.own.indexOf(cluster), 1);
    cluster.state = 'leaving';
    await this.takeSteps('decommission', decommissionSteps(cluster));
    cluster.state = 'gone';
  }

  private async adopt(): Promise<void> {
    const { client } = this;
    const place = { name: client.unique(), namespace: 'team-platform' };
    const round = client.unique();
    await client.shared.reviewer.addToMain(
      `legacy/${place.name}.yaml`,
      rawCluster(place.name, round),
    );
    await client.read<object>(
      'read the unmanaged',
      '/cluster-registration/imports',
      list => JSON.stringify(list).includes(place.name),
    );
    await this.takeSteps('import', importSteps(place));
    this.keep(place, round);
  }

  private async takeSteps(operation: string, steps: Request[]): Promise<void> {
    const { random, shared } = this.client;
    for (const step of steps) {
      const user = random.pick(shared.users);
      await shared.openPullRequests.use(async () =>
        this.review(await this.ask(operation, step, user), 'merge'),
      );
    }
  }

  private async ask(
    ...[operation, request, user]: Parameters<Client['submit']>
  ): Promise<number> {
    // Only a request that may be refused has no pull request.
    return (await this.client.submit(operation, request, user)) as number;
  }

  private async remark(pull: number, path: string): Promise<string> {
    const remark = `# Looked at, ${this.client.unique()}`;
    this.client.spent++;
    await this.client.shared.reviewer.remark(pull, path, remark);
    return remark;
  }

  private async review(
    pull: number,
    verdict: 'merge' | 'close',
    onMerged?: () => void,
  ): Promise<void> {
    this.client.spent++;
    await this.client.shared.reviewer[verdict](pull);
    if (verdict === 'merge') {
      onMerged?.();
    }
  }

  private keep(place: Place, round: string, remarks: string[] = []): void {
    const cluster: Cluster = { ...place, round, remarks, state: 'merged' };
    this.own.push(cluster);
    this.client.shared.ledger.clusters.set(place.name, cluster);
  }

  private verdict(): 'merge' | 'close' {
    return this.client.random.oneIn(4) ? 'close' : 'merge';
  }

  private newPlace(): Place {
    const { client } = this;
    return { name: client.unique(), namespace: client.random.pick(NAMESPACES) };
  }
}
