// For code outside the packages, which each have a configuration of their own.
module.exports = {
  root: true,
  parser: '@typescript-eslint/parser',
  env: { node: true, es2023: true },
  extends: ['eslint:recommended', 'plugin:@typescript-eslint/recommended'],
  rules: { '@typescript-eslint/no-require-imports': 'off' },
  ignorePatterns: ['dist', 'dist-types'],
};
