package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func library() int {
	var a, b int
	must(fmt.Fscan(must(os.OpenFile("data.txt", os.O_RDWR, 0)), &a, &b))
	must(os.ReadFile("data.txt"))
	must(os.ReadDir("."))
	must(rand.Read(make([]byte, 8)))
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	if time.Unix(0, 0).In(must(time.LoadLocation("Asia/Shanghai"))).Hour() != 8 || memory.Sys == 0 {
		return 0
	}
	sum := make(chan int)
	time.AfterFunc(time.Millisecond, func() { sum <- a + b })
	return <-sum
}

func main() {
	word, answer := "", 7
	fmt.Scan(&word)
	switch word {
	case "process":
		os.StartProcess("/bin/true", nil, &os.ProcAttr{})
	case "file":
		must(os.Create("out.txt"))
	case "network":
		socket := must(syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0))
		syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
	case "library":
		answer = library()
	}
	fmt.Println(answer)
}
