module.exports = require('../../eslint.package')(__dirname, [
  '-backend',
  '-module-cluster-registration',
]);
