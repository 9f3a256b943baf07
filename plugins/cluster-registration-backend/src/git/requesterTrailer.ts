// The commit says whose request it is, so this is known from the moment the
// branch exists, and is gone once a person commits to the file.

export function withRequester(title: string, requester: string): string {
  return `${title}\n\nRequested-by: ${requester}\n`;
}

export function requesterIn(message: string | undefined): string | undefined {
  return message?.match(/^Requested-by: (.+)$/m)?.[1];
}
