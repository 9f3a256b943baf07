module.exports = require('../../eslint.package')(__dirname, [
  'plugin-cluster-registration',
]);
