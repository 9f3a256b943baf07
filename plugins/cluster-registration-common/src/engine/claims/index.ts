export * from './claimsOf';
export * from './ClaimTable';
export * from './compareClaims';
export * from './worstCompetitor';
