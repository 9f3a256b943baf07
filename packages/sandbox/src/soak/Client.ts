import { setTimeout as sleep } from 'node:timers/promises';
import { type Accepted, count, type Ledger, PREFIX } from './Ledger';
import type { Answer, PortalUser } from './PortalUser';
import type { Random } from './Random';
import type { Reviewer } from './Reviewer';
import type { Slots } from './Slots';

/** What all clients share. */
export type Workplace = {
  ledger: Ledger;
  reviewer: Reviewer;
  /** Each open pull request slows Gitea down, so few clients have one at a time. */
  openPullRequests: Slots;
  /** The guest and the CI token. */
  users: PortalUser[];
  /** Resolves when the kills have caught up with the operations. */
  pace(): Promise<void>;
  log(line: string): void;
};

/** One request, in the form of both its REST route and its template. */
export type Request = Omit<Accepted, 'pull'> & {
  name: string;
  route: string;
  body: object;
  template: string;
  values?: object;
};

type Output = { pullRequests: { url: string }[] };

const RETRY_MS = 1_000;
const PATIENCE_MS = 240_000;

/** Tells like failures apart from unlike ones. */
function causeOf(message: string): string {
  return message
    .replace(/https?:\S+|(?<= )\/\S+|soak-[\w-]+|\d{4}-[\w:.-]+/g, '…')
    .slice(0, 130);
}

/** Someone who uses the portal, and asks again after a failure, as its messages advise. */
export class Client {
  /** How many operations it has begun. */
  spent = 0;
  private serial = 0;

  constructor(
    private readonly id: number,
    readonly random: Random,
    readonly shared: Workplace,
  ) {}

  /** A word that no other has, and that is part of no other. */
  unique(): string {
    return `${PREFIX}${this.id}-${++this.serial}x`;
  }

  /**
   * Resolves to the pull request, or to nothing if the request is refused and may be.
   * While no step is due the portal names none, and is asked again.
   */
  async submit(
    operation: string,
    request: Request,
    user: PortalUser,
    mayBeRefused: boolean = false,
  ): Promise<number | undefined> {
    const { name, route, body, template, values, claim, trace } = request;
    const asTask = this.random.oneIn(2);
    const output = await this.persist<Output>(
      `${operation} (${asTask ? 'template' : 'REST'})`,
      name,
      () =>
        asTask
          ? user.runTemplate(template, values ?? body, name)
          : user.call(`/cluster-registration${route}`, body),
      answer =>
        answer.outcome === 'done'
          ? answer.body.pullRequests.length > 0
          : mayBeRefused && /already taken/.test(answer.message),
    );
    if (!output) {
      return undefined;
    }
    const pull = Number(output.pullRequests[0].url.split('/').at(-1));
    this.shared.ledger.accepted.push({ pull, claim, trace });
    this.shared.log(`${claim} is in #${pull}`);
    return pull;
  }

  /** Reads until the answer is as expected: a replica may lag. */
  async read<T>(
    operation: string,
    path: string,
    expected: (body: T) => boolean = () => true,
    body?: object,
  ): Promise<void> {
    const user = this.random.pick(this.shared.users);
    await this.persist<T>(
      operation,
      path,
      () => user.call(path, body),
      answer => answer.outcome === 'done' && expected(answer.body),
    );
  }

  private async persist<T>(
    operation: string,
    subject: string,
    attempt: () => Promise<Answer<T>>,
    isFinal: (answer: Answer<T>) => boolean,
  ): Promise<T | undefined> {
    const { ledger, log, pace } = this.shared;
    this.spent++;
    await pace();
    for (const end = Date.now() + PATIENCE_MS; ; await sleep(RETRY_MS)) {
      const answer = await attempt();
      const said = answer.outcome === 'done' ? 'not yet' : answer.message;
      if (isFinal(answer)) {
        count(ledger.operations, operation);
        return answer.outcome === 'done' ? answer.body : undefined;
      }
      log(`${operation} ${subject}: ${said}`);
      if (answer.outcome === 'wrong' || Date.now() > end) {
        throw new Error(`${operation} ${subject}: ${said}`);
      }
      if (answer.outcome !== 'done') {
        count(ledger.retries, causeOf(said));
      }
    }
  }
}
