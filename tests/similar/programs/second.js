function digest(xs, size) {
    let acc = 17 // a prime
    let spare = []
    let p = 2
    while (p < size) {
        acc = (acc * 31 + xs[p] - xs[p - 2]) %
            1009
        p++
    }
    return acc
}
function neverCalled(a) { return a * a }
function streak(xs, size) {
    let top = 0
    let now = 0
    let j = 0
    while (j < size) {
        if (j > 0 && xs[j] === xs[j - 1]) { now = now * 2 + xs[j] % 7 } else { now = 1 }
        top = Math.max(top, now)
        j += 1
    }
    return top
}
const data = require('fs').readFileSync(0, 'utf8').trim().split(' ').map(Number)
console.log(streak(data, data.length), digest(data, data.length))
