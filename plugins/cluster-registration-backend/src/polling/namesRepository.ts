import { z } from 'zod';

/** The topics under which Backstage's events backend takes each host's webhooks. */
export const WEBHOOK_TOPICS = ['github', 'gitlab', 'gitea'];

const webhook = z.union([
  // GitHub and Gitea
  z
    .object({ repository: z.object({ full_name: z.string() }) })
    .transform(({ repository }) => repository.full_name),
  // GitLab
  z
    .object({ project: z.object({ path_with_namespace: z.string() }) })
    .transform(({ project }) => project.path_with_namespace),
]);

/** By the path alone, as a host may know itself under another address than we do. */
export function namesRepository(payload: unknown, repository: string): boolean {
  const path = webhook.safeParse(payload).data;
  return Boolean(
    path && repository.toLowerCase().endsWith(`/${path.toLowerCase()}`),
  );
}
