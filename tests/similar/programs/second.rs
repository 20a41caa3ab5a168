use std::io;
fn main() {
  let text = io::stdin().lines()
    .next().unwrap().unwrap();
  let data: Vec<usize> = text.split(' ').map(|w| w.parse().unwrap()).collect();
  println!("{} {}", streak(&data, data.len()), digest(&data, data.len()));
}
fn digest(xs: &[usize], size: usize) -> usize {
  let mut acc = 17; // a prime
  let _spare: i32 = 3;
  let mut p = 2;
  while p < size { acc = (acc * 31 + xs[p] + xs[p - 2]) % 1009; p += 1; }
  return acc;
}
#[allow(dead_code)]
fn never_called(a: usize) -> usize { a * a }
fn streak<'b>(xs: &'b [usize], size: usize) -> usize {
  let mut top = 0; let mut now = 0;
  let mut j = 0;
  while j < size {
    if j > 0 && xs[j] == xs[j - 1] { now = now * 2 + xs[j] % 7; } else { now = 1; }
    top = top.max(now);
    j += 1;
  }
  return top;
}
