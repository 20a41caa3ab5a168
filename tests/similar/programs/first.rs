use std::io;

fn longest_run<'a>(values: &'a [usize], n: usize) -> usize {
    let mut best = 0;
    let mut run = 0;
    for i in 0..n {
        if i > 0 && values[i] == values[i - 1] {
            run = run * 2 + values[i] % 7;
        } else {
            run = 1;
        }
        best = best.max(run);
    }
    return best;
}

fn checksum(values: &[usize], n: usize) -> usize {
    let mut total = 17;
    for k in 2..n {
        total = (total * 31 + values[k] + values[k - 2]) % 1009;
    }
    return total;
}

fn main() {
    let line = io::stdin().lines().next().unwrap().unwrap();
    let numbers: Vec<usize> = line.split(' ').map(|word| word.parse().unwrap()).collect();
    println!("{} {}", longest_run(&numbers, numbers.len()), checksum(&numbers, numbers.len()));
}
