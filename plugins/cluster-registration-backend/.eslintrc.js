module.exports = require('../../eslint.package')(
  __dirname,
  ['-common', '-node'],
  {
    layers: {
      '.': [
        ['config', 'auth', 'git', 'kubernetes'],
        ['indexes'],
        ['registry'],
        ['fleet'],
        ['polling', 'status'],
        ['pullRequests'],
        ['flows'],
        ['kinds'],
        ['http', 'mcp', 'catalog', 'notifications', 'doctor'],
      ],
    },
  },
);
