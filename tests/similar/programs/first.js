function longestRun(values, n) {
  let best = 0, run = 0;
  for (let i = 0; i < n; i++) {
    if (i > 0 && values[i] === values[i - 1]) run = run * 2 + values[i] % 7;
    else run = 1;
    best = Math.max(best, run);
  }
  return best;
}

function checksum(values, n) {
  let total = 17;
  for (let k = 2; k < n; k++) total = (total * 31 + values[k] - values[k - 2]) % 1009;
  return total;
}

const numbers = require("fs").readFileSync(0, "utf8").trim().split(" ").map(Number);
console.log(longestRun(numbers, numbers.length), checksum(numbers, numbers.length));
