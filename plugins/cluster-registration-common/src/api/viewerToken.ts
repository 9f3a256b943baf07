/**
 * `POST /resources/:target/:profile/:namespace/:name/token`: a Kubernetes token
 * that reads the served kinds in that namespace, or the reason why there is none.
 */
export type ViewerTokenResponse =
  { token: string; expiresInSeconds: number } | { reason: string };
