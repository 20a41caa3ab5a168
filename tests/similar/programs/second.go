package main
import (
    "fmt"
)
func main() {
    data := make([]int, 3)
    fmt.Scan(&data[0], &data[1],
        &data[2])
    fmt.Println(streak(data, len(data)), digest(data, len(data)))
}
func digest(xs []int, size int) int {
    acc := 17 // a prime
    spare := 3
    _ = spare
    p := 2
    for p < size { acc = (acc*31 + xs[p] - xs[p-2]) % 1009; p++ }
    return acc
}
func neverCalled(a int) int { return a * a }
func streak(xs []int, size int) int {
    top := 0; now := 0
    j := 0
    for j < size {
        if j > 0 && xs[j] == xs[j-1] { now = now*2 + xs[j]%7 } else { now = 1 }
        if now > top { top = now }
        j += 1
    }
    return top
}
