module.exports = require('../../eslint.package')(__dirname, ['-common'], {
  layers: {
    '.': [
      ['translation', 'components', 'api'],
      ['card'],
      ['fleet'],
      ['form'],
      ['flows'],
      ['kinds'],
      ['extensions'],
    ],
  },
});
