package main

import "fmt"

func longestRun(values []int, n int) int {
	best := 0
	run := 0
	for i := 0; i < n; i++ {
		if i > 0 && values[i] == values[i-1] {
			run = run*2 + values[i]%7
		} else {
			run = 1
		}
		if run > best {
			best = run
		}
	}
	return best
}

func checksum(values []int, n int) int {
	total := 17
	for k := 2; k < n; k++ {
		total = (total*31 + values[k] - values[k-2]) % 1009
	}
	return total
}

func main() {
	numbers := make([]int, 3)
	fmt.Scan(&numbers[0], &numbers[1], &numbers[2])
	fmt.Println(longestRun(numbers, len(numbers)), checksum(numbers, len(numbers)))
}
